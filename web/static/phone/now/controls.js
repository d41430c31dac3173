// The keys under the thumb. They change their words, and never their places.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/play.js";
import { toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { openNewGame } from "../lazy/features.js";
import { pressKey } from "../plays/cards.js";
import { cardOffer, take } from "../plays/offers.js";
import { openSuspects } from "../plays/outbreaks.js";
import { openMore } from "./more.js";

/** @import { IconName } from "../core/icons.js" */
/** @import { Guard } from "./view.js" */

/**
 * @typedef {object} Face
 * @property {string} label
 * @property {string} [detail]
 * @property {IconName} [picture] In place of the key's own.
 * @property {((state: State) => unknown) | false} act False greys the button out.
 * @property {boolean} [subdued] It works, but is not the next thing to do.
 */

/** @param {Guard} guarded @param {import("./pages.js").Pages} pages */
export function controls(guarded, pages) {
  /** @type {((state: State) => void)[]} */
  const updates = [];

  /**
   * @param {string} name
   * @param {IconName | null} picture
   * @param {(state: State) => Face | null | undefined} faceFor None where this game has no such button.
   * @param {{plays?: boolean}} [options] One that only opens a sheet needs no guard.
   */
  function key(name, picture, faceFor, { plays = true } = {}) {
    /** @type {() => unknown} */
    let tapped = () => {};
    const button = h("button", {
      class: `button control control-${name}`,
      onclick: () => tapped(),
    });
    updates.push((state) => {
      const face = faceFor(state);
      button.hidden = !face;
      if (!face) return;
      const { label, detail, act, subdued = false } = face;
      button.classList.toggle("subdued", subdued);
      tapped = !act ? () => {} : plays ? guarded(act) : () => act(state);
      // Not `disabled`, which would drop the keyboard's focus.
      button.setAttribute("aria-disabled", String(!act));
      redraw(button, [label, detail], () => [
        picture && icon(face.picture ?? picture),
        h("span", null, h("b", null, label), " ", detail && h("small", null, detail)),
      ]);
    });
    return button;
  }

  const opens = { plays: false };
  /** It would take the place of pages that nobody has read. @param {Face | null} face */
  const afterReading = (face) =>
    face?.act && pages.hasMore
      ? { ...face, act: () => toast(t("There is more to read first. Press Draw.")) }
      : face;
  const element = h(
    "div",
    { class: "controls" },
    key("move", "move", () => store.full?.faces.move(), opens),
    key("treat", "cube", () => store.full?.faces.treat()),
    key("act", "station", () => store.full?.faces.act(), opens),
    key("epidemic", "epidemic", (state) =>
      afterReading(store.full?.faces.epidemic(state) ?? epidemicFace(state)),
    ),
    key(
      "outbreak",
      "outbreak",
      (state) => (store.full ? null : outbreakFace(state, guarded)),
      opens,
    ),
    key("undo", "undo", (state) =>
      pages.hasEarlier ? { label: t("Undo"), act: () => pages.back() } : undoFace(state),
    ),
    key("more", "more", () => ({ label: t("More"), act: openMore }), opens),
    key("draw", null, (state) =>
      pages.hasMore
        ? { label: t("Next"), detail: t("There is more"), act: () => pages.next() }
        : drawFace(state),
    ),
  );
  return {
    element,
    /** @param {State} state */
    update(state) {
      for (const update of updates) update(state);
    },
  };
}

/** @param {State} state @returns {Face} */
function undoFace({ can_undo: canUndo, narration: { keys } }) {
  return {
    ...keys.undo,
    act: (canUndo || keys.undo.does === "go-back") && (() => pressKey("undo")),
  };
}

/**
 * @param {State} state
 * @param {Guard} guarded
 * @returns {Face}
 */
function outbreakFace(state, guarded) {
  const { label, detail, does, command } = state.narration.keys.outbreak;
  if (command) return { label, act: guarded(() => send(command)) };
  if (does === "pick") return { label, act: openSuspects };
  return { label, act: () => toast(detail), subdued: true };
}

/**
 * @param {State} state
 * @returns {Face | null}
 */
function epidemicFace({ outcome, narration, settings }) {
  if (outcome) return { label: t("New game"), picture: "plus", act: openNewGame };
  if (settings.epidemic_cards === "dealt") return null;
  const { label, detail, ask, does } = narration.keys.epidemic;
  if (does === "nothing") return { label, act: () => toast(detail), subdued: true };
  const works = Boolean(cardOffer("epidemic") ?? ask);
  return { label, detail: works ? detail : "", act: works && (() => pressKey("epidemic")) };
}

/**
 * @param {State} state
 * @returns {Face}
 */
function drawFace(state) {
  const { outcome, game, narration } = state;
  const { does, label, detail, command } = narration.keys.draw;
  const order = cardOffer("order");
  if (order) return { label: order.label, act: () => void take(order) };
  if (does === "go-on" || state.prompt.type === "choice")
    return { label, detail, act: () => pressKey("draw") };
  if (outcome) return { label: t("Recap"), act: () => location.assign(`#history/${game}`) };
  const works = Boolean(cardOffer(command?.type === "epidemic" ? "epidemic" : "draw"));
  return store.full?.faces.draw(state) ?? { label, detail, act: works && (() => pressKey("draw")) };
}

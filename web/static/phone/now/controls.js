// The buttons under the thumb. They change their words, and never their places.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/play.js";
import { toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { openNewGame } from "../lazy/features.js";
import { pressKey } from "../plays/cards.js";
import { openCures } from "../plays/cures.js";
import { openEvents } from "../plays/events.js";
import { cardOffer, offered, take } from "../plays/offers.js";
import { openSuspects } from "../plays/outbreaks.js";
import { openCorrections } from "../sheets/corrections.js";

/** @import { IconName } from "../core/icons.js" */
/** @typedef {(action: (state: State) => unknown) => () => void} Guard */

/**
 * @typedef {object} Face
 * @property {string} label
 * @property {string} [detail]
 * @property {((state: State) => unknown) | false} act False greys the button out.
 * @property {boolean} [subdued] It works, but is not the next thing to do.
 */

/** @param {Guard} guarded */
export function controls(guarded) {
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
        picture && icon(picture),
        h("span", null, h("b", null, label), " ", detail && h("small", null, detail)),
      ]);
    });
    return button;
  }

  const opens = { plays: false };
  const element = h(
    "div",
    { class: "controls" },
    h(
      "div",
      { class: "control-tools" },
      key("move", "move", () => store.full?.faces.move(), opens),
      key("treat", "cube", () => store.full?.faces.treat()),
      key("act", "station", () => store.full?.faces.act(), opens),
      key(
        "outbreak",
        "outbreak",
        (state) => (store.full ? null : outbreakFace(state, guarded)),
        opens,
      ),
      key(
        "cure",
        "cure",
        () =>
          store.full
            ? null
            : {
                label: t("Cure"),
                act: offered("cures").length > 0 && openCures,
              },
        opens,
      ),
      key(
        "event",
        "event",
        () => ({ label: t("Event"), act: offered("events").length > 0 && openEvents }),
        opens,
      ),
      key("correct", "edit", () => ({ label: t("Correct"), act: openCorrections }), opens),
    ),
    key("undo", "undo", (state) => ({
      ...state.narration.keys.undo,
      act:
        (state.can_undo || state.narration.keys.undo.does === "go-back") &&
        (() => pressKey("undo")),
    })),
    key("redo", "redo", (state) => ({
      label: t("Redo"),
      act: state.can_redo && (() => send({ type: "redo" })),
    })),
    key("epidemic", null, (state) => store.full?.faces.epidemic(state) ?? epidemicFace(state)),
    key("draw", null, drawFace),
  );
  return {
    element,
    /** @param {State} state */
    update(state) {
      for (const update of updates) update(state);
    },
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
  if (outcome) return { label: t("New game"), act: openNewGame };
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

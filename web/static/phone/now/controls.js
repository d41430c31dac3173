// The buttons under the thumb. They change their words, and never their places.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/play.js";
import { store, tracksCubes } from "../core/store.js";
import { t } from "../core/words.js";
import { openNewGame } from "../frame/sheets.js";
import { canDeclareOutbreak, declareOutbreak, turnCard } from "../plays/cards.js";
import { openCorrections } from "../plays/corrections.js";
import { openCures } from "../plays/cures.js";
import { openEvents } from "../plays/events.js";
import { openForecast } from "../plays/forecast.js";

/** @import { IconName } from "../core/icons.js" */
/** @import { State } from "../core/types.js" */
/** @import { Guard } from "./answers.js" */
/** @import { Pace } from "./pace.js" */

/**
 * @typedef {object} Face
 * @property {string} label
 * @property {string} [detail]
 * @property {((state: State) => unknown) | false} act False greys the button out.
 * @property {boolean} [subdued] It works, but is not the next thing to do.
 */

/**
 * @param {Pace} pace
 * @param {Guard} guarded
 */
export function controls(pace, guarded) {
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
      // Not `disabled`, which would drop the keyboard's focus at each question.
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
        (state) =>
          store.full
            ? null
            : {
                label: t("Outbreak"),
                act:
                  canDeclareOutbreak(state) &&
                  (tracksCubes(state)
                    ? declareOutbreak
                    : guarded(() => send({ type: "outbreak" }))),
              },
        opens,
      ),
      key(
        "cure",
        "cure",
        ({ offers }) =>
          store.full
            ? null
            : {
                label: t("Cure"),
                act: offers.cure.length + offers.eradicate.length > 0 && openCures,
              },
        opens,
      ),
      key(
        "event",
        "event",
        ({ offers }) =>
          store.full?.faces.event() ?? {
            label: t("Event"),
            act: offers.events.length > 0 && openEvents,
          },
        opens,
      ),
      key("correct", "edit", () => ({ label: t("Correct"), act: openCorrections }), opens),
    ),
    key("undo", "undo", (state) => ({
      label: t("Undo"),
      detail: state.can_undo ? state.text.latest : "",
      act: state.can_undo && (() => send({ type: "undo" })),
    })),
    key("redo", "redo", (state) => ({
      label: t("Redo"),
      act: state.can_redo && (() => send({ type: "redo" })),
    })),
    key("epidemic", null, (state) => store.full?.faces.epidemic(state) ?? epidemicFace(state)),
    key("draw", null, (state) => drawFace(state, pace)),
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
 * @returns {Face}
 */
function epidemicFace({ outcome, offers, prompt }) {
  if (outcome) return { label: t("New game"), act: openNewGame };
  const second = offers.epidemic && prompt.type !== "turn";
  return {
    label: t("Epidemic"),
    detail: second ? t("A second one") : "",
    act: offers.epidemic !== null && ((state) => turnCard(state, "epidemic")),
  };
}

/**
 * @param {State} state
 * @param {Pace} pace
 * @returns {Face}
 */
function drawFace(state, pace) {
  const { outcome, game, prompt, offers, text } = state;
  if (outcome) return { label: t("Recap"), act: () => location.assign(`#history/${game}`) };
  if (prompt.type === "forecast") return { label: t("Reorder"), act: openForecast };
  if (text.instruction.question) return { label: t("Draw"), detail: t("Answer first"), act: false };
  if (pace.moment().holding)
    return { label: t("Done"), detail: t("On to the next turn"), act: pace.pass };
  const forHands = store.full?.faces.draw(state);
  if (forHands) return forHands;
  const { number, of } = prompt;
  const act = offers.draw !== null && ((/** @type {State} */ state) => turnCard(state, "draw"));
  if (prompt.type === "turn") return { label: t("Draw"), detail: t("We took no epidemic"), act };
  const numbered = number && of && offers.draw?.cards.length;
  return {
    label: t("Draw"),
    detail: numbered ? t("Card {number} of {of}", { number, of }) : t("Go on to infect"),
    act,
  };
}

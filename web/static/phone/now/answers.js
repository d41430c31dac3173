// The answers to a question. They never take Draw's place, so a rhythm of taps answers nothing.

import { h } from "../core/dom.js";
import { colourName } from "../core/marks.js";
import { send } from "../core/play.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { turnCard } from "../plays/cards.js";
import { askNumber } from "../plays/corrections.js";

/** @import { State } from "../core/types.js" */
/** @typedef {(action: (state: State) => unknown) => () => void} Guard */

/**
 * @param {State} state
 * @param {Guard} guarded
 */
export function answers({ text, prompt }, guarded) {
  /**
   * @param {boolean} yes
   * @param {string} word
   * @param {string} meaning
   */
  const button = (yes, word, meaning) => {
    const props = {
      class: yes ? "button answer yes" : "button answer no",
      "data-key": yes ? "yes" : "no",
    };
    return h(
      "button",
      { ...props, onclick: guarded((state) => answer(state, yes)) },
      h("b", null, word),
      h("small", null, meaning),
    );
  };
  return [
    h(
      "div",
      { class: "button-row" },
      button(true, t("Yes"), text.instruction.if_yes),
      button(false, t("No"), text.instruction.if_no),
    ),
    prompt.type === "supply"
      ? h(
          "button",
          { class: "button quiet", onclick: guarded(countSupply) },
          t("No, and count what is left"),
        )
      : trueCounts(prompt.epidemic ?? false, guarded),
  ];
}

/**
 * An epidemic asks whether there are any, so a count is a yes. A card asks whether it is full.
 * @param {boolean} epidemic
 * @param {Guard} guarded
 */
function trueCounts(epidemic, guarded) {
  const label = epidemic ? t("Or yes, it had") : t("Or no, it had");
  const buttons = (epidemic ? [1, 2, 3] : [0, 1, 2]).map((cubes) =>
    h(
      "button",
      {
        class: "button",
        "data-key": `had-${cubes}`,
        onclick: guarded((state) => answer(state, epidemic, cubes)),
      },
      cubes,
    ),
  );
  return h(
    "div",
    { class: "true-counts", role: "group", "aria-label": label },
    h("span", null, label),
    buttons,
  );
}

/** @param {State} state */
function countSupply(state) {
  const colour = state.prompt.colour ?? "";
  const label = t("Cubes left: {colour}", { colour: colourName(colour) });
  askNumber(t("Count the supply"), label, null, store.box?.cubes[colour] ?? 0, (cubes) =>
    // By now the open question may be another one, which this number does not answer.
    send(
      store.state?.prompt.type === "supply" && store.state.prompt.colour === colour
        ? { type: "answer", yes: false, cubes }
        : { type: "set-supply", colour, cubes },
    ),
  );
}

/**
 * A plain no that leaves nothing to place brings the next card too.
 * @param {State} state
 * @param {boolean} yes
 * @param {number} [cubes]
 */
async function answer({ offers, settings }, yes, cubes) {
  const reply = { type: "answer", yes, cubes };
  const goesOn = !yes && cubes === undefined && offers.no_goes_on;
  if (goesOn && settings.infection_deck === "dealt") return send([reply, { type: "draw" }]);
  const played = await send(reply);
  if (played && goesOn && store.state?.prompt.type === "infect") turnCard("draw");
  return played;
}

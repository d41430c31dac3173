// Marking a cure, and eradication at the cure or later.

import { h } from "../core/dom.js";
import { colourMark, colourName } from "../core/marks.js";
import { send } from "../core/play.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { openPlays } from "./following.js";
import { offered, offerRow } from "./offers.js";

export const cureNames = () => ({
  none: t("No cure"),
  cured: t("Cured"),
  eradicated: t("Eradicated"),
});

export function openCures() {
  openPlays(t("Cures"), (state, close) =>
    h(
      "div",
      null,
      Object.keys(state.cures).map((it) => cureRow(state, it, close)),
      offered("cures")
        .filter(({ commands }) => commands[0]?.type === "none-left")
        .map((it) => offerRow(it)),
    ),
  );
}

/**
 * @param {State} state
 * @param {string} colour
 * @param {() => void} close
 */
function cureRow({ cures }, colour, close) {
  const [mark, name] = [colourMark(colour), { colour: colourName(colour) }];
  /** @param {Command[]} commands */
  const play = async (commands) => (await send(commands)) && close();
  if (cures[colour] === "none") {
    const { commands, also } = offered("cures").find(({ id }) => id === `cure ${colour}`) ?? {};
    const gone = { class: "button small", "aria-label": t("Eradicate too: {colour}", name) };
    return h(
      "div",
      { class: "cure-row" },
      row(mark, t("Cure {colour}", name), null, commands ? () => play(commands) : false),
      commands &&
        also &&
        h("button", { ...gone, onclick: () => play([...commands, also]) }, t("Eradicate too")),
    );
  }
  const offer = offered("cures")
    .flatMap(({ options = [] }) => options)
    .find(({ id }) => id === colour);
  const eradicate = offer ? () => play(offer.commands) : false;
  return cures[colour] === "cured"
    ? row(
        mark,
        t("Eradicate {colour}", name),
        t("Cured. Tap when its last cube has gone."),
        eradicate,
      )
    : row(mark, t("Eradicated: {colour}", name), null, false);
}

// Marking a cure, and eradication at the cure or later.

import { h, redraw } from "../core/dom.js";
import { colourMark, colourName } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { choice, row } from "../forms/fields.js";

/** @import { Box, Command, CureStatus, State } from "../core/types.js" */

export const cureNames = () => ({
  none: t("No cure"),
  cured: t("Cured"),
  eradicated: t("Eradicated"),
});

/**
 * A choice of status for each colour, written into `cures`.
 * @param {Box} box
 * @param {Record<string, CureStatus>} cures
 */
export function cureFields(box, cures) {
  const options = /** @type {[CureStatus, string][]} */ (Object.entries(cureNames()));
  return Object.entries(box.colours).map(([colour, name]) =>
    choice([colourMark(colour), " ", name], options, cures[colour] ?? "none", (status) => {
      cures[colour] = status;
    }),
  );
}

export function openCures() {
  if (!mayPlay()) return;
  openSheet(t("Cures"), ({ close, watch }) => {
    const rows = h("div");
    watch(() => {
      const { state } = store;
      if (!state) return;
      const { cures, offers } = state;
      redraw(rows, [cures, offers.cure, offers.eradicate, offers.may_be_left], () =>
        Object.keys(cures).map((colour) => cureRow(state, colour, close)),
      );
    });
    return rows;
  });
}

/**
 * @param {State} state
 * @param {string} colour
 * @param {() => void} close
 */
function cureRow({ cures, offers }, colour, close) {
  const [mark, name] = [colourMark(colour), { colour: colourName(colour) }];
  /** @param {Command[]} commands */
  const play = async (commands) => (await send(commands)) && close();
  if (cures[colour] === "none") {
    const found = { type: "cure", colour };
    const cure = offers.cure.includes(colour) && (() => play([found]));
    const gone = {
      class: "button small",
      "aria-label": t("Eradicate too: {colour}", name),
      onclick: () => play([found, { type: "eradicate", colour }]),
    };
    return h(
      "div",
      { class: "cure-row" },
      row(mark, t("Cure {colour}", name), null, cure),
      offers.may_be_left.includes(colour) && h("button", gone, t("Eradicate too")),
    );
  }
  const eradicate =
    offers.eradicate.includes(colour) && (() => play([{ type: "eradicate", colour }]));
  return cures[colour] === "cured"
    ? row(
        mark,
        t("Eradicate {colour}", name),
        t("Cured. Tap when its last cube has gone."),
        eradicate,
      )
    : row(mark, t("Eradicated: {colour}", name), null, false);
}

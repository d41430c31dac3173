// How much of the odds the screens show. It is the game's setting, so it holds for the whole table.

import { h, redraw } from "../core/dom.js";
import { send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store, tracksCubes } from "../core/store.js";
import { t } from "../core/words.js";
import { choice } from "../forms/fields.js";

export const assistanceNames = () => ({
  off: t("counters only"),
  cards: t("card chances"),
  all: t("all odds"),
});

export const openAssistance = () => openSheet(t("What every screen shows"), oddsField);

/** @param {import("../core/sheet.js").Sheet} sheet */
export function oddsField({ watch }) {
  const field = h("div");
  const notes = {
    off: t("No chances, only what you could count on the table."),
    cards: t("Also the chance of each card and of an epidemic."),
    all: t("Also the risk of outbreaks, and advice."),
  };
  let refusals = 0;
  /** It holds whatever was played since the sheet opened. @param {Assistance} assistance */
  async function choose(assistance) {
    if (!(await send({ type: "set-assistance", assistance }, store.state?.revision))) refusals += 1;
    draw();
  }
  function draw() {
    const { state } = store;
    field.hidden = !state;
    if (!state) return;
    const now = state.settings.assistance;
    // Without cubes, there are no odds beyond the cards'.
    const levels = /** @type {[Assistance, string][]} */ (Object.entries(assistanceNames())).filter(
      ([level]) => level !== "all" || level === now || tracksCubes(state),
    );
    redraw(field, [levels, now, refusals], () =>
      choice(t("Odds"), levels, now, choose, (level) => notes[level]),
    );
  }
  watch(draw);
  return field;
}

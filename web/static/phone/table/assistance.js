// How much the screens may help. It is the game's setting, so it holds for the whole table.

import { mayPlay, send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { choice, form } from "../forms/fields.js";

export const assistanceNames = () => ({
  off: t("Counters"),
  cards: t("Card odds"),
  all: t("Everything"),
});

/**
 * @param {Assistance} chosen
 * @param {(level: Assistance) => void} choose
 */
export function assistanceField(chosen, choose) {
  const notes = {
    off: t("No chances, only what you could count on the table."),
    cards: t("Also the chance of each card and of an epidemic."),
    all: t("Also the risk of outbreaks, and advice."),
  };
  const options = /** @type {[Assistance, string][]} */ (Object.entries(assistanceNames()));
  return choice(t("Assistance"), options, chosen, choose, (level) => notes[level]);
}

export function openAssistance() {
  if (!store.state || !mayPlay()) return;
  let { assistance } = store.state.settings;
  openSheet(t("What every screen shows"), ({ close }) => {
    const save = async () => {
      const same = assistance === store.state?.settings.assistance;
      if (same || (await send({ type: "set-assistance", assistance }))) close();
    };
    const field = assistanceField(assistance, (level) => {
      assistance = level;
    });
    return form(t("Save"), save, field);
  });
}

// On the player deck's page: what the next draw may bring, and the discards.

import { icon } from "../core/icons.js";
import { colourMark, colourName } from "../core/marks.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { aside, bars, panel } from "../forms/panels.js";
import { discards } from "./table.js";

/** @param {State} state */
export function playerCardPanels(state) {
  const chances = state.settings.assistance !== "off" && store.odds?.player_cards;
  /** @param {string} kind */
  const label = (kind) =>
    kind === "event" ? [icon("event"), " ", t("event")] : [colourMark(kind), " ", colourName(kind)];
  const kinds = [...Object.keys(state.cures), "event"].filter((it) => chances && it in chances);
  return [
    chances &&
      panel(
        t("The next two cards"),
        aside(t("The chance of at least one of each, from the cards that this phone has seen.")),
        bars(kinds.map((kind) => ({ label: label(kind), chance: chances[kind] ?? 0 }))),
      ),
    panel(t("Cards played"), discards(state)),
  ].filter((made) => made instanceof HTMLElement);
}

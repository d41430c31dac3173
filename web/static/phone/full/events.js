// The events that this phone can play now, on anyone's turn.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { closeSheets, upToDate } from "../core/sheet.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { playForecast, playResilientPopulation } from "../plays/events.js";
import { eventText } from "../reference/roles.js";
import { cardName } from "./cards.js";
import { grouped, legal, openPlays, playOne } from "./legal.js";

/** @type {Record<string, () => unknown>} */
const OWN_SHEETS = { forecast: playForecast, "resilient-population": playResilientPopulation };

export const playableEvents = () => grouped(legal("event"), ({ card }) => card ?? "");

export const eventRows = () =>
  playableEvents().map(([card, plays]) =>
    row(icon("event"), t("Play {card}", { card: cardName(card) }), eventText(card), () => {
      if (!(card in OWN_SHEETS)) return playOne(plays);
      if (!upToDate()) return false;
      closeSheets();
      return OWN_SHEETS[card]();
    }),
  );

export function openEvents() {
  openPlays(t("Play an event"), () => [
    h("div", null, eventRows()),
    h(
      "p",
      { class: "note" },
      playableEvents().length > 0
        ? t("An event costs no action.")
        : t("No event can be played now."),
    ),
  ]);
}

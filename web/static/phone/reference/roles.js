// What each role and event does, in our own words.

import { t } from "../core/words.js";

/**
 * @param {string} role
 * @param {number} edition
 * @returns {string[]}
 */
export function rolePowers(role, edition) {
  const first = edition === 1;
  /** @type {Record<string, (string | false)[]>} */
  const powers = {
    "contingency-planner": [
      t("For an action, stores one discarded event outside the hand."),
      t("Once played, a stored event leaves the game."),
    ],
    dispatcher: [
      t("Moves any pawn by the four usual ways, paying from the Dispatcher's hand."),
      t("For an action, sends any pawn to a city with another pawn."),
    ],
    medic: [
      t("One treat takes every cube of a colour."),
      t("Cubes of cured colours leave the Medic's city for free, and cannot return there."),
    ],
    "operations-expert": [
      t("Builds a station without a card."),
      !first && t("Once a turn, flies from a station to anywhere for any city card."),
    ],
    "quarantine-specialist": [t("No cube or outbreak reaches this pawn's city or its neighbours.")],
    researcher: [
      first
        ? t("Can hand over any card, on either player's turn.")
        : t("Can hand over any city card, on either player's turn."),
    ],
    scientist: [t("A cure costs 4 cards instead of 5.")],
  };
  return (powers[role] ?? []).filter((power) => power !== false);
}

/** @returns {Record<string, string>} */
export const eventNames = () => ({
  airlift: t("Airlift"),
  forecast: t("Forecast"),
  "government-grant": t("Government Grant"),
  "one-quiet-night": t("One Quiet Night"),
  "resilient-population": t("Resilient Population"),
});

/** @param {string} card */
export function eventText(card) {
  /** @type {Record<string, string>} */
  const texts = {
    airlift: t("Any pawn goes to any city."),
    forecast: t("See the next 6 infection cards and choose their order."),
    "government-grant": t("A free station in any city."),
    "one-quiet-night": t("The next infect step does not happen."),
    "resilient-population": t("One discarded infection card leaves the game."),
  };
  return texts[card] ?? "";
}

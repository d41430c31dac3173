// Turning an infection card, and an outbreak that the box did not ask about.

import { h } from "../core/dom.js";
import { cityColour, cityName, colourMark, everyCard } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { openReshuffle } from "../frame/sheets.js";

/** @import { State } from "../core/types.js" */

/**
 * With a real deck, first asks which card it was.
 * @param {State} state
 * @param {"draw" | "epidemic"} type
 */
export async function turnCard(state, type) {
  const { offers, settings, revision, prompt, text, infection } = state;
  const exhausted = infection.groups.length === 0 && infection.discard.length > 0;
  if (exhausted && offers[type]?.expected === false) return mayPlay() && openReshuffle(state);
  const likely = offers[type]?.cards ?? [];
  if (settings.infection_deck === "dealt" || likely.length === 0)
    return send({ type }, { revision });
  if (!store.box || !mayPlay()) return false;
  const title = type === "draw" ? t("Which card is on top?") : t("Which card is at the bottom?");
  // The picker hides the instruction, so it repeats the card before, to keep the players' place.
  const hint =
    prompt.type === "turn" || !text.latest ? "" : t("Last: {play}", { play: text.latest });
  const city = await pickCard(title, {
    box: store.box,
    likely,
    hint,
    allowed: everyCard(store.box),
  });
  return city !== null && send({ type, city }, { revision });
}

/** @param {State} state */
export function canDeclareOutbreak({ offers, card, outcome }) {
  return offers.outbreak || (!outcome && Boolean(card?.outbreaks.length));
}

/** @param {State} state */
export function declareOutbreak({ card, revision, offers }) {
  const { box } = store;
  if (!card || !box || !mayPlay()) return;
  const cities = new Set([
    ...(offers.outbreak ? [card.city] : []),
    ...card.place.map(({ city }) => city),
  ]);
  openSheet(t("An outbreak the box missed"), ({ close }) => {
    /** @param {string | null} city */
    const declare = (city) => {
      if (!city) return;
      close();
      send({ type: "outbreak", city }, { revision });
    };
    const another = async () => declare(await pickCard(t("Which city broke out?"), { box }));
    return [
      h("p", { class: "note" }, t("Which city had no room for its cube?")),
      h(
        "div",
        null,
        [...cities].map((city) =>
          row(colourMark(cityColour(city)), cityName(city), null, () => declare(city)),
        ),
        row(null, t("Another city"), null, another),
      ),
    ];
  });
}

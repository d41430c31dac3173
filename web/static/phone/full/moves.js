// Moving a pawn: every destination, grouped by the way there.

import { h, put } from "../core/dom.js";
import { cityName } from "../core/marks.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { choice } from "../forms/fields.js";
import { cityLabel, inOrder } from "../forms/picker.js";
import { openPlays } from "../plays/following.js";
import { offered, offerRow, take, toCity } from "../plays/offers.js";
import { seatName } from "./cards.js";

// A way with more destinations than this is one row, which opens the city picker.
const MOST_LISTED = 12;

/** @param {Offer} way @returns {string[]} */
export const citiesOf = (way) => way.params?.[0].choices ?? [];

/** @param {Offer} way */
export const goesFar = (way) => citiesOf(way).length > MOST_LISTED;

/** @param {State} state @param {Offer} way */
export function pawnOf({ active }, { commands: [move] }) {
  return ("pawn" in move ? move.pawn : null) ?? active;
}

export function openMoves() {
  let chosen = store.state?.active ?? 0;
  openPlays(t("Move"), (state) => {
    const pawns = [...new Set(offered("moves").map((it) => pawnOf(state, it)))];
    if (pawns.length === 0) return h("p", { class: "note" }, t("No pawn can move now."));
    const ways = h("div", { class: "stack" });
    /** @param {number} pawn */
    const show = (pawn) => {
      chosen = pawn;
      const where = { name: seatName(pawn), city: cityName(state.players[pawn]?.city ?? "") };
      const own = offered("moves").filter((it) => pawnOf(state, it) === pawn);
      put(
        ways,
        h("p", { class: "note" }, t("{name} is in {city}.", where)),
        own.filter((it) => !goesFar(it)).map(destinations),
        h(
          "div",
          null,
          own.filter(goesFar).map((it) => offerRow(it)),
        ),
      );
    };
    show(pawns.includes(chosen) ? chosen : state.active);
    /** @type {[number, string][]} */
    const options = pawns.map((pawn) => [pawn, seatName(pawn)]);
    return [pawns.length > 1 && choice(t("Whose pawn"), options, chosen, show), ways];
  });
}

/** @param {Offer} way */
function destinations(way) {
  const { box } = store;
  if (!box) return null;
  /** @param {string} city */
  const button = (city) => {
    const onclick = () => take(toCity(way, city)[0]);
    return h("button", { class: "city-button", "data-city": city, onclick }, cityLabel(box, city));
  };
  return h(
    "div",
    { class: "way", role: "group", "aria-label": way.label, "data-way": way.commands[0].type },
    h("h3", null, way.label, " ", h("small", null, way.detail)),
    h("div", { class: "city-grid" }, inOrder(box, citiesOf(way)).map(button)),
  );
}

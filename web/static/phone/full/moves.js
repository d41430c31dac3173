// Moving a pawn: every destination, grouped by the way there.

import { h, put } from "../core/dom.js";
import { cityName } from "../core/marks.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { choice } from "../forms/fields.js";
import { cityLabel, inOrder } from "../forms/picker.js";
import { cardName, seatName } from "./cards.js";
import { grouped, legal, openPlays, playOne } from "./legal.js";

/** @import { Play, State } from "../core/types.js" */

// Those that spend no card come first.
const WAYS = [
  "drive",
  "shuttle-flight",
  "dispatch",
  "direct-flight",
  "charter-flight",
  "operations-flight",
];

export const moves = () => WAYS.flatMap((way) => legal(way));

/**
 * The name and cost of moves that go one way, for one pawn.
 * @param {State} state
 * @param {Play[]} plays
 * @returns {[string, string]}
 */
export function wayText({ players, active }, plays) {
  const [{ type, city, card, pawn }] = plays;
  const free = t("1 action");
  const spending = (spent = "") => t("1 action and the {card} card", { card: cardName(spent) });
  const one = plays.length === 1;
  /** @type {Record<string, [string, string]>} */
  const texts = {
    drive: [t("Drive or ferry"), free],
    "shuttle-flight": [t("Shuttle flight"), free],
    dispatch: [t("Join another pawn"), free],
    "direct-flight": [
      t("Direct flight"),
      one ? spending(city) : t("1 action and that city's card"),
    ],
    "charter-flight": [t("Charter flight"), spending(players[pawn ?? active]?.city)],
    "operations-flight": [
      t("Operations flight"),
      plays.every((play) => play.card === card) ? spending(card) : t("1 action and any city card"),
    ],
  };
  return texts[type];
}

export function openMoves() {
  openPlays(t("Move"), (state) => {
    const pawns = new Map(grouped(moves(), ({ pawn }) => pawn ?? state.active));
    if (pawns.size === 0) return h("p", { class: "note" }, t("No pawn can move now."));
    const ways = h("div", { class: "stack" });
    /** @param {number} pawn */
    const show = (pawn) =>
      put(
        ways,
        h(
          "p",
          { class: "note" },
          t("{name} is in {city}.", {
            name: seatName(pawn),
            city: cityName(state.players[pawn]?.city ?? ""),
          }),
        ),
        grouped(pawns.get(pawn) ?? [], ({ type }) => type).map(([, plays]) => way(state, plays)),
      );
    show(state.active);
    /** @type {[number, string][]} */
    const options = [...pawns.keys()].sort().map((pawn) => [pawn, seatName(pawn)]);
    return [pawns.size > 1 && choice(t("Whose pawn"), options, state.active, show), ways];
  });
}

/**
 * @param {State} state
 * @param {Play[]} plays
 */
function way(state, plays) {
  const { box } = store;
  if (!box) return null;
  const [name, cost] = wayText(state, plays);
  const cities = new Map(grouped(plays, ({ city }) => city ?? ""));
  /** @param {string} city */
  const button = (city) => {
    const onclick = () => playOne(cities.get(city) ?? []);
    return h("button", { class: "city-button", "data-city": city, onclick }, cityLabel(box, city));
  };
  return h(
    "div",
    { class: "way", role: "group", "aria-label": name, "data-way": plays[0].type },
    h("h3", null, name, " ", h("small", null, cost)),
    h("div", { class: "city-grid" }, inOrder(box, [...cities.keys()]).map(button)),
  );
}

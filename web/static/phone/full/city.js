// In a city's sheet: who is there, the ways there with their cost, and what can be done there.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityName } from "../core/marks.js";
import { store } from "../core/store.js";
import { list, t, tn } from "../core/words.js";
import { row } from "../forms/fields.js";
import { actionRows } from "./actions.js";
import { cardName, seatMark, seatName } from "./cards.js";
import { following, grouped, legal, playOne } from "./legal.js";
import { moves, wayText } from "./moves.js";
import { standingIn } from "./pieces.js";

/** @import { State } from "../core/types.js" */

/**
 * @param {string} city
 * @param {(update: () => void) => void} watch
 */
export function cityPlays(city, watch) {
  return following(watch, (state) => {
    const present = standingIn(state, city);
    const from = state.players[state.active]?.city ?? city;
    const ways = moves()
      .filter((play) => play.city === city)
      .sort((a, b) => (a.pawn ?? -1) - (b.pawn ?? -1));
    const own = ways.some(({ pawn }) => pawn === undefined);
    const rows = [
      ...(from === city ? actionRows(state) : []),
      ...grouped(ways, ({ type, pawn }) => `${type} ${pawn}`).map(([, plays]) => {
        const [way, cost] = wayText(state, plays);
        const { pawn } = plays[0];
        const title = pawn === undefined ? way : t("{name}: {way}", { name: seatName(pawn), way });
        return row(seatMark(pawn ?? state.active), title, cost, () => playOne(plays));
      }),
      ...eventRows(city),
    ];
    return [
      present.length > 0 && h("p", null, t("Here: {pieces}", { pieces: list(present) })),
      from !== city && !own && !state.outcome && overland(state, from, city),
      store.joined && rows.length > 0 && h("div", null, rows),
    ];
  });
}

/** @param {string} city */
function eventRows(city) {
  const plays = legal("event").filter((play) => play.city === city);
  return grouped(plays, ({ card }) => card).map(([card, some]) =>
    row(
      icon("event"),
      t("Play {card}", { card: cardName(card) }),
      t("No action, and the event card"),
      () => playOne(some),
    ),
  );
}

/**
 * The fewest links between two cities, for one that no single move reaches.
 * @param {State} state
 * @param {string} from
 * @param {string} to
 */
function overland({ active }, from, to) {
  /** @type {Map<string, string[]>} */
  const routes = new Map([[from, []]]);
  for (const [city, route] of routes) {
    for (const next of store.box?.cities[city]?.links ?? []) {
      if (!routes.has(next)) routes.set(next, [...route, next]);
    }
  }
  const route = routes.get(to);
  if (!route) return null;
  const values = { name: seatName(active), route: route.map(cityName).join(" › ") };
  return h(
    "p",
    { class: "note" },
    tn(
      "{name} is {n} drive away: {route}",
      "{name} is {n} drives away: {route}",
      route.length,
      values,
    ),
  );
}

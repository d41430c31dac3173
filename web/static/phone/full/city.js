// In a city's sheet: who is there, the ways there with their cost, and what can be done there.

import { h } from "../core/dom.js";
import { cityName } from "../core/marks.js";
import { store } from "../core/store.js";
import { list, t, tn } from "../core/words.js";
import { row } from "../forms/fields.js";
import { eventRow } from "../plays/events.js";
import { following } from "../plays/following.js";
import { offered, offerRow, take, toCity } from "../plays/offers.js";
import { actionRows } from "./actions.js";
import { seatMark, seatName } from "./cards.js";
import { pawnOf } from "./moves.js";
import { piecesIn } from "./pieces.js";

/**
 * @param {string} city
 * @param {(update: () => void) => void} watch
 */
export function cityPlays(city, watch) {
  return following(watch, (state) => {
    const present = piecesIn(state, city);
    const from = state.players[state.active]?.city ?? city;
    /** @param {...PlayGroup} groups */
    const here = (...groups) => offered(...groups).flatMap((it) => toCity(it, city));
    /** @param {Offer} way */
    const isOwn = (way) => pawnOf(state, way) === state.active;
    const ways = here("moves").sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
    const own = ways.some(isOwn);
    const rows = [
      ...(from === city ? actionRows() : here("role").map((it) => offerRow(it))),
      ...ways.map((it) => {
        const pawn = pawnOf(state, it);
        const title = isOwn(it)
          ? it.label
          : t("{name}: {way}", { name: seatName(pawn), way: it.label });
        return row(seatMark(pawn), title, it.detail, () => take(it));
      }),
      ...here("events").map(eventRow),
    ];
    return [
      present.length > 0 && h("p", null, t("Here: {pieces}", { pieces: list(present) })),
      from !== city && !own && !state.outcome && overland(state, from, city),
      store.joined && rows.length > 0 && h("div", null, rows),
    ];
  });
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

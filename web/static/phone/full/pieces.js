// Pawns, stations and the cities one move away, on the map.

import { svg } from "../core/dom.js";
import { t } from "../core/words.js";
import { offered } from "../plays/offers.js";
import { seatLetter, seatName } from "./cards.js";
import { citiesOf, goesFar, pawnOf } from "./moves.js";

/** @import { Scene } from "../map/scene.js" */

// Not a disc, which is a count of blue cubes.
const PIN = "M0 14-7.5 4.6A10 10 0 1 1 7.5 4.6z";
const SPACING = 20;
const CLEARANCE = 31;

const station = () => svg("path", { class: "map-station", d: "M-9-1 0-10 9-1V10H-9z" });

/**
 * @param {number} seat
 * @param {boolean} active
 */
const pawn = (seat, active) =>
  svg(
    "g",
    { class: active ? "map-pawn active" : "map-pawn", "data-pawn": seat },
    svg("path", { d: PIN }),
    svg("text", { y: 2.5 }, seatLetter(seat)),
  );

/** In a row, on the side away from the city's name. @param {Scene} scene */
export function pieces({ state, layout }) {
  return [...layout].flatMap(([id, { x, y, side }]) => {
    const row = [
      ...(state.stations?.includes(id) ? [station()] : []),
      ...state.players.flatMap(({ city }, seat) =>
        city === id ? pawn(seat, seat === state.active) : [],
      ),
    ];
    if (row.length === 0) return [];
    const placed = row.map((piece, at) =>
      svg("g", { transform: `translate(${(at - (row.length - 1) / 2) * SPACING})` }, piece),
    );
    const transform = `translate(${x} ${y + (side.startsWith("s") ? -CLEARANCE : CLEARANCE)})`;
    return svg("g", { "data-pieces-in": id, transform }, svg("g", { class: "map-pieces" }, placed));
  });
}

/** @param {Scene} scene */
export function destinations({ state, layout }) {
  // Ringing the cities of a way that goes anywhere would say nothing.
  const near = offered("moves").filter((it) => pawnOf(state, it) === state.active && !goesFar(it));
  return [...layout]
    .filter(([id]) => near.some((way) => citiesOf(way).includes(id)))
    .map(([id, { x, y }]) =>
      svg("circle", { class: "map-reach", "data-reach": id, cx: x, cy: y, r: 19 }),
    );
}

/** @returns {[string, Element][]} */
export const mapKey = () => [
  [t("Pawn"), svg("g", { transform: "scale(1.4)" }, pawn(0, true))],
  [t("Station"), svg("g", { transform: "scale(1.6)" }, station())],
  [t("One move away"), svg("circle", { class: "map-reach", r: 15 })],
];

/**
 * @param {State} state
 * @param {string} id
 */
export const piecesIn = ({ players, stations }, id) => [
  ...players.flatMap(({ city }, seat) => (city === id ? seatName(seat) : [])),
  ...(stations?.includes(id) ? [t("a station")] : []),
];

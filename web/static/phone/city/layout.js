// Where things are on the map, in map units: at scale 1 a unit is a CSS pixel.

import { PLACES } from "./places.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {side: import("./places.js").Side}} Place */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
/** @typedef {Record<string, {latitude: number | null, longitude: number | null}>} Located */
/** @typedef {Map<string, Place>} Layout */

/** @type {Area} */
export const WORLD = { left: -50, top: 20, right: 1660, bottom: 810 };
// A link that leaves by one of these edges comes back by the other.
const WEST = 40;
const EAST = 1580;
export const AROUND = EAST - WEST;
const SHELF = { columns: 16, step: 95, rise: 60 };

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {Located} cities @returns {Layout} */
export function layOut(cities) {
  const known = Object.entries(cities).flatMap(([id, city]) => {
    const [place, plain] = [chosenPlace(id), project(city)];
    return place && plain ? [{ place, plain }] : [];
  });
  /** @type {Layout} */
  const layout = new Map();
  let shelved = 0;
  for (const [id, city] of Object.entries(cities)) {
    const plain = project(city);
    layout.set(id, chosenPlace(id) ?? (plain ? warp(plain, known) : shelf(shelved++)));
  }
  return layout;
}

/** @param {string} id @returns {Place | null} */
function chosenPlace(id) {
  const place = Object.hasOwn(PLACES, id) ? PLACES[id] : null;
  return place ? { x: place[0], y: place[1], side: place[2] } : null;
}

/** @param {Located[string]} city @returns {Point | null} */
function project({ latitude, longitude }) {
  if (latitude === null || longitude === null) return null;
  return { x: 720 + longitude * 4.9, y: 510 - latitude * 6.4 };
}

/**
 * Moves a point as the cities near it were moved, so that it stays on the right land.
 * @param {Point} point @param {{place: Point, plain: Point}[]} known @returns {Place}
 */
function warp(point, known) {
  let [x, y, total] = [0, 0, 0];
  for (const { place, plain } of known) {
    const weight = (distance(point, plain) + 1) ** -4;
    x += weight * (place.x - plain.x);
    y += weight * (place.y - plain.y);
    total += weight;
  }
  return {
    x: clamp(point.x + x / (total || 1), WEST + 30, EAST - 30),
    y: clamp(point.y + y / (total || 1), WORLD.top + 30, WORLD.bottom - 40),
    side: "s",
  };
}

/** Cities with no position at all stand in rows along the bottom. @param {number} index @returns {Place} */
function shelf(index) {
  const x = WEST + 55 + (index % SHELF.columns) * SHELF.step;
  return { x, y: WORLD.bottom - 40 - Math.floor(index / SHELF.columns) * SHELF.rise, side: "s" };
}

/**
 * The straight pieces of the way from a to b: one, or two when it is shorter over the Pacific.
 * @param {Point} a @param {Point} b @returns {[Point, Point][]}
 */
export function route(a, b) {
  const across = Math.abs(b.x - a.x);
  if (across <= AROUND / 2) return [[a, b]];
  const [out, back] = a.x < b.x ? [WEST, EAST] : [EAST, WEST];
  const y = a.y + ((b.y - a.y) * Math.abs(out - a.x)) / (AROUND - across);
  return [
    [a, { x: out, y }],
    [{ x: back, y }, b],
  ];
}

/** @param {Point[]} points @param {number} margin @returns {Area} */
export function areaOf(points, margin) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}

/**
 * The city with the lowest finite cost.
 * @param {Layout} layout @param {(place: Point) => number} cost
 */
function cheapest(layout, cost) {
  let [best, lowest] = [/** @type {string | null} */ (null), Infinity];
  for (const [id, place] of layout) {
    if (cost(place) < lowest) [best, lowest] = [id, cost(place)];
  }
  return best;
}

/** @param {Layout} layout @param {Point} point @param {number} reach */
export function nearest(layout, point, reach) {
  return cheapest(layout, (place) => {
    const away = distance(place, point);
    return away <= reach ? away : Infinity;
  });
}

/** The next city in a direction, preferring a straight line. @param {Layout} layout @param {Point} from @param {Point} heading */
export function nextTowards(layout, from, heading) {
  return cheapest(layout, (place) => {
    const [x, y] = [place.x - from.x, place.y - from.y];
    const ahead = x * heading.x + y * heading.y;
    const aside = Math.abs(x * heading.y - y * heading.x);
    return ahead > aside / 2 ? ahead + 2 * aside : Infinity;
  });
}

// A city's cubes, as a badge and in words.

import { svg } from "../core/dom.js";
import { shapePath, tint } from "../core/marks.js";
import { store, tracksCubes } from "../core/store.js";
import { t } from "../core/words.js";

/** @typedef {{colour: string, cubes: number, exact: boolean}} Count */

// Pointed shapes need more room for the same number.
/** @type {Record<string, {size: number, baseline: number}>} */
const FITS = { yellow: { size: 38, baseline: 11 }, red: { size: 38, baseline: 5.5 } };

/** @param {State} state @param {string} city @param {string} colour @returns {Count} */
export function countOf(state, city, colour) {
  const cubes = state.cubes[city]?.[colour] ?? 0;
  return { colour, cubes, exact: !cubes || (state.confirmed[city] ?? []).includes(colour) };
}

/** The known counts. @param {State} state @param {string} city @returns {Count[]} */
export function countsIn(state, city) {
  const counts = Object.keys(state.cubes[city] ?? {}).map((colour) => countOf(state, city, colour));
  return counts.filter(({ exact }) => exact);
}

/** @param {Box} box @param {Count} count */
export function countText(box, { colour, cubes }) {
  return t("{n} {colour}", { n: cubes, colour: box.colours[colour] ?? colour });
}

/** A colour's shape about the origin. @param {string} colour @param {number} size */
export function shape(colour, size) {
  return svg("path", {
    class: `map-shape ${tint(colour)}`,
    d: shapePath(colour),
    transform: `scale(${size / 20})`,
  });
}

/** @param {Count} count */
export function badge({ colour, cubes }) {
  const { size, baseline } = FITS[colour] ?? { size: 33, baseline: 5.5 };
  return svg(
    "g",
    { class: "map-count", "data-colour": colour, "data-cubes": cubes },
    shape(colour, size),
    svg("text", { y: baseline }, cubes),
  );
}

/** A city's own chance of an outbreak is shown only where no count under it is in doubt.
 * @param {State} state */
export function exactRisk(state) {
  const { risk } = store;
  return showsRisk(state) && risk?.range && !risk.at_most ? risk : null;
}

/** @param {State} state */
export const showsRisk = (state) =>
  state.settings.assistance === "all" &&
  tracksCubes(state) &&
  Object.values(state.supply_exact).every(Boolean) &&
  !state.outcome;

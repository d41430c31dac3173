// Finding a city by a few letters of its name, in any language.

import { cardName } from "../core/marks.js";

/** @param {string} text */
const words = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

/**
 * The cities that match: those whose name starts so, then a later word, then anywhere.
 * Equal matches keep their order.
 * @param {Box} box
 * @param {string[]} cities
 * @param {string} typed
 */
export function search(box, cities, typed) {
  const wanted = words(typed).join("");
  /** @param {string} spelling */
  const rank = (spelling) => {
    const parts = words(spelling);
    const at = parts.findIndex((_, first) => parts.slice(first).join("").startsWith(wanted));
    if (at >= 0) return Math.min(at, 1);
    return parts.join("").includes(wanted) ? 2 : Infinity;
  };
  return cities
    .map((city) => ({
      city,
      rank: Math.min(...(box.cities[city]?.spellings ?? [cardName(box, city)]).map(rank)),
    }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ city }) => city);
}

// A city's name, broken and placed beside it.

import { svg } from "../core/dom.js";

const LINE = 14;
const LONGEST = { spaced: 10, chinese: 5 };

/** @param {string} name */
function lines(name) {
  const letters = [...name];
  const half = Math.ceil(letters.length / 2);
  if (/^\p{Script=Han}+$/u.test(name) && letters.length > LONGEST.chinese) {
    return [letters.slice(0, half).join(""), letters.slice(half).join("")];
  }
  const offCentre = (/** @type {number} */ at) => Math.abs(at - name.length / 2);
  const [space] = [...name.matchAll(/ /g)]
    .map((match) => match.index)
    .sort((a, b) => offCentre(a) - offCentre(b));
  if (name.length <= LONGEST.spaced || space === undefined) return [name];
  return [name.slice(0, space), name.slice(space + 1)];
}

/** @param {string} name @param {import("../city/layout.js").Place} place @param {number} [extra] gap, beyond the room for a count */
export function nameLabel(name, { x, y, side }, extra = 0) {
  const east = Number(side.includes("e")) - Number(side.includes("w"));
  const south = Number(side.includes("s")) - Number(side.includes("n"));
  const away = east && south ? 14 + extra / 2 : (east ? 21 : 18) + extra;
  const rows = lines(name);
  const middle = y + south * (away + (rows.length * LINE) / 2);
  const baseline = middle - ((rows.length - 1) * LINE) / 2 + 4.5;
  return svg(
    "text",
    { class: "map-name", "text-anchor": east > 0 ? "start" : east < 0 ? "end" : "middle" },
    ...rows.map((row, i) => svg("tspan", { x: x + east * away, y: baseline + i * LINE }, row)),
  );
}

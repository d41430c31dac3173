// The layers that stay the same all game: land, links and signposts.

import { LAND } from "../city/land.js";
import { route } from "../city/layout.js";
import { svg } from "../core/dom.js";
import { nameLabel } from "./names.js";

/** @typedef {import("../city/layout.js").Layout} Layout */
/** @typedef {import("../city/layout.js").Point} Point */

/** @param {[Point, Point][]} pieces */
export function pathOf(pieces) {
  return pieces.map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join("");
}

export function land() {
  return [svg("path", { class: "map-land", d: LAND })];
}

/** Each link once. @param {Box} box @param {Layout} layout */
function pairs(box, layout) {
  return [...layout].flatMap(([a, from]) =>
    (box.cities[a]?.links ?? []).flatMap((b) => {
      const to = layout.get(b);
      return to && a < b ? [{ a, b, pieces: route(from, to) }] : [];
    }),
  );
}

/** @param {Box} box @param {Layout} layout */
export function links(box, layout) {
  return pairs(box, layout).map(({ a, b, pieces }) =>
    svg("path", {
      class: pieces.length > 1 ? "map-link wraps" : "map-link",
      "data-link": `${a} ${b}`,
      d: pathOf(pieces),
    }),
  );
}

/** At the edge, the far city of each link that wraps. @param {Box} box @param {Layout} layout */
export function signposts(box, layout) {
  const nameOf = (/** @type {string} */ id) => box.cities[id]?.name ?? id;
  /** @param {string} far @param {Point} near @param {Point} edge */
  const signpost = (far, near, edge) =>
    svg(
      "g",
      { class: "map-far", "data-far": far },
      svg("circle", { class: "map-far-target", cx: edge.x, cy: edge.y, r: 30 }),
      svg("circle", { cx: edge.x, cy: edge.y, r: 3.5 }),
      nameLabel(nameOf(far), { ...edge, side: edge.x < near.x ? "w" : "e" }, -12),
    );
  return pairs(box, layout).flatMap(({ a, b, pieces: [out, back] }) =>
    out && back ? [signpost(b, out[0], out[1]), signpost(a, back[1], back[0])] : [],
  );
}

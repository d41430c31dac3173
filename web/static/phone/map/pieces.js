// The layers that follow the game. Each is a function from a scene to its elements.

import { badge, countsIn, shape } from "../city/counts.js";
import { distance, route } from "../city/layout.js";
import { svg } from "../core/dom.js";
import { pathOf } from "./ground.js";
import { nameLabel } from "./names.js";

/** @typedef {import("../city/layout.js").Point} Point */
/** @typedef {import("./scene.js").Scene} Scene */

// Spots around a city as angles from east, clockwise, in the order they are given out.
const SPOTS = [-45, -135, 45, 135, -90, 90, 0, 180];
const SIDE_ANGLE = { e: 0, se: 45, s: 90, sw: 135, w: 180, nw: -135, n: -90, ne: -45 };
const ORBIT = 26;
const RING = { radius: 23, nameGap: 7 };

/** @param {Point} point */
const at = ({ x, y }) => `translate(${x} ${y})`;

/** Where small things can stand around a city, away from its name. @param {import("../city/layout.js").Place} place */
function spotsAround(place) {
  const turn = (/** @type {number} */ angle) =>
    Math.abs(((angle - SIDE_ANGLE[place.side] + 540) % 360) - 180);
  return SPOTS.filter((angle) => turn(angle) > 45).map((angle) => ({
    x: place.x + ORBIT * Math.cos((angle * Math.PI) / 180),
    y: place.y + ORBIT * Math.sin((angle * Math.PI) / 180),
  }));
}

/** @param {Scene} scene */
export function shading({ layout, risk }) {
  return [...layout].flatMap(([id, { x, y }]) => {
    const chance = risk?.chances[id];
    if (!risk || !chance) return [];
    const weight = Math.sqrt(chance);
    return svg("circle", {
      class: `map-risk ${risk.kind}`,
      "data-risk": id,
      cx: x,
      cy: y,
      r: 12 + 36 * weight,
      opacity: 0.05 + 0.25 * weight,
    });
  });
}

/**
 * An outbreak reaches every neighbour that has not yet broken out, so an arrow comes from each
 * earlier city that is linked. Which of their cubes was the one too many is not recorded.
 * @param {Scene} scene
 */
export function chain({ box, layout, outbreaks }) {
  return outbreaks.flatMap((id, index) =>
    outbreaks.slice(0, index).flatMap((earlier) => {
      const [from, to] = [layout.get(earlier), layout.get(id)];
      if (!from || !to || !box.cities[earlier]?.links.includes(id)) return [];
      const pieces = route(from, to);
      return svg(
        "g",
        { class: "map-chain", "data-chain": `${earlier} ${id}` },
        svg("path", { d: pathOf(pieces) }),
        ...pieces.map(arrowhead),
      );
    }),
  );
}

/** @param {[Point, Point]} piece */
function arrowhead([a, b]) {
  const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  const angle =
    (Math.sign(b.y - a.y || 1) * Math.acos((b.x - a.x) / distance(a, b)) * 180) / Math.PI;
  return svg("polygon", { points: "8,0 -6,7 -6,-7", transform: `${at(middle)} rotate(${angle})` });
}

/** @param {Scene} scene */
export function rings({ layout, current, outbreaks }) {
  return [...layout].flatMap(([id, place]) => {
    const kinds = [outbreaks.includes(id) && "broke", id === current && "current"].filter(Boolean);
    if (kinds.length === 0) return [];
    const ring = { "data-ring": id, cx: place.x, cy: place.y, r: RING.radius };
    return svg("circle", { class: ["map-ring", ...kinds].join(" "), ...ring });
  });
}

/** A name steps aside for its city's ring. @param {Scene} scene */
export function names({ box, layout, current, outbreaks, spot }) {
  const ringed = [current, ...outbreaks];
  return [...layout].map(([id, place]) => {
    const extra = ringed.includes(id) ? RING.nameGap : 0;
    const isLit = spot.kind === "step" && spot.others.includes(id);
    const name = nameLabel(
      box.cities[id]?.name ?? id,
      isLit ? { ...place, side: "s" } : place,
      extra,
    );
    const group = svg("g", { "data-name": id, class: isLit && "lit" }, name);
    if (isLit) group.style.transformOrigin = `${place.x}px ${place.y}px`;
    return group;
  });
}

/** A city is its colour's shape, which grows to hold the count of that colour. @param {Scene} scene */
export function cubes({ box, layout, state }) {
  return [...layout].map(([id, place]) => {
    const colour = box.cities[id]?.colour ?? "";
    const own = countsIn(state, id).find((count) => count.colour === colour);
    const mark = own ? badge(own) : shape(colour, 16);
    return svg("g", { "data-cubes-in": id, transform: at(place) }, mark);
  });
}

/** The cities where there is no game. @param {Box} box @param {Scene["layout"]} layout */
export function bare(box, layout) {
  return [...layout].flatMap(([id, place]) => [
    svg("g", { transform: at(place) }, shape(box.cities[id]?.colour ?? "", 16)),
    nameLabel(box.cities[id]?.name ?? id, place),
  ]);
}

/** Around a city: the cubes to place, and the cubes of other colours. @param {Scene} scene */
export function tags({ box, layout, state, placing }) {
  return [...layout].flatMap(([id, place]) => {
    const added = placing.get(id);
    const visitors = countsIn(state, id).filter(({ colour }) => colour !== box.cities[id]?.colour);
    const marks = [
      ...(added ? [tag(`+${added}`)] : []),
      ...visitors.map((count) => svg("g", { transform: "scale(.75)" }, badge(count))),
    ];
    const spots = spotsAround(place);
    return marks.map((mark, index) =>
      svg("g", { "data-beside": id, transform: at(spots[index] ?? place) }, mark),
    );
  });
}

/** @param {string} words */
export function tag(words) {
  const width = 12 + 8 * words.length;
  return svg(
    "g",
    { class: "map-tag" },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", { y: 4.5 }, words),
  );
}

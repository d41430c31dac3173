// The map behind the stage: land under all of it, and the cities in the room that the text leaves.

import { LAND } from "../city/land.js";
import { AROUND, areaOf, clamp, layOut, WORLD } from "../city/layout.js";
import { hasMap } from "../city/places.js";
import { spotlight } from "../city/spotlight.js";
import { h, redraw, svg } from "../core/dom.js";
import { cityColour, cityName, shapePath, tint } from "../core/marks.js";
import { momentOf, store } from "../core/store.js";

/** @import { Point } from "../city/layout.js" */
/** @typedef {Point & {id: string, size: number, role: "centre" | "named" | "near"}} Pin */

// In rem: the least room worth a map, what is kept clear around its cities, and its largest scale.
const [LEAST, MARGIN, CLOSEST] = [2.9, { x: 3, y: 1.1 }, 0.075];
const SIZES = { centre: 1.9, named: 1.15, near: 0.6 };
const NAME = 0.8;
// Outwards first, and across a link only as the last resort.
const SIDES = [
  [1, 0],
  [0, 1],
  [0, -1],
  [-1, 0],
];

export function createBackdrop() {
  // Three times over, so that a link across the Pacific is as short as any other.
  const worlds = [-AROUND, 0, AROUND].map((x) =>
    svg("path", { d: LAND, transform: `translate(${x})` }),
  );
  const earth = svg("g", null, worlds);
  const land = svg("svg", { class: "stage-land", "aria-hidden": true }, earth);
  const cities = svg("svg", { "aria-hidden": true });
  const window = h("div", { class: "stage-map" }, cities);

  function draw() {
    const { state, box } = store;
    if (!state || !box) return;
    const [room, whole] = [window.getBoundingClientRect(), land.getBoundingClientRect()];
    redraw(cities, [state.game, momentOf(state), room, whole], () => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      const pins = hasMap(box) ? pinsFor(state, box, room.height >= 2 * LEAST * rem) : [];
      const hasRoom = Math.min(room.width, room.height) >= LEAST * rem;
      const frame = hasRoom ? room : whole;
      const { scale, x, y } = view(pins, frame, rem);
      const [left, top] = [x + frame.left - whole.left, y + frame.top - whole.top];
      earth.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
      const placed = pins.map((it) => ({
        ...it,
        x: x + it.x * scale,
        y: y + it.y * scale,
        size: it.size * clamp(scale * 22, 0.55 * rem, rem),
      }));
      return hasRoom && [links(box, placed), placed.map(shape).reverse(), names(placed, room, rem)];
    });
  }

  return { land, window, draw };
}

/** The most important first. @param {State} state @param {Box} box @param {boolean} isRoomy @returns {Pin[]} */
function pinsFor(state, box, isRoomy) {
  const [layout, { centre, others }] = [layOut(box.cities), spotlight(state)];
  const near = others.length === 0 && centre && isRoomy ? (box.cities[centre]?.links ?? []) : [];
  const from = layout.get(centre ?? "");
  return [...new Set([centre ?? "", ...others, ...near])].flatMap((id) => {
    const place = layout.get(id);
    const role = id === centre ? "centre" : others.includes(id) ? "named" : "near";
    const turns = from && place ? Math.round((from.x - place.x) / AROUND) : 0;
    return place ? { id, role, size: SIZES[role], x: place.x + turns * AROUND, y: place.y } : [];
  });
}

/** The scale and offset that bring every pin into a frame.
 * @param {Pin[]} pins @param {DOMRect} frame @param {number} rem */
function view(pins, { width, height }, rem) {
  const { left, right, top, bottom } =
    pins.length > 0 ? areaOf(pins, pins.length > 1 ? 1 : 25) : WORLD;
  const across = (width - 2 * MARGIN.x * rem) / (right - left);
  const down = (height - 2 * MARGIN.y * rem) / (bottom - top);
  const scale =
    pins.length > 0
      ? clamp(Math.min(across, down), 0.02, CLOSEST * rem)
      : Math.max(across, down) * 1.3;
  return {
    scale,
    x: (width - (left + right) * scale) / 2,
    y: (height - (top + bottom) * scale) / 2,
  };
}

/** @param {Box} box @param {Pin[]} pins */
function links(box, [first, ...rest]) {
  const linked = rest.filter(
    ({ id }) => first.role === "centre" && box.cities[first.id].links.includes(id),
  );
  return linked.map(({ x, y, role }) =>
    svg("path", {
      class: `pin-link ${role}`,
      d: `M${first.x} ${first.y}L${x} ${y}`,
      pathLength: 1,
    }),
  );
}

/** @param {Pin} pin */
function shape({ id, role, x, y, size }) {
  const colour = cityColour(id);
  return svg(
    "g",
    {
      class: `pin ${role} ${tint(colour)}`,
      "data-pin": id,
      transform: `translate(${x} ${y}) scale(${size / 20})`,
    },
    role === "centre" && svg("circle", { class: "pin-pulse", r: 17 }),
    svg("path", { d: shapePath(colour) }),
  );
}

/** Each name on the first side that is free, or left out. The centre's is the title.
 * @param {Pin[]} pins @param {DOMRect} room @param {number} rem */
function names(pins, room, rem) {
  const taken = pins.map(({ x, y, size }) => ({ x, y, width: size, height: size }));
  const middle = pins[0]?.role === "centre" ? pins[0].x : 0;
  return pins.flatMap(({ id, role, x, y, size }) => {
    const name = cityName(id);
    const height = NAME * rem * 1.1;
    const width = name.replace(/\p{Script=Han}/gu, "xx").length * NAME * rem * 0.66;
    const spot = SIDES.map(([across, down]) => ({
      x: x + (x < middle ? -across : across) * ((size + width) / 2 + 3),
      y: y + down * ((size + height) / 2 + 1),
      width,
      height,
    })).find(
      (it) =>
        Math.abs(2 * it.x - room.width) + width <= room.width &&
        Math.abs(2 * it.y - room.height) + height <= room.height &&
        taken.every(
          (other) =>
            2 * Math.abs(it.x - other.x) >= width + other.width ||
            2 * Math.abs(it.y - other.y) >= height + other.height,
        ),
    );
    if (!spot || role === "centre") return [];
    taken.push(spot);
    return svg("text", { class: `pin-name ${role}`, x: spot.x, y: spot.y }, name);
  });
}

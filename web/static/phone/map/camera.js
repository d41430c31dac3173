// Which part of the map is in view. It keeps its centre when its frame changes size.

import { clamp, WORLD } from "../city/layout.js";

/** @typedef {import("../city/layout.js").Point} Point */
/** @typedef {import("../city/layout.js").Area} Area */

// Names are 13 units high: at this scale they can be read, and below the next they are hidden.
const READABLE = 0.92;
export const NAMELESS = 0.5;
const CLOSEST = 2.6;
// A wide screen opens on the whole world if its names can still be made out.
const WHOLE_IS_READABLE = 0.7;
// A television is read from across a room, so everything is so much larger at this height.
const TELEVISION = {
  query: matchMedia("(min-width: 1600px) and (min-height: 900px)"),
  height: 450,
};

const enlargement = () => (TELEVISION.query.matches ? innerHeight / TELEVISION.height : 1);

export class Camera {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.centre = middle(WORLD);
    this.scale = READABLE;
    this.width = 0;
    this.height = 0;
  }

  get widest() {
    return Math.min(this.fitting(WORLD), this.closest);
  }

  get closest() {
    return CLOSEST * enlargement();
  }

  get canZoomIn() {
    return this.scale < this.closest;
  }

  get canZoomOut() {
    return this.scale > this.widest;
  }

  /** Where the map's origin is in the frame. */
  get offset() {
    return {
      x: this.width / 2 - this.centre.x * this.scale,
      y: this.height / 2 - this.centre.y * this.scale,
    };
  }

  /** @param {Point} point in the frame */
  toMap(point) {
    const { x, y } = this.offset;
    return { x: (point.x - x) / this.scale, y: (point.y - y) / this.scale };
  }

  /** @param {Area} area */
  fitting(area) {
    return Math.min(this.width / (area.right - area.left), this.height / (area.bottom - area.top));
  }

  /** @param {Area} area */
  sees(area) {
    const from = this.toMap({ x: 0, y: 0 });
    const to = this.toMap({ x: this.width, y: this.height });
    return from.x <= area.left && from.y <= area.top && to.x >= area.right && to.y >= area.bottom;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width, height });
    this.moveTo(this.centre, this.scale);
  }

  /** Drags the map by so many pixels. @param {number} x @param {number} y */
  pan(x, y) {
    this.moveTo({ x: this.centre.x - x / this.scale, y: this.centre.y - y / this.scale });
  }

  /** @param {number} factor @param {Point} [about] the point of the frame that stays still */
  zoom(factor, about) {
    const scale = clamp(this.scale * factor, this.widest, this.closest);
    const still = about ? this.toMap(about) : this.centre;
    const kept = this.scale / scale;
    const x = still.x + (this.centre.x - still.x) * kept;
    this.moveTo({ x, y: still.y + (this.centre.y - still.y) * kept }, scale);
  }

  showWorld() {
    this.moveTo(middle(WORLD), this.widest);
  }

  /** How much larger a name must be drawn to be read. */
  get magnify() {
    return Math.max((READABLE * enlargement()) / this.scale, 1);
  }

  /** Shows all of an area, with readable names if it can. @param {Area} area */
  show(area) {
    if (this.widest >= WHOLE_IS_READABLE * enlargement()) this.showWorld();
    else this.moveTo(middle(area), Math.min(this.fitting(area), READABLE * enlargement()));
  }

  /** @param {Point} centre */
  moveTo(centre, scale = this.scale) {
    this.scale = clamp(scale, this.widest, this.closest);
    this.centre = {
      x: within(centre.x, WORLD.left, WORLD.right, this.width / this.scale),
      y: within(centre.y, WORLD.top, WORLD.bottom, this.height / this.scale),
    };
    this.changed();
  }
}

/** @param {Area} area */
function middle({ left, top, right, bottom }) {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/**
 * Keeps the world in view, with slack to pull a city out from under the buttons.
 * @param {number} centre @param {number} low @param {number} high @param {number} seen
 */
function within(centre, low, high, seen) {
  const play = Math.max((high - low - seen) / 2 + 70, 0);
  return clamp(centre, (low + high) / 2 - play, (low + high) / 2 + play);
}

// Each disease has a shape as well as a colour.

import { h, svg } from "./dom.js";
import { store } from "./store.js";

/** @type {Record<string, string>} */
const SHAPES = {
  blue: "M0-9A9 9 0 1 0 0 9 9 9 0 0 0 0-9z",
  yellow: "M0-9.5 10 8H-10z",
  black: "M-8-8H8V8H-8z",
  red: "M0-10 10 0 0 10-10 0z",
};
const OTHER_SHAPE = "M-5-9H5L10 0 5 9H-5L-10 0z";

/**
 * An SVG path that fills -10 to 10 both ways.
 * @param {string | null | undefined} colour
 */
export const shapePath = (colour) => SHAPES[colour ?? ""] ?? OTHER_SHAPE;

/**
 * The class that sets `--tint` to this colour.
 * @param {string | null | undefined} colour
 */
export const tint = (colour) => `tint-${colour && colour in SHAPES ? colour : "other"}`;

/** @param {string} colour */
export const colourName = (colour) => store.box?.colours[colour] ?? colour;

/** @param {string} city */
export const cityName = (city) => store.box?.cities[city]?.name ?? city;

/** @param {string} city */
export const cityColour = (city) => store.box?.cities[city]?.colour ?? null;

/**
 * Silent to screen readers unless `spoken`: it mostly stands beside its word.
 * @param {string | null | undefined} colour
 * @param {{spoken?: boolean}} [options]
 */
export function colourMark(colour, { spoken = false } = {}) {
  const voice =
    spoken && colour ? { role: "img", "aria-label": colourName(colour) } : { "aria-hidden": true };
  const props = { class: `mark ${tint(colour)}`, viewBox: "-11 -11 22 22", ...voice };
  return svg("svg", props, svg("path", { d: shapePath(colour) }));
}

/** @param {string} city */
export function cityChip(city) {
  return h("span", { class: "chip" }, colourMark(cityColour(city)), cityName(city));
}

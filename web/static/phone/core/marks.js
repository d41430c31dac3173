// Each disease has a shape as well as a colour.

import { h, svg } from "./dom.js";
import { icon } from "./icons.js";
import { store } from "./store.js";
import { t } from "./words.js";

/** @type {Record<string, string>} */
const SHAPES = {
  blue: "M0-9A9 9 0 1 0 0 9 9 9 0 0 0 0-9z",
  yellow: "M0-9.5 10 8H-10z",
  black: "M-8-8H8V8H-8z",
  red: "M0-10 10 0 0 10-10 0z",
};
// For a box's own colours, in its order.
const OTHER_SHAPES = [
  "M-5-9H5L10 0 5 9H-5L-10 0z",
  "M0 9.5 10-8H-10z",
  "M-4-10H4V-4H10V4H4V10H-4V4H-10V-4H-4z",
  "M0-10 10-2 6 9H-6L-10-2z",
  "M-10 7V2A10 10 0 0 1 10 2V7z",
  "M-9-9H9L4 0 9 9H-9L-4 0z",
  "M-4-8H10L4 8H-10z",
  "M-10-5H10V5H-10z",
];
const NOT_A_CITY = "M2-10-8 2H-1L-2 10 8-2H1z";
const TINTS = [...Object.keys(SHAPES), "green", "orange"];

/**
 * An SVG path that fills -10 to 10 both ways.
 * @param {string | null | undefined} colour
 */
export function shapePath(colour) {
  if (!colour) return NOT_A_CITY;
  if (Object.hasOwn(SHAPES, colour)) return SHAPES[colour];
  const others = Object.keys(store.box?.colours ?? {}).filter((it) => !Object.hasOwn(SHAPES, it));
  return OTHER_SHAPES[Math.max(others.indexOf(colour), 0)];
}

/**
 * The class that sets `--tint` to this colour.
 * @param {string | null | undefined} colour
 */
export const tint = (colour) => `tint-${colour && TINTS.includes(colour) ? colour : "other"}`;

/** @param {string} colour */
export const colourName = (colour) => store.box?.colours[colour] ?? colour;

/** @param {string} city */
export const cityName = (city) => cardName(store.box, city);

/** @param {Box | null} box @param {string} card */
export const cardName = (box, card) =>
  (box?.cities[card] ?? box?.events[card] ?? box?.drawn_cards[card])?.name ??
  box?.other_cards[card] ??
  (card === "epidemic" ? t("Epidemic") : card);

/** Whatever an infection card can be. @param {Box} box */
export const everyCard = (box) => Object.keys({ ...box.cities, ...box.other_cards });

/** @param {readonly string[]} cards @param {string} card */
export const copiesIn = (cards, card) => cards.filter((it) => it === card).length;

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

/** For a player card. */
export function cardMark(card = "") {
  const colour = cityColour(card);
  if (colour) return colourMark(colour, { spoken: true });
  return icon(card === "epidemic" || store.box?.drawn_cards[card] ? "outbreak" : "event");
}

/** The infection cards that lie aside for an effect. @param {State} state */
export const heldCards = ({ held_cards: held }) =>
  Object.entries(held).map(([card, effect]) => ({ card, effect: cityName(effect) }));

/** Those that have left the game. @param {State} state */
export const goneCards = ({ infection, held_cards: held }) =>
  infection.removed.filter((card, at, all) => !(card in held) || all.indexOf(card) !== at);

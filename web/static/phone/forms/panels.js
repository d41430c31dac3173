// Pieces that pages of figures share.

import { h, redraw } from "../core/dom.js";
import { cityName } from "../core/marks.js";
import { store } from "../core/store.js";
import { language, percent, t } from "../core/words.js";

/** @import { Child } from "../core/dom.js" */

/**
 * Redraws a page whose figures arrive after the state. Until they do, the page stays as it was,
 * dimmed: collapsing it at every card would lose the reader's place.
 * @param {HTMLElement} body
 * @param {State} state
 * @param {() => Child} build
 * @param {{oddsSuffice?: boolean}} [options] The page keeps its shape without the slower look-ahead.
 */
export function redrawWithFigures(body, state, build, { oddsSuffice = false } = {}) {
  const { odds, lookAhead, online } = store;
  const waiting =
    online && state.settings.assistance !== "off" && !(odds && (lookAhead || oddsSuffice));
  body.setAttribute("aria-busy", String(waiting));
  if (waiting && body.hasChildNodes()) return;
  redraw(body, [state, Boolean(odds), Boolean(lookAhead), online], build);
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return h("div", { class: "card stack" }, h("h2", null, title), ...children);
}

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * Folded content that stays unfolded when its page is redrawn.
 * @param {string} key
 * @param {string} label
 * @param {Child} content
 */
export function fold(key, label, content) {
  const summary = h("summary", { "data-key": key }, label);
  const details = h("details", { class: "fold", open: unfolded.has(key) }, summary, content);
  details.addEventListener("toggle", () =>
    details.open ? unfolded.add(key) : unfolded.delete(key),
  );
  return details;
}

/** @param {string} text */
export const aside = (text) => h("p", { class: "muted aside" }, text);

/** @param {{label: string, value: string | number}[]} items */
export function figures(items) {
  const figure = (/** @type {typeof items[number]} */ { label, value }) =>
    h("div", null, h("dt", null, label), h("dd", null, value));
  return h("dl", { class: "deck-figures" }, items.map(figure));
}

/** @param {{label: Child, chance: number}[]} rows */
export function bars(rows) {
  const row = (/** @type {typeof rows[number]} */ { label, chance }) => {
    const fill = h("span");
    fill.style.width = `${chance * 100}%`;
    const track = h("span", { class: "chance-track" }, fill);
    return h("li", null, h("span", null, label), " ", track, h("b", null, percent(chance)));
  };
  return h("ul", { class: "chance-bars" }, rows.map(row));
}

/** @param {readonly string[]} cards */
export function byName(cards) {
  return [...cards].sort((a, b) => cityName(a).localeCompare(cityName(b), language));
}

export function figuresMissing() {
  return aside(store.online ? t("Working out the odds…") : t("The odds need the companion."));
}

// Naming cards: one tap on a likely one, or a few letters of any.

import { h, put } from "../core/dom.js";
import { cardName, colourMark, copiesIn } from "../core/marks.js";
import { catchUpSheets, openSheet, toastMovedOn, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { language, t, tn } from "../core/words.js";
import { footer } from "./fields.js";
import { search } from "./search.js";

/** @import { Sheet } from "../core/sheet.js" */

/**
 * @typedef {object} Choices
 * @property {Box} box
 * @property {string} [title] In place of the one that it opened with.
 * @property {string} [hint]
 * @property {string[]} [likely] Shown first. By default, all are.
 * @property {string[]} [allowed] By default, every city.
 * @property {(card: string) => number} [copies] How often a card can be chosen. By default, once.
 * @property {boolean} [gone] The game has moved on, and wants no such card any more.
 * @property {(state: State) => boolean} [stillAsked] Whether other players' plays left this as it was.
 */

/**
 * Resolves to the card, or null if the sheet was closed.
 * @param {string} title
 * @param {Choices | ((state?: State) => Choices)} choices A function is asked again on a refresh.
 * @returns {Promise<string | null>}
 */
export async function pickCard(title, choices) {
  /** @type {string | null} */
  let picked = null;
  const current = () =>
    typeof choices === "function" ? choices(store.state ?? undefined) : choices;
  await openSheet(title, (sheet) =>
    cardList(sheet, current, null, (city) => {
      if (store.state && current().stillAsked?.(store.state)) catchUpSheets();
      if (!upToDate()) return;
      picked = city;
      sheet.close();
    }),
  ).closed;
  return picked;
}

/**
 * Resolves to the cards in the order they were tapped, however the sheet was closed.
 * @param {string} title
 * @param {Choices & {chosen: string[], count?: number}} choices It closes by itself at `count`.
 */
export async function pickCards(title, choices) {
  const chosen = [...choices.chosen];
  await openSheet(title, (sheet) => {
    const done = h("button", { class: "button primary", onclick: sheet.close });
    const tally = () => put(done, tn("Done: {n} card", "Done: {n} cards", chosen.length));
    tally();
    const list = cardList(
      sheet,
      () => choices,
      chosen,
      (city) => {
        const room = chosen.length !== choices.count;
        if (room && copiesIn(chosen, city) < (choices.copies?.(city) || 1)) {
          if (chosen.push(city) === choices.count) sheet.close();
        } else chosen.splice(0, chosen.length, ...chosen.filter((it) => it !== city));
        tally();
      },
    );
    const doubled = choices.allowed?.some((card) => (choices.copies?.(card) ?? 1) > 1);
    const how = t("Tap a card once for each copy. One tap too many clears it.");
    return [doubled && h("p", { class: "note" }, how), ...list, footer(done)];
  }).closed;
  return [...chosen];
}

/**
 * By colour, then by name.
 * @param {Box} box
 * @param {string[]} cities
 */
export function inOrder(box, cities) {
  const colours = Object.keys(box.colours);
  /** @param {string} city */
  const place = (city) => colours.indexOf(box.cities[city]?.colour ?? "");
  /** @param {string} city */
  const name = (city) => cardName(box, city);
  return [...new Set(cities)].sort(
    (a, b) => place(a) - place(b) || name(a).localeCompare(name(b), language),
  );
}

/**
 * @param {Box} box
 * @param {string} city
 */
export function cityLabel(box, city) {
  const known = box.cities[city];
  return [colourMark(known?.colour), h("span", { class: "city-label" }, cardName(box, city))];
}

/**
 * @param {Sheet} sheet
 * @param {() => Choices} choices
 * @param {string[] | null} chosen
 * @param {(city: string) => void} tapped
 */
function cardList(sheet, choices, chosen, tapped) {
  const { box } = choices();
  /** @type {string[][]} */
  let [first, rest] = [[], []];
  const note = h("p", { class: "note" });
  const results = h("div", { class: "stack" });
  const input = h("input", {
    type: "search",
    "aria-label": t("Find a city"),
    placeholder: t("Type a few letters"),
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    oninput: show,
    // A short list stays low, under the thumb, until the keyboard needs that room.
    onfocus: () => sheet.element.classList.add("tall"),
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing || !input.value.trim()) return;
      // Or the key would go on to press the button that opened this sheet.
      event.preventDefault();
      results.querySelector("button")?.click();
    },
  });

  /** @param {string} city */
  function button(city) {
    const props = { class: "city-button", "data-city": city };
    const made = h("button", props, cityLabel(box, city));
    const mark = () => {
      if (!chosen) return;
      const copies = copiesIn(chosen, city);
      made.setAttribute("aria-pressed", String(copies > 0));
      if (copies > 1) made.dataset.copies = String(copies);
      else delete made.dataset.copies;
    };
    mark();
    made.addEventListener("click", () => {
      tapped(city);
      if (!chosen) return;
      mark();
      if (!input.value) return;
      input.value = "";
      show();
      input.focus();
    });
    return made;
  }

  function show() {
    /** @param {string[]} cities */
    const grid = (cities) =>
      cities.length > 0 && h("div", { class: "city-grid" }, cities.map(button));
    const [expected, others] = [search(box, first, input.value), search(box, rest, input.value)];
    const unexpected = t("Other cards");
    const more = input.value
      ? [h("h3", { class: "eyebrow" }, unexpected), grid(others)]
      : h("details", null, h("summary", null, unexpected), grid(others));
    const none = expected.length + others.length === 0;
    put(
      results,
      grid(expected),
      others.length > 0 && more,
      none && h("p", { class: "note" }, t("No city matches.")),
    );
  }

  sheet.refreshing(() => {
    const { title, hint = "", allowed = Object.keys(box.cities), likely = allowed } = choices();
    if (choices().gone) {
      sheet.close();
      return toastMovedOn();
    }
    const heading = sheet.element.querySelector("h2");
    if (heading && title) heading.textContent = sheet.element.ariaLabel = title;
    first = inOrder(box, likely);
    rest = inOrder(box, allowed).filter((city) => !first.includes(city));
    const moved = sheet.element.querySelector(".sheet-moved")?.textContent;
    [note.textContent, note.hidden] = [hint, !hint || Boolean(moved?.includes(hint))];
    return show();
  });
  return [note, input, results];
}

/** Events first, then by colour. @param {string[]} cards */
export const sorted = (cards) => (store.box ? inOrder(store.box, cards) : cards);

// Choosing among the plays that the box lists. Nothing here knows why they are legal.

import { h, redraw } from "../core/dom.js";
import { cityColour, cityName, colourMark } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { closeSheets, openSheet, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { list, t } from "../core/words.js";
import { footer, row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { cardMark, cardName, seatMark, seatName, sorted } from "./cards.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Play, State } from "../core/types.js" */

/** @param {...string} types */
export const legal = (...types) => (store.legal ?? []).filter(({ type }) => types.includes(type));

/**
 * @template Key
 * @param {Play[]} plays
 * @param {(play: Play) => Key} keyOf
 * @returns {[Key, Play[]][]}
 */
export function grouped(plays, keyOf) {
  const keys = [...new Set(plays.map(keyOf))];
  return keys.map((key) => [key, plays.filter((play) => keyOf(play) === key)]);
}

/**
 * A part of a sheet that follows the game.
 * @param {(update: () => void) => void} watch
 * @param {(state: State) => Child} build
 */
export function following(watch, build) {
  const element = h("div");
  watch(() => {
    const { state, full } = store;
    const facts = [state?.revision, state?.seats, store.legal?.length];
    redraw(element, facts, () => state && full && h("div", { class: "stack" }, build(state)));
  });
  return element;
}

/**
 * @param {string} title
 * @param {(state: State, close: () => void) => Child} build
 */
export function openPlays(title, build) {
  if (!mayPlay()) return;
  openSheet(title, ({ watch, close }) => following(watch, (state) => build(state, close)));
}

/**
 * Sends one of these plays, first asking about whatever they differ in.
 * @param {Play[]} plays
 */
export async function playOne(plays) {
  if (!upToDate()) return false;
  let left = plays;
  for (const narrow of [byPawn, byCity, byCard, byStation, byCards]) left = await narrow(left);
  const [play] = left;
  if (!play || !(await send(play))) return false;
  closeSheets();
  return true;
}

/**
 * @template Key
 * @param {string} title
 * @param {[Key, Play[]][]} groups
 * @param {(key: Key) => [Child, string]} label
 */
async function ask(title, groups, label) {
  if (groups.length < 2) return groups[0]?.[1] ?? [];
  /** @type {Play[]} */
  let chosen = [];
  await openSheet(title, ({ close }) => {
    const rows = groups.map(([key, plays]) =>
      row(...label(key), null, () => {
        if (!upToDate()) return;
        chosen = plays;
        close();
      }),
    );
    return h("div", null, rows);
  }).closed;
  return chosen;
}

/** @param {Play[]} plays */
const byPawn = (plays) =>
  ask(
    t("Whose pawn?"),
    grouped(plays, ({ pawn }) => pawn),
    (pawn) => [seatMark(pawn), seatName(pawn)],
  );

/** @param {Play[]} plays */
const byCard = (plays) =>
  ask(
    t("Which card do you spend?"),
    grouped(plays, ({ card }) => card),
    (card) => [cardMark(card), cardName(card)],
  );

/** @param {Play[]} plays */
const byStation = (plays) =>
  ask(
    t("Which station moves?"),
    grouped(plays, ({ relocate }) => relocate ?? ""),
    (city) => [colourMark(cityColour(city)), cityName(city)],
  );

/** @param {Play[]} plays */
async function byCity(plays) {
  const allowed = [...new Set(plays.flatMap(({ city }) => city ?? []))];
  if (allowed.length < 2 || !store.box) return plays;
  const picked = await pickCard(t("Which city?"), { box: store.box, allowed });
  return plays.filter(({ city }) => city === picked);
}

/** A cure's cards, from a hand that holds more than enough. @param {Play[]} plays */
async function byCards(plays) {
  if (plays.length < 2) return plays;
  const cards = sorted(plays.flatMap((play) => play.cards ?? []));
  const needed = plays[0]?.cards?.length ?? 0;
  const spent = new Set(plays[0]?.cards);
  const matching = () =>
    plays.filter((play) => spent.size === needed && play.cards?.every((card) => spent.has(card)));
  let agreed = false;
  await openSheet(t("Which cards do you spend?"), ({ close }) => {
    const note = h("p", { class: "note", role: "status" });
    const agree = () => {
      if (!upToDate()) return;
      agreed = true;
      close();
    };
    const done = h("button", { class: "button primary", onclick: agree }, t("Discover the cure"));
    const show = () => {
      done.disabled = matching().length === 0;
      note.textContent = done.disabled
        ? t("Choose {needed} cards. You have chosen {count}.", { needed, count: spent.size })
        : t("You keep {cards}.", {
            cards: list(cards.filter((it) => !spent.has(it)).map(cardName)),
          });
    };
    const buttons = cards.map((card) => {
      const props = { class: "city-button", "data-city": card, "aria-pressed": spent.has(card) };
      const button = h(
        "button",
        props,
        cardMark(card),
        h("span", { class: "city-label" }, cardName(card)),
      );
      button.addEventListener("click", () => {
        if (!spent.delete(card)) spent.add(card);
        button.setAttribute("aria-pressed", String(spent.has(card)));
        show();
      });
      return button;
    });
    show();
    return [h("div", { class: "city-grid" }, buttons), note, footer(done)];
  }).closed;
  return agreed ? matching() : [];
}

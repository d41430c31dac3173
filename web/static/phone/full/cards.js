// Player cards and seats, in words and as chips.

import { h } from "../core/dom.js";
import { cardMark, cityName } from "../core/marks.js";
import { store } from "../core/store.js";

/** @param {string} card */
export const cardChip = (card) =>
  h("span", { class: "chip player-card", "data-card": card }, cardMark(card), cityName(card));

/** @param {string[]} cards */
export const cardChips = (cards) => h("div", { class: "chips" }, cards.map(cardChip));

export const seatName = (seat = 0) => store.state?.narration.seats[seat] ?? "";

export const roleName = (seat = 0) =>
  store.box?.roles[store.state?.players[seat]?.role ?? ""] ?? "";

/** What a pawn is marked with: its player's initial, if all of those differ, or else its number. */
export function seatLetter(seat = 0) {
  const initials = (store.state?.players ?? []).map(({ name }) =>
    [...(name ?? "")][0]?.toUpperCase(),
  );
  const distinct = initials.every(Boolean) && new Set(initials).size === initials.length;
  return (distinct && initials[seat]) || String(seat + 1);
}

export function seatMark(seat = 0) {
  const active = seat === store.state?.active;
  return h(
    "i",
    { class: active ? "seat-mark active" : "seat-mark", "aria-hidden": true },
    seatLetter(seat),
  );
}

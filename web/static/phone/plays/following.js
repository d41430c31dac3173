// Sheets that follow the game while they are open.

import { h, redraw } from "../core/dom.js";
import { mayPlay, send } from "../core/play.js";
import { closeSheets, openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";

/** @import { Child } from "../core/dom.js" */
/**
 * @param {(update: () => void) => void} watch
 * @param {(state: State) => Child} build
 */
export function following(watch, build) {
  const element = h("div");
  watch(() => {
    const { state, corrections } = store;
    const facts = [state?.revision, state?.seats, Boolean(corrections)];
    redraw(element, facts, () => state && h("div", { class: "stack" }, build(state)));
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

/** Sends a correction, and says what it did. @param {Command | Command[]} commands */
export async function correct(commands) {
  const played = await send(commands);
  if (played) {
    closeSheets();
    toast(store.state?.narration.latest ?? "");
  }
  return played;
}

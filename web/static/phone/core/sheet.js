// Sheets that rise over the page, and short messages. A sheet plays on the game as it was when
// it opened. If that has moved on, the sheet says so and refreshes, and can then be sent.

import { catchBack, closeOnBack } from "./back.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { store, subscribe } from "./store.js";
import { unsettle } from "./taps.js";
import { t } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Sheet
 * @property {HTMLDialogElement} element
 * @property {() => void} close
 * @property {Promise<void>} closed
 * @property {(update: () => void) => void} watch Calls now, and on each store change while open.
 * @property {(update: () => void) => void} refreshing Calls now, and on saying that the game moved on.
 */

const TOAST_MS = 6000;
const toasts = h("div", { class: "toasts", role: "status" });
let toastTimer = 0;
/** @type {WeakMap<Element, {revision: number | undefined, game: number | undefined}>} */
const openedAt = new WeakMap();
document.body.append(toasts);

/**
 * @param {string} title
 * @param {(sheet: Sheet) => Child} build Returns the sheet's content.
 * @returns {Sheet}
 */
export function openSheet(title, build) {
  const element = h("dialog", { class: "sheet", "aria-label": title });
  const close = () => {
    element.close();
    unsettle();
  };
  /** @type {Promise<void>} */
  const closed = new Promise((done) => element.addEventListener("close", () => done()));
  /** @type {Sheet} */
  const sheet = {
    element,
    close,
    closed,
    watch(update) {
      update();
      closed.then(subscribe(update));
    },
    refreshing(update) {
      update();
      element.addEventListener("refresh", update);
    },
  };
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  const shut = { class: "icon-button", "aria-label": t("Close"), onclick: close };
  element.append(
    h("div", { class: "sheet-head" }, heading, h("button", shut, icon("close"))),
    h("div", { class: "sheet-body" }, build(sheet)),
  );
  // Not a click: a drag that ends outside the sheet must not close it.
  let pressedOutside = false;
  element.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === element;
  });
  element.addEventListener(
    "click",
    (event) => pressedOutside && event.target === element && close(),
  );
  closed.then(() => {
    element.remove();
    raiseToasts();
  });
  document.body.append(element);
  element.showModal();
  catchBack();
  catchUp(element);
  unsettle();
  raiseToasts();
  return sheet;
}

/** The revision that a tap now is about: the top sheet's, or else the one shown. */
export function actedOn() {
  const top = openSheets().at(-1);
  return top ? openedAt.get(top)?.revision : store.state?.revision;
}

/** For a sheet that closes before its play is sent. If false, the player has been told. */
export function upToDate() {
  if (actedOn() !== store.state?.revision) return !sayMovedOn();
  catchUpSheets();
  return true;
}

/** From here on, the open sheets are about the game as it is shown. */
export function catchUpSheets() {
  openSheets().forEach(catchUp);
}

/** False if there is no sheet to say it in. */
export function sayMovedOn() {
  const top = openSheets().at(-1);
  if (!top) return false;
  const { game, change, narration } = store.state ?? {};
  const what =
    game !== openedAt.get(top)?.game
      ? t("Another game is in play.")
      : change?.kind === "undo"
        ? t("A play was taken back.")
        : narration?.latest && t("Last: {play}", { play: narration.latest });
  top.querySelector(".sheet-moved")?.remove();
  const told = t("The game moved on, so nothing was sent. Check, and tap again.");
  const notice = h("p", { class: "sheet-moved", role: "alert" }, told, " ", what);
  top.querySelector(".sheet-head")?.after(notice);
  catchUpSheets();
  unsettle();
  top.dispatchEvent(new Event("refresh"));
  return true;
}

/** @param {Element} sheet */
function catchUp(sheet) {
  openedAt.set(sheet, { revision: store.state?.revision, game: store.state?.game });
}

const openSheets = () => [...document.querySelectorAll("dialog")].filter((it) => it.open);
closeOnBack(openSheets);

/**
 * Resolves to whether the player agreed.
 * @param {string} title
 * @param {Child} body
 * @param {string} action The agreeing button's label.
 * @param {{danger?: boolean, plays?: boolean}} [options] One that `plays` changes the game.
 */
export async function confirm(title, body, action, { danger = false, plays = false } = {}) {
  let agreed = false;
  await openSheet(title, ({ close }) => {
    const agree = () => {
      if (plays && !upToDate()) return;
      agreed = true;
      close();
    };
    return [
      typeof body === "string" ? h("p", null, body) : h("div", null, body),
      h(
        "div",
        { class: "button-row" },
        h("button", { class: "button", onclick: close }, t("Cancel")),
        h("button", { class: danger ? "button danger" : "button primary", onclick: agree }, action),
      ),
    ];
  }).closed;
  return agreed;
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
  unsettle();
}

export const toastMovedOn = () =>
  toast(t("The game moved on before your tap, so it was not played. Look again."));

/** @param {string} text */
export function toast(text) {
  toasts.replaceChildren(h("p", { class: "toast" }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.replaceChildren(), TOAST_MS);
}

// Whatever is outside the top sheet is dimmed, and hidden from screen readers.
function raiseToasts() {
  (openSheets().at(-1) ?? document.body).append(toasts);
}

// Sheets that rise over the page, and short messages. Other players' changes never close a sheet.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { subscribe } from "./store.js";
import { t } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Sheet
 * @property {HTMLDialogElement} element
 * @property {() => void} close
 * @property {Promise<void>} closed
 * @property {(update: () => void) => void} watch Calls now, and on each store change while open.
 */

const TOAST_MS = 6000;
const toasts = h("div", { class: "toasts", role: "status" });
let toastTimer = 0;
document.body.append(toasts);

/**
 * @param {string} title
 * @param {(sheet: Sheet) => Child} build Returns the sheet's content.
 * @returns {Sheet}
 */
export function openSheet(title, build) {
  const element = h("dialog", { class: "sheet", "aria-label": title });
  const close = () => element.close();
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
  raiseToasts();
  return sheet;
}

/**
 * Resolves to whether the player agreed.
 * @param {string} title
 * @param {Child} body
 * @param {string} action The agreeing button's label.
 * @param {{danger?: boolean}} [options]
 */
export async function confirm(title, body, action, { danger = false } = {}) {
  let agreed = false;
  await openSheet(title, ({ close }) => {
    const agree = () => {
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
}

/** @param {string} text */
export function toast(text) {
  toasts.replaceChildren(h("p", { class: "toast" }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.replaceChildren(), TOAST_MS);
}

// Whatever is outside the top sheet is dimmed, and hidden from screen readers.
function raiseToasts() {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(toasts);
}

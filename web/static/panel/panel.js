// The panel in a browser: its live frame, and keys to click or type.

import { build } from "../phone/core/api.js";
import { follow } from "../phone/core/stream.js";

const frame = /** @type {HTMLImageElement} */ (document.getElementById("frame"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
/** @type {Record<string, string>} */
const KEYS = {
  d: "draw",
  " ": "draw",
  e: "epidemic",
  o: "outbreak",
  enter: "outbreak",
  u: "undo",
  backspace: "undo",
  m: "menu",
  arrowup: "up",
  arrowdown: "down",
};

// Presses go one at a time, so that they arrive in order.
let presses = Promise.resolve();

/** @param {string} png In base64. */
function show(png) {
  frame.src = `data:image/png;base64,${png}`;
  if (problem.textContent === problem.dataset.offline) problem.textContent = "";
}

async function poll() {
  const response = await request("/api/panel/screen.png");
  const png = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (png) show(btoa(String.fromCharCode(...new Uint8Array(png))));
  return Boolean(png);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  try {
    const response = await fetch(path, options);
    // After a change of code, the page itself asks for the new one.
    if (response.status === 401 || response.headers.get("X-Build") !== build) location.reload();
    problem.textContent = response.ok ? "" : (await response.json()).error.message;
    return response;
  } catch {
    problem.textContent = problem.dataset.offline ?? "";
    return null;
  }
}

/** @param {string} key */
function press(key) {
  const headers = { "Content-Type": "application/json", "X-Build": build };
  const body = JSON.stringify({ key });
  presses = presses.then(async () => {
    await request("/api/panel/keys", { method: "POST", headers, body });
  });
}

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", (event) => {
    press(button.dataset.key ?? "");
    // After a mouse click, Space must mean Draw rather than "this button again".
    if (event.detail > 0) button.blur();
  });
}

document.addEventListener("keydown", (event) => {
  const key = KEYS[event.key.toLowerCase()];
  const activates = [" ", "Enter"].includes(event.key) && event.target !== document.body;
  if (!key || activates || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat || key === "up" || key === "down") press(key);
});

follow("/api/panel/stream?ping", { listen: () => ({ frame: show }), poll });

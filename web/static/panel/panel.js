// The panel in a browser: its live frame, and keys that behave as the real ones do.

import { build } from "../phone/core/api.js";
import { follow } from "../phone/core/stream.js";

const frame = /** @type {HTMLImageElement} */ (document.getElementById("frame"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
const HOLD_MS = Number(frame.dataset.hold) * 1000;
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

/** @typedef {{lines: string[], language: string, moment: number, guards: Record<string, number>}} Screen */

/** @type {Screen | null} */
let screen = null;
let changedAt = -Infinity;
// Presses go one at a time, so that they arrive in order.
let presses = Promise.resolve();
/** Outbreak, while it is down and may yet turn out short or held.
 * @type {{at: number, timer: number} | null} */
let held = null;

/** @param {string} png In base64. */
function show(png) {
  frame.src = `data:image/png;base64,${png}`;
}

/** The last frame must not pass for a live one. @param {boolean} silent */
function doubt(silent) {
  frame.classList.toggle("stale", silent);
  if (silent) problem.textContent = problem.dataset.offline ?? "";
  else if (problem.textContent === problem.dataset.offline) problem.textContent = "";
}

/** @param {Screen} now */
function describe(now) {
  if (screen && now.moment !== screen.moment) changedAt = performance.now();
  if (now.language !== document.documentElement.lang) location.reload();
  screen = now;
  frame.alt = now.lines.join("\n");
}

async function poll() {
  const response = await request("/api/panel/screen.png");
  const png = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (!png) return false;
  show(btoa(String.fromCharCode(...new Uint8Array(png))));
  await describeFrom(await request("/api/panel/screen"));
  return true;
}

/** @param {Response | null} response */
async function describeFrom(response) {
  const reply = response?.ok && (await response.json().catch(() => null));
  if (reply) describe(reply);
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
    doubt(true);
    return null;
  }
}

/**
 * @param {string} key
 * @param {number} [at] When it went down.
 */
function press(key, at = performance.now()) {
  const headers = { "Content-Type": "application/json", "X-Build": build };
  const body = JSON.stringify({ key });
  presses = presses.then(async () => {
    // Decided in its turn, once it is known what the press before it changed.
    const guard = (screen?.guards[key] ?? 0) * 1000;
    if (guard > 0 && at < changedAt + guard) return;
    await describeFrom(await request("/api/panel/keys", { method: "POST", headers, body }));
  });
}

function pushOutbreak() {
  if (held) return;
  const timer = setTimeout(() => {
    held = null;
    press("menu");
  }, HOLD_MS);
  held = { at: performance.now(), timer };
}

function releaseOutbreak(counts = true) {
  if (!held) return;
  clearTimeout(held.timer);
  if (counts) press("outbreak", held.at);
  held = null;
}

for (const button of document.querySelectorAll("button")) {
  const key = button.dataset.key ?? "";
  button.addEventListener("click", (event) => {
    // A pointer's Outbreak has been dealt with on its release.
    if (key !== "outbreak" || event.detail === 0) press(key);
    // After a mouse click, Space must mean Draw rather than "this button again".
    if (event.detail > 0) button.blur();
  });
  if (key !== "outbreak") continue;
  button.addEventListener("pointerdown", (event) => event.button === 0 && pushOutbreak());
  button.addEventListener("pointerup", () => releaseOutbreak());
  button.addEventListener("pointerleave", () => releaseOutbreak(false));
  button.addEventListener("pointercancel", () => releaseOutbreak(false));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

document.addEventListener("keydown", (event) => {
  const key = KEYS[event.key.toLowerCase()];
  const activates = [" ", "Enter"].includes(event.key) && event.target !== document.body;
  if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
  if (activates && !event.repeat) return;
  event.preventDefault();
  if (event.repeat && key !== "up" && key !== "down") return;
  if (key === "outbreak") pushOutbreak();
  else press(key);
});
document.addEventListener("keyup", (event) => {
  if (KEYS[event.key.toLowerCase()] === "outbreak") releaseOutbreak();
});
addEventListener("blur", () => releaseOutbreak(false));

follow("/api/panel/stream?ping", {
  listen: () => ({ frame: show, screen: (data) => describe(JSON.parse(data)) }),
  poll,
  doubt,
});

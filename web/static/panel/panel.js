// The panel in a browser: its live frame, and keys to click or type.

const frame = /** @type {HTMLImageElement} */ (document.getElementById("frame"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
const POLL_MS = 1000;
const SILENCE_MS = 25_000;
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

/** @type {EventSource | null} */
let stream = null;
let timer = 0;
// Presses go one at a time, so that they arrive in order.
let presses = Promise.resolve();

function disconnect() {
  stream?.close();
  stream = null;
  clearTimeout(timer);
}

/** @param {number} delay */
function connectAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

function connect() {
  disconnect();
  if (document.hidden) return;
  stream = new EventSource("/api/panel/stream?ping");
  connectAfter(SILENCE_MS);
  stream.addEventListener("ping", () => connectAfter(SILENCE_MS));
  stream.addEventListener("frame", (event) => {
    frame.src = `data:image/png;base64,${event.data}`;
    if (problem.textContent === problem.dataset.offline) problem.textContent = "";
    connectAfter(SILENCE_MS);
  });
  stream.addEventListener("error", () => {
    disconnect();
    poll();
    connectAfter(POLL_MS);
  });
}

// Stands in while no stream can be had.
async function poll() {
  const response = await request("/api/panel/screen.png");
  if (!response?.ok) return;
  const bytes = new Uint8Array(await response.arrayBuffer());
  frame.src = `data:image/png;base64,${btoa(String.fromCharCode(...bytes))}`;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  try {
    const response = await fetch(path, options);
    // The code has changed: the page itself asks for the new one.
    if (response.status === 401) location.reload();
    problem.textContent = response.ok ? "" : (await response.json()).error.message;
    return response;
  } catch {
    problem.textContent = problem.dataset.offline ?? "";
    return null;
  }
}

/** @param {string} key */
function press(key) {
  const headers = { "Content-Type": "application/json" };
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
document.addEventListener("visibilitychange", connect);
window.addEventListener("pageshow", connect);
window.addEventListener("pagehide", disconnect);

export {};

// One tap, one play: a finger is ignored for a moment after what lies under it has changed.

const SETTLE_MS = 400;
// How far the second half of a double tap can land from the first.
const FINGER_PX = 48;

/** @typedef {{x: number, y: number} | "keyboard" | null} Finger */

/** @type {Finger} */
let finger = null;
let changed = { at: -Infinity, under: /** @type {Finger} */ (null) };

/** Call when buttons have appeared, gone or come to mean something else. */
export function unsettle() {
  changed = { at: performance.now(), under: finger };
}

/** @param {Finger} one @param {Finger} other */
function isSame(one, other) {
  if (!one || !other || one === "keyboard" || other === "keyboard") return one === other;
  return Math.hypot(one.x - other.x, one.y - other.y) <= FINGER_PX;
}

addEventListener(
  "click",
  (event) => {
    // A script's own click has no finger.
    if (!event.isTrusted) return;
    finger = event.detail === 0 ? "keyboard" : { x: event.clientX, y: event.clientY };
    if (performance.now() - changed.at >= SETTLE_MS || !isSame(finger, changed.under)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

// A held Enter would press its button again and again.
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  {
    capture: true,
  },
);
addEventListener("hashchange", unsettle);

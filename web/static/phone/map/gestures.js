// Fingers, mouse and keys on the map.

import { distance } from "../city/layout.js";

/** @typedef {import("../city/layout.js").Point} Point */

// A finger that moves less than this, in pixels, is tapping.
const TAP_SLOP = 8;
const KEY_PAN = 80;
export const ZOOM_STEP = 1.5;

/** @type {Record<string, Point | undefined>} */
export const HEADINGS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {HTMLElement} frame
 * @param {import("./camera.js").Camera} camera
 * @param {{moved(): void, tapped(point: Point, target: Element): void}} on
 */
export function listenForGestures(frame, camera, on) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let dragged = false;

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const { left, top } = frame.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pointOf(event));
    dragged = fingers.size > 1;
  });

  frame.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), pointOf(event)];
    if (!from || (!dragged && distance(from, to) < TAP_SLOP)) return;
    dragged = true;
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, to);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 0.5 : 1;
    camera.pan((to.x - from.x) * share, (to.y - from.y) * share);
    if (other) {
      const between = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom(distance(to, other) / Math.max(distance(from, other), 1), between);
    }
    on.moved();
  });

  for (const lifted of /** @type {const} */ (["pointerup", "pointercancel"])) {
    window.addEventListener(lifted, (event) => {
      fingers.delete(event.pointerId);
      // After the click that may end this drag: a screen reader's comes with no pointer.
      setTimeout(() => {
        if (fingers.size === 0) dragged = false;
      });
    });
  }

  frame.addEventListener("click", (event) => {
    if (!dragged && event.target instanceof Element) on.tapped(pointOf(event), event.target);
  });

  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
      // A trackpad's pinch arrives as small wheel steps with Ctrl held.
      const speed = event.ctrlKey ? 0.01 : 0.002;
      camera.pan(-event.deltaX * pixels, 0);
      camera.zoom(Math.exp(-event.deltaY * pixels * speed), pointOf(event));
      on.moved();
    },
    { passive: false },
  );

  frame.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const heading = HEADINGS[event.key];
    if (heading) camera.pan(-heading.x * KEY_PAN, -heading.y * KEY_PAN);
    else if (event.key === "+" || event.key === "=") camera.zoom(ZOOM_STEP);
    else if (event.key === "-") camera.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") camera.showWorld();
    else return;
    event.preventDefault();
    on.moved();
  });
}

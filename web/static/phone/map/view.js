// The Map view: the board in a frame that pans and zooms, with its buttons and legend.

import { showsRisk } from "../city/counts.js";
import { areaOf, nearest, WORLD } from "../city/layout.js";
import { hasMap } from "../city/places.js";
import { openCity } from "../city/sheet.js";
import { get } from "../core/api.js";
import { h, svg } from "../core/dom.js";
import { store, want } from "../core/store.js";
import { t } from "../core/words.js";
import { createBoard } from "./board.js";
import { Camera, NAMELESS } from "./camera.js";
import { listenForGestures, ZOOM_STEP } from "./gestures.js";
import { legend } from "./legend.js";
import { drawList } from "./list.js";
import { action, sceneOf } from "./scene.js";

// A tap this many pixels from every city is a tap on the sea.
const REACH = 64;
// Map units kept in view around a city.
const SURROUNDS = 70;
const ICONS = {
  in: "M5 12h14M12 5v14",
  out: "M5 12h14",
  world: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  legend: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8h.01",
  action: "M12 2v4M12 18v4M2 12h4M18 12h4M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 12h.01",
};

/** @param {string} label @param {string} icon @param {() => void} act */
function control(label, icon, act) {
  const picture = svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: icon }),
  );
  const button = h("button", { class: "icon-button", "aria-label": label, title: label }, picture);
  button.addEventListener("click", act);
  return button;
}

/** A step's cities lie far apart, and their names grow as the map shrinks.
 * @param {import("./scene.js").Scene} scene */
const marginFor = ({ spot }) => SURROUNDS * (spot.kind === "step" ? 2 : 1);

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {ReturnType<typeof createBoard> | null} */
  let board = null;
  /** @type {import("./scene.js").Scene | null} */
  let scene = null;
  // The map follows the cards until the player moves it; then it stays where they put it.
  let following = true;
  let askedForEmpty = false;

  const canvas = svg("svg", { class: "map-canvas" });
  const label = t("World map. Arrow keys move it; plus and minus zoom.");
  const frame = h(
    "div",
    { class: "map-frame", tabindex: 0, role: "group", "aria-label": label },
    canvas,
  );
  const key = h("ul", { class: "map-legend", "aria-label": t("Legend") });
  const camera = new Camera(place);

  const byHand = (/** @type {() => void} */ move) => () => {
    following = false;
    move();
  };
  const zoomIn = control(
    t("Zoom in"),
    ICONS.in,
    byHand(() => camera.zoom(ZOOM_STEP)),
  );
  const zoomOut = control(
    t("Zoom out"),
    ICONS.out,
    byHand(() => camera.zoom(1 / ZOOM_STEP)),
  );
  const world = control(
    t("Whole world"),
    ICONS.world,
    byHand(() => camera.showWorld()),
  );
  const follow = control(t("Follow the cards"), ICONS.action, () => {
    following = true;
    showAction();
  });
  const explain = control(t("Legend"), ICONS.legend, () => showLegend(Boolean(key.hidden)));
  const showLegend = (/** @type {boolean} */ shown) => {
    key.hidden = !shown;
    explain.setAttribute("aria-expanded", String(shown));
  };
  showLegend(matchMedia("(min-width: 740px) and (min-height: 700px)").matches);
  const controls = h("div", { class: "map-controls" }, explain, zoomOut, zoomIn, world, follow);
  const map = h("div", { class: "map" }, h("div", { class: "map-stage" }, frame, controls), key);
  const list = h("div", { class: "card stack map-list", hidden: true });
  root.replaceChildren(map, list);

  function place() {
    const { x, y } = camera.offset;
    board?.element.setAttribute("transform", `translate(${x} ${y}) scale(${camera.scale})`);
    canvas.style.setProperty("--magnify", String(camera.magnify));
    canvas.classList.toggle("distant", camera.scale < NAMELESS);
    zoomIn.setAttribute("aria-disabled", String(!camera.canZoomIn));
    zoomOut.setAttribute("aria-disabled", String(!camera.canZoomOut));
    follow.classList.toggle("on", following);
  }

  function showAction() {
    if (!camera.width) return;
    if (!scene) return camera.showWorld();
    const places = action(scene);
    camera.show(places.length > 0 ? areaOf(places, marginFor(scene)) : WORLD);
  }

  /** @param {import("../city/layout.js").Point} city */
  function reached(city) {
    if (!camera.sees(areaOf([city], SURROUNDS))) byHand(() => camera.moveTo(city))();
  }

  listenForGestures(frame, camera, {
    moved: byHand(place),
    tapped(point, target) {
      if (!board) return;
      const far = board.layout.get(target.closest("[data-far]")?.getAttribute("data-far") ?? "");
      if (far) return byHand(() => camera.moveTo(far))();
      const id =
        target.getAttribute("data-city") ??
        target.closest("[data-name]")?.getAttribute("data-name") ??
        nearest(board.layout, camera.toMap(point), REACH / camera.scale);
      if (id && scene) openCity(id);
    },
  });

  new ResizeObserver(() => {
    if (!frame.clientWidth || !frame.clientHeight) return;
    camera.resize(frame.clientWidth, frame.clientHeight);
    if (following) showAction();
  }).observe(frame);

  /** Before the first game, the usual board with nothing on it. */
  async function drawEmpty() {
    if (askedForEmpty || !store.online) return;
    askedForEmpty = true;
    const box = await get("/api/boxes/second-edition").catch(() => null);
    askedForEmpty = box !== null;
    if (!box || store.state) return;
    board = createBoard(box, { open() {}, reached });
    scene = null;
    board.drawEmpty();
    canvas.replaceChildren(board.element);
    showAction();
  }

  return {
    update() {
      const { state, box, odds } = store;
      if (!state || !box) return void drawEmpty();
      askedForEmpty = false;
      const isFirst = scene === null;
      want("odds");
      if (showsRisk(state)) want("risk");
      list.hidden = hasMap(box);
      map.hidden = !list.hidden;
      if (map.hidden) return drawList(list, state, box);
      if (board?.box !== box) {
        board = createBoard(box, { open: openCity, reached });
        canvas.replaceChildren(board.element);
        place();
      }
      scene = sceneOf(state, box, board.layout, odds);
      board.draw(scene);
      key.replaceChildren(...legend(scene));
      const isInView =
        !isFirst && camera.magnify === 1 && camera.sees(areaOf(action(scene), SURROUNDS));
      if (following && !isInView) showAction();
    },
  };
}

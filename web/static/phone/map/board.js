// The map's SVG: a stack of layers, and on top a button for each city.

import { layOut, nextTowards } from "../city/layout.js";
import { svg } from "../core/dom.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { HEADINGS } from "./gestures.js";
import { land, links, signposts } from "./ground.js";
import { bare, chain, cubes, names, rings, shading, tags } from "./pieces.js";
import { spoken } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * @param {Box} box
 * @param {{open(id: string): void, reached(place: import("../city/layout.js").Point): void}} on
 */
export function createBoard(box, on) {
  const layout = layOut(box.cities);
  /** @type {((scene: Scene) => void)[]} */
  const redraws = [];
  /** @param {Element[]} parts */
  const fixed = (parts) => svg("g", { "aria-hidden": "true" }, ...parts);
  /** @param {(scene: Scene) => Element[]} draw */
  const live = (draw) => {
    const layer = fixed([]);
    redraws.push((scene) => layer.replaceChildren(...draw(scene)));
    return layer;
  };

  const buttons = new Map([...layout].map(([id, place]) => [id, cityButton(id, place)]));
  // One stop for Tab among all the cities; the arrow keys move it.
  let stop = [...buttons.values()][0];
  stop?.setAttribute("tabindex", "0");

  /** @param {string} id @param {import("../city/layout.js").Point} place */
  function cityButton(id, place) {
    const where = { cx: place.x, cy: place.y, r: 26 };
    const button = svg("circle", {
      class: "map-city",
      role: "button",
      tabindex: -1,
      "data-city": id,
      ...where,
    });
    button.addEventListener("focus", () => {
      stop?.setAttribute("tabindex", "-1");
      stop = button;
      button.setAttribute("tabindex", "0");
    });
    button.addEventListener("keyup", (event) => {
      if (event.key === "Tab") on.reached(place);
    });
    button.addEventListener("keydown", (event) => {
      const heading = HEADINGS[event.key];
      if (heading) focus(nextTowards(layout, place, heading) ?? id);
      else if (event.key === "Enter" || event.key === " ") on.open(id);
      else return;
      event.preventDefault();
    });
    return button;
  }

  /** @param {string} id */
  function focus(id) {
    const place = layout.get(id);
    if (place) on.reached(place);
    buttons.get(id)?.focus({ preventScroll: true });
  }

  const element = svg(
    "g",
    { class: "map-world" },
    fixed(land()),
    live(shading),
    fixed(links(box, layout)),
    live(chain),
    live((scene) => store.full?.destinations(scene) ?? []),
    live(rings),
    live(cubes),
    fixed(signposts(box, layout)),
    live(names),
    live((scene) => store.full?.pieces(scene) ?? []),
    live(tags),
    svg("g", { role: "group", "aria-label": t("Cities") }, ...buttons.values()),
  );

  return {
    box,
    layout,
    element,
    drawEmpty() {
      element.lastChild?.replaceWith(fixed(bare(box, layout)));
    },
    /** @param {Scene} scene */
    draw(scene) {
      for (const redraw of redraws) redraw(scene);
      for (const [id, button] of buttons) button.setAttribute("aria-label", spoken(scene, id));
    },
  };
}

// What the map's marks mean.

import { badge } from "../city/counts.js";
import { h, svg } from "../core/dom.js";
import { store, tracksCubes } from "../core/store.js";
import { t } from "../core/words.js";
import { tag } from "./pieces.js";
import { shadedBy } from "./scene.js";

/** @param {string} words @param {Element} mark */
function entry(words, mark) {
  return h("li", {}, svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" }, mark), words);
}

/** @param {import("./scene.js").Scene} scene */
export function legend({ state, box }) {
  const colour = Object.keys(box.colours)[0] ?? "";
  const cubes = tracksCubes(state);
  const shaded = shadedBy(state);
  const ring = (/** @type {string} */ kind) => svg("circle", { class: `map-ring ${kind}`, r: 14 });
  const entries = [
    ...(store.full?.mapKey().map(([words, mark]) => entry(words, mark)) ?? [
      cubes && entry(t("Known count"), badge({ colour, cubes: 2, exact: true })),
    ]),
    !box.marker_name && entry(t("Cubes to add"), tag("+1")),
    entry(t("Latest card"), ring("current")),
    cubes && entry(t("Broke out"), ring("broke")),
  ];
  if (shaded) {
    const words = shaded === "drawn" ? t("Chance of its card") : t("Outbreak risk");
    entries.push(
      entry(words, svg("circle", { class: `map-risk ${shaded}`, r: 17, opacity: 0.35 })),
    );
  }
  return entries.filter((it) => it !== false);
}

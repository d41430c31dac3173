// What the map has to show of a state.

import { countsIn, countText, exactRisk, showsRisk } from "../city/counts.js";
import { AROUND } from "../city/layout.js";
import { spotlight } from "../city/spotlight.js";
import { store, tracksCubes } from "../core/store.js";
import { list, t } from "../core/words.js";

/** @typedef {import("../city/layout.js").Layout} Layout */
/** @typedef {ReturnType<typeof sceneOf>} Scene */

/** @param {State} state @param {Box} box @param {Layout} layout @param {Odds | null} odds */
export function sceneOf(state, box, layout, odds) {
  /** @type {Map<string, number>} */
  const placing = new Map();
  const { beats, showing } = state.narration;
  const broken = new Set(state.card?.outbreaks);
  for (const { do: what, city } of beats.slice(showing.at, showing.until))
    if (what === "outbreak" && city) broken.add(city);
  const toDo = showing.instructions.filter((it, at) => !it.repeated || at === showing.focus);
  for (const { city, cubes } of toDo.flatMap((it) => [it, ...it.listed]))
    if (city && cubes) placing.set(city, (placing.get(city) ?? 0) + cubes);
  const spot = spotlight(state);
  return {
    state,
    box,
    layout,
    placing,
    spot,
    current: spot.centre ?? (spot.kind === "step" ? null : (state.card?.city ?? null)),
    outbreaks: [...broken],
    risk: riskOf(state, odds),
  };
}

/** Which chance shades the map, if there is any to show. @param {State} state */
export function shadedBy(state) {
  const { settings, outcome } = state;
  if (outcome || settings.assistance === "off" || store.odds?.shown.why_no_cards) return null;
  return exactRisk(state) ? "outbreak" : "drawn";
}

/** @param {State} state @param {Odds | null} odds */
function riskOf(state, odds) {
  const kind = shadedBy(state);
  const figures = exactRisk(state) ?? odds;
  if (!kind || !figures || (showsRisk(state) && !store.risk)) return null;
  const chances = Object.entries(figures.cities).map(([id, city]) => [id, city[kind]]);
  return { kind, chances: /** @type {Record<string, number>} */ (Object.fromEntries(chances)) };
}

/** The cities where something is happening, the most pressing first. @param {Scene} scene */
export function action({ current, spot, outbreaks, layout, state, box }) {
  const pawn = spot.centre || spot.kind === "step" ? null : state.players[state.active]?.city;
  const ids = pawn
    ? [pawn, ...(box.cities[pawn]?.links ?? [])]
    : [
        current,
        ...(spot.kind === "turn" ? [] : spot.others),
        ...(spot.kind === "step" ? [] : outbreaks),
      ];
  const places = ids.flatMap((id) => (id && layout.get(id)) || []);
  // A neighbour across the Pacific has its signpost.
  return places.filter(({ x }) => spot.kind === "step" || Math.abs(x - places[0].x) < AROUND / 2);
}

/** What a screen reader says of a city. @param {Scene} scene @param {string} id */
export function spoken({ state, box, current, placing, outbreaks }, id) {
  const counts = countsIn(state, id).map((count) => countText(box, count));
  const facts = [
    box.cities[id]?.name ?? id,
    ...(id in state.cubes || !tracksCubes(state) ? counts : [t("no cubes")]),
    ...(store.full?.piecesIn(state, id) ?? []),
    id === current && t("latest card"),
    placing.has(id) && t("add {n}", { n: placing.get(id) ?? 0 }),
    outbreaks.includes(id) && t("broke out"),
  ];
  return list(facts.filter((fact) => fact !== false));
}

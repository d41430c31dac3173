// One city: how many cubes it has now, its chances, and its links.

import { h, redraw } from "../core/dom.js";
import { cityChip, cityColour, cityName, colourMark, colourName, copiesIn } from "../core/marks.js";
import { send } from "../core/play.js";
import { openSheet, toast } from "../core/sheet.js";
import { store, tracksCubes, want } from "../core/store.js";
import { percent, t } from "../core/words.js";
import { treat, treatable } from "../plays/checks.js";
import { countOf, countText, exactRisk, showsRisk } from "./counts.js";

/** @import { Child } from "../core/dom.js" */

const COUNTS = [0, 1, 2, 3];

/** @param {string} id */
export function openCity(id) {
  openSheet(cityName(id), ({ close, watch }) => {
    const chances = h("div", { class: "city-chances" });
    const treated = h("div", { class: "button-row" });
    const counts = h("div", { class: "city-counts" });
    const heading = h("h3", null, store.full ? t("Correct the cubes") : t("How many now?"));
    const ways = store.full?.cityPlays(id, watch);
    watch(() => {
      const { state, box, odds } = store;
      if (!state || !box) return;
      want("odds");
      if (showsRisk(state)) want("risk");
      const figures = figuresOf(state, odds, id);
      const where = whereabouts(state, id);
      redraw(chances, [figures, where], () => [
        where && h("p", { class: "muted" }, where),
        figures.length > 0 && h("dl", null, figures.map(figure)),
      ]);
      const full = treatable(state).filter(({ city }) => city === id);
      redraw(treated, [full, state.revision], () =>
        full.map((spot) => {
          const onclick = async () => (await treat(state, spot)) && close();
          const mark = colourMark(spot.colour, { spoken: true });
          return h(
            "button",
            { class: "button", onclick },
            mark,
            t("{city} treated", { city: cityName(id) }),
          );
        }),
      );
      heading.hidden = counts.hidden = !tracksCubes(state);
      const own = cityColour(id);
      const rows = Object.keys(box.colours)
        .sort((a, b) => Number(b === own) - Number(a === own))
        .map((colour) => countOf(state, id, colour));
      redraw(counts, rows, () => rows.map((count) => countRow(box, id, count, close)));
    });
    const links = store.box?.cities[id]?.links ?? [];
    return [
      ways,
      treated,
      chances,
      heading,
      counts,
      links.length > 0 && [
        h("h3", { class: "eyebrow" }, t("Linked to")),
        h("div", { class: "chips" }, links.map(cityChip)),
      ],
    ];
  });
}

/** @param {State} state @param {string} id */
function whereabouts({ infection }, id) {
  const [deck, discards, removed] = [
    infection.groups.flat(),
    infection.discard,
    infection.removed,
  ].map((pile) => copiesIn(pile, id));
  if (deck + discards + removed > 1) {
    return t(
      "Its cards: {deck} in the deck, {discards} in the discards, {removed} out of the game.",
      { deck, discards, removed },
    );
  }
  if (infection.groups.some((group) => group.includes(id))) {
    return t("Its card is in the infection deck.");
  }
  if (infection.discard.includes(id)) return t("Its card is in the discards.");
  return infection.removed.includes(id)
    ? t("Its card is out of the game.")
    : t("It has no infection card.");
}

/** @typedef {{label: string, value: string}} Figure */

/** @param {State} state @param {Odds | null} odds @param {string} id @returns {Figure[]} */
function figuresOf(state, odds, id) {
  const { settings, outcome } = state;
  if (outcome || settings.assistance === "off") return [];
  const city = odds?.cities[id];
  // The boxes stand empty while the odds are on their way, so that no button moves under a thumb.
  const shown = (/** @type {number | null | undefined} */ p) =>
    typeof p === "number" ? percent(p) : "…";
  const figures = [
    { label: t("Drawn this turn"), value: shown(city?.drawn) },
    { label: t("Epidemic here"), value: shown(city?.epidemic) },
  ];
  const risk = exactRisk(state);
  // In `full` it is sure to come, so its place is kept.
  if (!risk && !(store.full && showsRisk(state) && !store.risk)) return figures;
  return [...figures, { label: t("Outbreak here"), value: shown(risk?.cities[id]?.outbreak) }];
}

/** @param {Figure} figure */
function figure({ label, value }) {
  return h("div", null, h("dt", null, label), h("dd", null, value));
}

/** @param {Box} box @param {string} city @param {import("./counts.js").Count} count @param {() => void} done */
function countRow(box, city, { colour, cubes, exact }, done) {
  /** @param {number} n */
  const choice = (n) => {
    const count = countText(box, { colour, cubes: n, exact: true });
    const set = async () => {
      if (!(await send({ type: "set-cubes", city, colour, cubes: n }))) return;
      done();
      toast(t("{city}: {count}", { city: cityName(city), count }));
    };
    const props = {
      class: "button",
      "data-key": `${colour} ${n}`,
      "aria-label": count,
      "aria-current": n === cubes && exact,
      onclick: set,
    };
    return h("button", props, n);
  };
  return h(
    "div",
    { class: "city-count", role: "group", "aria-label": colourName(colour) },
    h("span", null, colourMark(colour), h("span", null, colourName(colour))),
    COUNTS.map(choice),
  );
}

/**
 * @param {string} city
 * @param {string} where Tells this button from another of the same city.
 * @param {Child} [extra]
 */
export function cityButton(city, where, extra) {
  const props = {
    class: "deck-card",
    "data-key": `${where} ${city}`,
    disabled: !store.box?.cities[city],
    onclick: () => openCity(city),
  };
  return h("button", props, colourMark(cityColour(city), { spoken: true }), cityName(city), extra);
}

// Outbreaks and epidemics by turn, as a picture and as a table.

import { h, svg } from "../core/dom.js";
import { list, t } from "../core/words.js";
import { fold } from "../forms/panels.js";

/** @import { Recap } from "./recap.js" */

const [WIDTH, HEIGHT] = [320, 200];
const PLOT = { left: 22, right: 314, top: 26, bottom: 176 };
const MOST_TURN_LABELS = 9;
const MOST_RUNGS = 5;

/** @param {Recap} game */
export function chart(game) {
  const turns = withGains(game);
  const ceiling = Math.max(game.outbreak_limit, ...turns.map(({ outbreaks }) => outbreaks));
  const step = (PLOT.right - PLOT.left) / turns.length;
  const x = (/** @type {number} */ index) => PLOT.left + step * (index + 0.5);
  const y = (/** @type {number} */ count) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * count) / ceiling;

  const rung = 2 * Math.ceil(ceiling / (2 * MOST_RUNGS));
  const levels = Array.from({ length: ceiling + 1 }, (_, count) => count)
    .filter((count) => {
      const fromLimit = Math.abs(count - game.outbreak_limit);
      return fromLimit === 0 || (count % rung === 0 && fromLimit >= rung / 2);
    })
    .flatMap((count) => [
      svg("path", {
        class: count === game.outbreak_limit ? "chart-limit" : "chart-grid",
        d: `M${PLOT.left} ${y(count)}H${PLOT.right}`,
      }),
      svg("text", { x: PLOT.left - 6, y: y(count) + 4, "text-anchor": "end" }, count),
    ]);
  const every = Math.ceil(turns.length / MOST_TURN_LABELS);
  const labels = turns.map(
    ({ turn }, index) =>
      index % every === 0 &&
      svg("text", { x: x(index), y: HEIGHT - 6, "text-anchor": "middle" }, turn),
  );
  const epidemics = turns.flatMap(({ struck }, index) =>
    Array.from({ length: struck }, (_, n) =>
      svg("path", {
        class: "chart-epidemic",
        d: `M${x(index)} ${PLOT.bottom}V${21 - 10 * n}l-4-8h8l-4 8`,
      }),
    ),
  );
  const stairs = turns.map(({ outbreaks }, index) => `H${x(index)}V${y(outbreaks)}`).join("");
  const line = `M${PLOT.left} ${y(game.start.outbreaks)}${stairs}H${PLOT.right}`;

  return h(
    "figure",
    { class: "recap-chart" },
    svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": description(turns, game.marker_name),
      },
      svg("path", { class: "chart-area", d: `${line}V${PLOT.bottom}H${PLOT.left}z` }),
      levels,
      labels,
      epidemics,
      svg("path", { class: "chart-outbreaks", d: line }),
    ),
    h(
      "figcaption",
      { class: "muted" },
      key("chart-outbreaks", "M0 7H18", soFar(game)),
      key("chart-epidemic", "M9 12l-5-9h10z", t("Epidemic")),
      key("chart-limit", "M0 7H18", t("Losing limit")),
    ),
  );
}

/** @param {Recap} game */
const soFar = (game) => game.marker_name || t("Outbreaks so far");

/** @param {Recap} game */
export function table(game) {
  const headings = [t("Turn"), t("Epidemics"), soFar(game)];
  const rows = withGains(game).map(({ turn, struck, outbreaks }) =>
    h("tr", null, h("th", { scope: "row" }, turn), h("td", null, struck), h("td", null, outbreaks)),
  );
  const head = h(
    "tr",
    null,
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  return fold(
    "recap table",
    t("As a table"),
    h("table", { class: "recap-table" }, h("thead", null, head), h("tbody", null, rows)),
  );
}

/** @param {Recap} game */
function withGains({ start, turns }) {
  return turns.map((totals, index) => {
    const before = turns[index - 1] ?? start;
    const struck = Math.max(totals.epidemics - before.epidemics, 0);
    return { ...totals, struck, broke: totals.outbreaks > before.outbreaks };
  });
}

/** @param {ReturnType<typeof withGains>} turns @param {string} marker */
function description(turns, marker) {
  const named = (/** @type {typeof turns} */ some) =>
    list(some.map(({ turn }) => String(turn))) || t("none");
  return t("Turns with an epidemic: {epidemics}. {marker}: turns {outbreaks}.", {
    marker: marker || t("Outbreaks"),
    epidemics: named(turns.filter(({ struck }) => struck > 0)),
    outbreaks: named(turns.filter(({ broke }) => broke)),
  });
}

/**
 * @param {string} kind
 * @param {string} d
 * @param {string} meaning
 */
function key(kind, d, meaning) {
  const sample = svg(
    "svg",
    { viewBox: "0 0 18 14", "aria-hidden": true },
    svg("path", { class: kind, d }),
  );
  return h("span", null, sample, meaning);
}

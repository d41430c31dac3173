// The three ways to lose side by side, and under them what drives them.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { colourMark, colourName, tint } from "../core/marks.js";
import { store } from "../core/store.js";
import { percent, t, tn } from "../core/words.js";
import { cureNames } from "../plays/cures.js";

/** @import { Child } from "../core/dom.js" */

const CLOSE = { outbreaks: 2, turns: 2, cubes: 3 };

/** @param {State} state */
export function gauges(state) {
  const { outbreak_limit: limit, epidemics, assistance } = state.settings;
  const count = t("{count} of {of}", {
    count: state.epidemics,
    of: Math.max(epidemics, state.epidemics),
  });
  return [
    h(
      "dl",
      { class: "gauge-row losses" },
      gauge(
        store.box?.marker_name || t("Outbreaks"),
        [state.outbreaks, h("small", null, `/${limit}`)],
        pips(state.outbreaks, limit),
        limit - state.outbreaks <= CLOSE.outbreaks,
      ),
      store.full ? scarcestCubes(state) : infectionDeck(state),
      gauge(
        t("Turns left"),
        state.turns_left ||
          (state.outcome
            ? 0
            : h("small", null, state.phase === "turn" ? t("Last turn") : t("Last turn next"))),
        tn("{n} card", "{n} cards", state.player_deck.left),
        state.turns_left <= CLOSE.turns,
      ),
    ),
    h(
      "dl",
      { class: "gauge-row drivers" },
      gauge(t("Rate"), state.rate, rateChange(state)),
      gauge(t("Cures"), cures(state)),
      assistance === "off" ||
        state.outcome ||
        state.prompt.type === "setup" ||
        !awaitsPlayerCards(state)
        ? gauge(t("Epidemics"), count)
        : gauge(t("Epidemic"), [
            percent(state.epidemic_chance),
            h("small", null, ` · ${state.epidemics}/${epidemics}`),
          ]),
    ),
  ];
}

/** @param {State} state */
const awaitsPlayerCards = (state) => state.prompt.type === "turn" || state.epidemic_chance > 0;

/**
 * @param {string} label
 * @param {Child} value
 * @param {Child} [detail]
 */
function gauge(label, value, detail, close = false) {
  return h(
    "div",
    { class: close ? "gauge close" : "gauge" },
    h("dt", null, label),
    h("dd", null, h("b", null, value), detail && h("span", { class: "gauge-detail" }, detail)),
  );
}

/**
 * @param {number} filled
 * @param {number} of
 */
function pips(filled, of) {
  return h(
    "span",
    { class: "pips" },
    Array.from({ length: of }, (_, at) => h("i", { class: at < filled && "on" })),
  );
}

/** @param {State} state */
function rateChange({ rate_change: change, turn }) {
  if (!change) return null;
  if (change.last_turn === null) return t("to the end");
  return change.last_turn >= turn && t("through turn {turn}", { turn: change.last_turn });
}

/** @param {State} state */
function infectionDeck({ infection: { groups, discard } }) {
  const discards = tn("{n} discard", "{n} discards", discard.length);
  return gauge(t("Infection deck"), groups.flat().length, discards);
}

/** Only for the referee: a count goes stale with the first cube that is treated unseen.
 * @param {State} state */
function scarcestCubes(state) {
  const [colour, left] = Object.entries(state.supply).reduce((a, b) => (b[1] < a[1] ? b : a));
  const named = [colourMark(colour), colourName(colour)];
  return gauge(t("Cubes left"), left, named, left <= CLOSE.cubes);
}

/** @param {State} state */
function cures(state) {
  return Object.entries(state.cures).map(([colour, status]) => {
    const label = t("{colour}: {status}", {
      colour: colourName(colour),
      status: cureNames()[status],
    });
    const props = {
      class: `cure-mark is-${status} ${tint(colour)}`,
      role: "img",
      "aria-label": label,
      title: label,
    };
    return h(
      "span",
      props,
      colourMark(colour),
      status !== "none" && icon(status === "cured" ? "check" : "close"),
    );
  });
}

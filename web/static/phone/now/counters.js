// The counters, on one line. A tap explains a figure.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { colourMark, colourName, tint } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { percent, t, tn } from "../core/words.js";
import { cureNames } from "../plays/cures.js";

/** @import { Child } from "../core/dom.js" */

const CLOSE = { outbreaks: 2, turns: 2, cubes: 3 };

/** @param {State} state */
export function counters(state) {
  const { outbreaks: count, turns_left: turns, settings } = state;
  const limit = settings.outbreak_limit;
  return [
    counter(
      store.box?.marker_name || t("Outbreaks"),
      [count, h("small", null, `/${limit}`)],
      [t("The marker is at {count}. At {limit}, the game is lost.", { count, limit })],
      limit - count <= CLOSE.outbreaks,
    ),
    store.full && scarcestCubes(state),
    counter(
      t("Turns"),
      turns,
      [
        tn(
          "The player deck has {n} card.",
          "The player deck has {n} cards.",
          state.player_deck.left,
        ),
        t("Each turn takes two, and a turn that cannot loses the game."),
      ],
      turns <= CLOSE.turns,
    ),
    counter(t("Rate"), state.rate, [
      tn(
        "A turn ends with {n} infection card.",
        "A turn ends with {n} infection cards.",
        state.rate,
      ),
      rateChange(state),
    ]),
    store.box?.has_cures !== false && cures(state),
    epidemics(state),
  ];
}

/**
 * @param {string} label
 * @param {Child} value
 * @param {(string | false)[]} sentences
 */
function counter(label, value, sentences, close = false) {
  const onclick = () => openSheet(label, () => sentences.map((it) => it && h("p", null, it)));
  return h(
    "button",
    { class: close ? "counter close" : "counter", "data-key": label, onclick },
    h("span", null, label),
    " ",
    h("b", null, close && h("i", { "aria-hidden": true }, "!"), value),
  );
}

/** @param {State} state */
function rateChange({ rate_change: change, turn }) {
  if (!change) return false;
  if (change.last_turn === null) return t("It was set by hand, for the rest of the game.");
  return (
    change.last_turn >= turn &&
    t("It was set by hand, through turn {turn}.", { turn: change.last_turn })
  );
}

/** @param {State} state */
function epidemics({ epidemics: count, epidemic_chance: chance, settings, prompt, outcome }) {
  const of = Math.max(settings.epidemics, count);
  const soFar = t("Epidemics so far: {count} of {of}.", { count, of });
  const isAhead = prompt.type === "turn" || (prompt.type !== "setup" && chance > 0);
  if (settings.assistance === "off" || outcome || !isAhead)
    return counter(t("Epidemics"), [count, h("small", null, `/${of}`)], [soFar]);
  const told = t("The chance that this turn's player cards bring an epidemic is {chance}.", {
    chance: percent(chance),
  });
  return counter(t("Epidemic"), percent(chance), [told, soFar]);
}

/** Only for the referee: a count goes stale with the first cube that is treated unseen.
 * @param {State} state */
function scarcestCubes({ supply }) {
  const [colour, left] = Object.entries(supply).reduce((a, b) => (b[1] < a[1] ? b : a));
  const each = Object.entries(supply).map(([it, n]) =>
    t("{n} {colour}", { n, colour: colourName(it) }),
  );
  return counter(
    t("Cubes"),
    [colourMark(colour, { spoken: true }), left],
    [t("Needing a cube from an empty supply loses. Placing the last one does not."), ...each],
    left <= CLOSE.cubes,
  );
}

/** @param {State} state */
function cures(state) {
  const labels = Object.entries(state.cures).map(([colour, status]) =>
    t("{colour}: {status}", { colour: colourName(colour), status: cureNames()[status] }),
  );
  const marks = Object.entries(state.cures).map(([colour, status], at) =>
    h(
      "span",
      { class: `cure-mark is-${status} ${tint(colour)}`, role: "img", "aria-label": labels[at] },
      colourMark(colour),
      status !== "none" && icon(status === "cured" ? "check" : "close"),
    ),
  );
  return counter(t("Cures"), marks, [state.narration.winning, ...labels]);
}

// The player deck's piles, and when the next epidemic can come.

import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { aside, bars, figures, figuresMissing, panel, redrawWithFigures } from "../forms/panels.js";

/**
 * @param {HTMLElement} body
 * @param {State} state
 */
export function playerPage(body, state) {
  redrawWithFigures(body, state, () => {
    const assisted = state.settings.assistance !== "off";
    const epidemics = { seen: state.epidemics, total: state.settings.epidemics };
    return [
      panel(
        t("Player deck"),
        figures([
          { label: t("cards left"), value: state.player_deck.left },
          { label: t("draws left"), value: state.turns_left },
          { label: t("epidemics"), value: t("{seen} of {total}", epidemics) },
        ]),
      ),
      store.full?.playerCardPanels(state),
      assisted && panel(t("The next epidemic"), h("p", null, windowText(state)), piles(state)),
      assisted && !state.outcome && state.epidemic_window && lookAhead(),
    ];
  });
}

/** @param {State} state */
function windowText({ epidemic_window: next, epidemics, settings }) {
  if (!next) {
    return epidemics >= settings.epidemics
      ? t("Every epidemic has been drawn.")
      : t("By the companion's count, it is among the cards already drawn.");
  }
  if (next.last === 1) return t("It is the top card.");
  if (next.first === 1) return t("It is one of the top {last} cards.", next);
  if (next.first === next.last) return t("It is card {first} from the top.", next);
  return tn(
    "The top card is safe. It is one of cards {first} to {last}.",
    "The top {n} cards are safe. It is one of cards {first} to {last}.",
    next.first - 1,
    next,
  );
}

/** @param {State} state */
function piles(state) {
  const next = state.epidemic_window;
  let depth = -state.player_deck.drawn;
  const rows = state.piles.map((size, index) => {
    const cards = Array.from({ length: size }, () => {
      depth += 1;
      if (depth < 1) return "drawn";
      if (!next || depth < next.first) return "safe";
      return depth <= next.last ? "next" : "later";
    });
    const left = cards.filter((kind) => kind !== "drawn").length;
    return h(
      "li",
      null,
      h("b", null, t("Pile {number}", { number: index + 1 })),
      h(
        "span",
        { class: "muted" },
        index < state.epidemics
          ? t("{left} of {size} left, epidemic drawn", { left, size })
          : t("{left} of {size} left", { left, size }),
      ),
      h("span", { class: "pile-cards", "aria-hidden": true }, cards.map(cell)),
    );
  });
  const meanings = {
    drawn: t("drawn"),
    safe: t("safe"),
    next: t("may be the next epidemic"),
    later: t("a later pile"),
  };
  const legend = Object.entries(meanings).map(([kind, text]) => h("span", null, cell(kind), text));
  return [
    h("ol", { class: "player-piles" }, rows),
    h("p", { class: "pile-legend muted", "aria-hidden": true }, legend),
  ];
}

/** @param {string} kind */
const cell = (kind) => h("i", { class: `pile-card ${kind}` }, kind === "next" && "?");

function lookAhead() {
  const turns = store.lookAhead?.epidemic_by;
  if (turns?.length === 0) return null;
  if (!turns) return panel(t("Look-ahead"), figuresMissing());
  // After the first certain turn, the rest say nothing new.
  const telling = turns.filter((_, index) => index === 0 || turns[index - 1].chance < 1);
  return panel(
    t("Look-ahead"),
    aside(t("The chance of an epidemic by the end of each turn.")),
    bars(telling.map(({ turn, chance }) => ({ label: t("Turn {turn}", { turn }), chance }))),
  );
}

// What the rest of this turn can do if nobody acts.

import { h } from "../core/dom.js";
import { cityName, colourName } from "../core/marks.js";
import { store } from "../core/store.js";
import { percent, t, tn } from "../core/words.js";
import { openAssistance } from "../table/assistance.js";
import { advicePanels, countButtons, mean } from "./advice.js";
import {
  aside,
  bars,
  cityButton,
  figures,
  figuresMissing,
  panel,
  redrawWithFigures,
} from "./parts.js";

/** @import { Odds, Prompt, State } from "../core/types.js" */

const MOST_CITIES = 6;
// Longer chains share the distribution's last row.
const MOST_ROWS = 5;

/**
 * @param {HTMLElement} body
 * @param {State} state
 */
export function riskPage(body, state) {
  redrawWithFigures(body, state, () => {
    const { odds, outlook } = store;
    if (state.settings.assistance !== "all") return switchedOff();
    if (state.outcome) return panel(t("This turn"), aside(t("The game is over.")));
    if (!odds) return panel(t("This turn"), figuresMissing());
    if (odds.too_large)
      return panel(
        t("This turn"),
        aside(
          t(
            "This box is too large for exact outbreak odds. The chances of cards and epidemics are still exact.",
          ),
        ),
      );
    return [
      thisTurn(odds),
      odds.worth_counting.length > 0 &&
        panel(
          t("Worth counting"),
          aside(
            t(
              "The board may have fewer cubes here than the box counts. True counts tighten the odds.",
            ),
          ),
          countButtons(odds.worth_counting, "worth"),
        ),
      outlook ? advicePanels(outlook.advice) : panel(t("Advice"), figuresMissing()),
      odds.outbreak > 0 && [distribution(odds), likeliest(odds)],
      odds.loss > 0 && waysToLose(odds),
    ];
  });
}

function switchedOff() {
  return panel(
    t("Risk and advice are off"),
    aside(t("Some tables see them as cheating, so the box shows them only if you ask.")),
    h("button", { class: "button", onclick: openAssistance }, t("Change assistance")),
  );
}

/** @param {Odds} odds */
function thisTurn(odds) {
  const bound = (/** @type {number} */ value) => (odds.at_most && value > 0 ? t("at most") : "");
  const expected = odds.expected_outbreaks;
  return panel(
    t("This turn"),
    figures([
      { label: t("epidemic"), value: percent(odds.epidemics[1] + odds.epidemics[2]) },
      { label: t("outbreak"), value: percent(odds.outbreak), prefix: bound(odds.outbreak) },
      { label: t("losing"), value: percent(odds.loss), prefix: bound(odds.loss) },
    ]),
    odds.epidemics[2] > 0 &&
      h("p", null, t("Two epidemics: {chance}.", { chance: percent(odds.epidemics[2]) })),
    expected > 0 &&
      h(
        "p",
        null,
        odds.at_most
          ? t("Outbreaks on average: at most {mean}.", { mean: mean(expected) })
          : t("Outbreaks on average: {mean}.", { mean: mean(expected) }),
      ),
    aside(t("For what is left of this turn, if nobody acts.")),
    odds.assumed.map((question) => aside(assumption(question))),
  );
}

/** @param {Prompt} question */
function assumption({ type, city, colour }) {
  return type === "supply"
    ? t("Assumes that the {colour} cubes ran out.", { colour: colourName(colour ?? "") })
    : t("Assumes that {city} breaks out.", { city: cityName(city ?? "") });
}

/** @param {Odds} odds */
function distribution({ outbreaks, at_most }) {
  const rows = outbreaks.slice(0, MOST_ROWS).map((chance, n) => ({
    label: n === 0 ? t("None") : tn("{n} outbreak", "{n} outbreaks", n),
    chance,
  }));
  if (outbreaks.length > MOST_ROWS) {
    const chance = outbreaks.slice(MOST_ROWS).reduce((sum, it) => sum + it);
    rows.push({ label: t("{n} or more", { n: MOST_ROWS }), chance });
  }
  const caveat = t("The worst case: fewer cubes or a shield would mean fewer outbreaks.");
  return panel(t("How many outbreaks"), at_most && aside(caveat), bars(rows));
}

/** @param {Odds} odds */
function likeliest({ cities, at_most }) {
  const rows = Object.entries(cities)
    .filter(([, { outbreak }]) => outbreak > 0)
    .sort(([, a], [, b]) => b.outbreak - a.outbreak)
    .slice(0, MOST_CITIES)
    .map(([city, { outbreak }]) => {
      const chance = percent(outbreak);
      const text = at_most ? t("at most {chance}", { chance }) : chance;
      return h("li", null, cityButton(city, "likeliest", h("b", null, text)));
    });
  return panel(t("Likeliest to break out"), h("ul", { class: "deck-cards rows" }, rows));
}

/** @param {Odds} odds */
function waysToLose({ losses, at_most }) {
  const ways = [
    { label: t("Outbreaks"), chance: losses.outbreaks },
    { label: t("No cubes"), chance: losses.cubes },
    { label: t("No cards"), chance: losses.cards },
  ];
  return panel(
    t("Ways to lose this turn"),
    at_most && aside(t("For outbreaks and cubes, the chance is at most this.")),
    bars(ways),
    ways.filter(({ chance }) => chance > 0).length > 1 &&
      aside(t("One turn can bring two, so these may overlap.")),
  );
}

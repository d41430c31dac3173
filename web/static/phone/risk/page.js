// What the rest of this turn can do if nobody acts, as far as that is known.

import { cityButton } from "../city/sheet.js";
import { h, redraw } from "../core/dom.js";
import { store, want } from "../core/store.js";
import { language, percent, t, tn } from "../core/words.js";
import { aside, bars, figures, figuresMissing, panel } from "../forms/panels.js";
import { checkButtons, mayCheck } from "../plays/checks.js";
import { openAssistance } from "../table/assistance.js";
import { advicePanels } from "./advice.js";
import { openCheck } from "./check.js";

const MOST_CITIES = 6;
// Longer chains share the distribution's last row.
const MOST_ROWS = 5;

/**
 * @param {HTMLElement} body
 * @param {State} state
 */
export function riskPage(body, state) {
  const shows = !state.outcome && state.settings.assistance === "all";
  if (shows) want("risk");
  const odds = shows ? store.risk : null;
  const advised = Boolean(odds?.shown.advises);
  if (advised) want("advice");
  // Collapsing the page at every card would lose the reader's place.
  const waiting = store.online && shows && !(odds && (store.advice || !advised));
  body.setAttribute("aria-busy", String(waiting));
  if (waiting && body.hasChildNodes()) return;
  redraw(body, [state, Boolean(odds), Boolean(store.advice), store.online], () => {
    if (state.outcome) return panel(t("This turn"), aside(t("The game is over.")));
    if (!shows) return switchedOff();
    if (!odds) return panel(t("This turn"), figuresMissing());
    const exact = odds.range !== null && !odds.at_most && !odds.shown.offers_check;
    return [
      thisTurn(odds),
      mayCheck(state) && h("div", { class: "chips" }, checkButtons(state, openCheck)),
      advised && (store.advice ? advicePanels(store.advice) : panel(t("Advice"), figuresMissing())),
      exact && Boolean(odds.outbreak) && [distribution(odds), likeliest(odds)],
      exact && Boolean(odds.loss) && waysToLose(odds),
    ];
  });
}

function switchedOff() {
  return panel(
    t("Risk and advice are off"),
    aside(t("Some tables see them as cheating, so the companion shows them only if you ask.")),
    h("button", { class: "button", onclick: openAssistance }, t("Odds")),
  );
}

/** @param {Odds} odds */
function thisTurn({ epidemics, shown }) {
  const all = [
    { label: t("Epidemic"), value: percent(epidemics[1] + epidemics[2]) },
    { label: t("Outbreak"), value: shown.outbreak },
    { label: shown.loss_label, value: shown.loss },
  ];
  const unknown = shown.offers_check
    ? t("The chance of an outbreak depends on which cities are full.")
    : t("The chance of an outbreak depends on cubes that only you can see.");
  const stillExact = t("The chances of cards and epidemics are still exact.");
  return panel(
    t("This turn"),
    figures(all.filter(({ value }) => value)),
    shown.supposes !== "" && h("p", null, shown.supposes),
    epidemics[2] > 0 &&
      h("p", null, t("Two epidemics: {chance}.", { chance: percent(epidemics[2]) })),
    shown.why_none
      ? [aside(shown.why_none), !shown.why_no_cards && aside(stillExact)]
      : aside(shown.outbreak ? t("For what is left of this turn, if nobody acts.") : unknown),
  );
}

/** @param {Odds} odds */
function distribution(odds) {
  const [outbreaks, mean] = [odds.outbreaks ?? [], odds.expected_outbreaks ?? 0];
  const rows = outbreaks.slice(0, MOST_ROWS).map((chance, n) => ({
    label: n === 0 ? t("None") : tn("{n} outbreak", "{n} outbreaks", n),
    chance,
  }));
  if (outbreaks.length > MOST_ROWS) {
    const chance = outbreaks.slice(MOST_ROWS).reduce((sum, it) => sum + it);
    rows.push({ label: t("{n} or more", { n: MOST_ROWS }), chance });
  }
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const figure = (mean < 0.005 ? "<" : "") + Math.max(mean, 0.01).toLocaleString(language, digits);
  const average = aside(t("Outbreaks on average: {mean}.", { mean: figure }));
  return panel(t("How many outbreaks"), bars(rows), average);
}

/** @param {Odds} odds */
function likeliest({ cities }) {
  const rows = Object.entries(cities)
    .flatMap(([city, { outbreak }]) => (outbreak ? { city, outbreak } : []))
    .sort((a, b) => b.outbreak - a.outbreak)
    .slice(0, MOST_CITIES)
    .map(({ city, outbreak }) =>
      h("li", null, cityButton(city, "likeliest", h("b", null, percent(outbreak)))),
    );
  return panel(t("Likeliest to break out"), h("ul", { class: "deck-cards rows" }, rows));
}

/** @param {Odds} odds */
function waysToLose({ losses }) {
  const ways = [
    { label: t("Outbreaks"), chance: losses?.outbreaks ?? 0 },
    { label: t("No cubes"), chance: losses?.cubes ?? 0 },
    { label: t("No cards"), chance: losses?.cards ?? 0 },
  ];
  return panel(
    t("Ways to lose this turn"),
    bars(ways),
    ways.filter(({ chance }) => chance > 0).length > 1 &&
      aside(t("One turn can bring two, so these may overlap.")),
  );
}

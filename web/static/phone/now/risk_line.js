// Under the counters: this turn's risk where it is known, and otherwise the cities to watch.

import { h, redraw } from "../core/dom.js";
import { cityName } from "../core/marks.js";
import { store, tracksCubes, want } from "../core/store.js";
import { percent, t } from "../core/words.js";
import { checkButtons, mayCheck, treatable } from "../plays/checks.js";
import { openCheck } from "../risk/check.js";

const MOST_WATCHED = 3;
// Those that only an epidemic's own card can bring are left to the Risk page.
const WORTH_WATCHING = 0.01;

/**
 * @param {HTMLElement} element
 * @param {State} state
 */
export function drawRiskLine(element, state) {
  const { settings, prompt, narration } = state;
  const all = settings.assistance === "all";
  const planning = prompt.type === "turn" && narration.showing.resting;
  // With everything tracked, the figure stays exact in mid-turn too.
  const shows = store.full
    ? all && ["turn", "infect", "intensify"].includes(prompt.type)
    : planning && tracksCubes(state) && settings.assistance !== "off";
  if (shows) want(all ? "risk" : "odds");
  const odds = all ? store.risk : store.odds;
  const words = shows ? wordsFor(odds, all) : "";
  const checks =
    mayCheck(state) && all && (odds?.shown.offers_check || treatable(state).length > 0);
  element.hidden = words === "";
  redraw(element, [words, checks && state.revision], () => [
    h("p", null, words),
    checks && checkButtons(state, openCheck),
  ]);
}

/**
 * @param {Odds | null} odds
 * @param {boolean} all
 */
function wordsFor(odds, all) {
  if (!odds) return all ? t("Working out this turn's risk…") : "";
  const { outbreak, loss, loss_label: label, supposes } = odds.shown;
  if (odds.outbreak === 0 && odds.loss === 0) return t("No outbreak can come this turn");
  const losing = loss && loss !== "0%" && `${label} ${loss}`;
  if (outbreak)
    return [`${t("Outbreak")} ${outbreak}`, losing, supposes].filter(Boolean).join(" · ");
  const watched = odds.watch.filter(({ chance }) => chance >= WORTH_WATCHING);
  const named = watched
    .slice(0, MOST_WATCHED)
    .map(({ city, chance }) => `${cityName(city)} ${percent(chance)}`);
  if (watched.length > named.length) named.push(`+${watched.length - named.length}`);
  if (named.length > 0)
    return t("May be full, and its card's chance: {cities}", { cities: named.join(" · ") });
  return all ? odds.shown.why_no_cards || t("No full city is likely to come up") : "";
}

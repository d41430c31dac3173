// Under the counters: this turn's risk, once the board has been checked.

import { h, redraw } from "../core/dom.js";
import { store, tracksCubes, want } from "../core/store.js";
import { t } from "../core/words.js";
import { checkButtons, mayCheck, treatable } from "../plays/checks.js";
import { openCheck } from "../risk/check.js";

/**
 * @param {HTMLElement} element
 * @param {State} state
 */
export function drawRiskLine(element, state) {
  const { settings, prompt, narration } = state;
  const planning = prompt.type === "turn" && narration.showing.waits && tracksCubes(state);
  // With everything tracked, the figure stays exact in mid-turn too.
  const fits = store.full ? ["turn", "infect", "intensify"].includes(prompt.type) : planning;
  const shows = fits && settings.assistance === "all";
  if (shows) want("risk");
  const words = shows ? wordsFor(store.risk) : "";
  const checks =
    shows && mayCheck(state) && (store.risk?.shown.offers_check || treatable(state).length > 0);
  element.hidden = words === "" && !checks;
  redraw(element, [words, checks && state.revision], () => [
    words !== "" && h("p", null, words),
    checks && checkButtons(state, openCheck),
  ]);
}

/** @param {Odds | null} odds */
function wordsFor(odds) {
  if (!odds) return t("Working out this turn's risk…");
  const { outbreak, loss, loss_label: label, supposes, why_no_cards: whyNone } = odds.shown;
  if (!outbreak) return whyNone;
  if (odds.outbreak === 0 && odds.loss === 0) return t("No outbreak can come this turn");
  const losing = loss && loss !== "0%" && `${label} ${loss}`;
  return [`${t("Outbreak")} ${outbreak}`, losing, supposes].filter(Boolean).join(" · ");
}

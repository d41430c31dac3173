// A Legacy campaign's year, as twelve months with their wins and losses.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { language, t } from "../core/words.js";

/** @param {Year} year */
export function yearGrid({ results, due }) {
  /** @param {boolean} won */
  const mark = (won) =>
    h(
      "span",
      { class: won ? "won" : "lost", role: "img", "aria-label": won ? t("won") : t("lost") },
      icon(won ? "check" : "close"),
    );
  const months = results.map((games, at) =>
    h(
      "li",
      { "aria-current": at + 1 === due?.month && "date" },
      new Date(2000, at).toLocaleString(language, { month: "short" }),
      h("span", null, games.map(mark)),
    ),
  );
  return h("ol", { class: "history-year" }, months);
}

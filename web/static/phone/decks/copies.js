// For a deck with several cards of a city: how many of each may come up this turn.

import { cityButton } from "../city/sheet.js";
import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { percent, t } from "../core/words.js";
import { aside, byName, panel } from "../forms/panels.js";

const COUNTS = [1, 2, 3];

/** @param {State} state */
export function copiesTable(state) {
  const cities = store.odds?.cities ?? {};
  /** @param {string} card @param {number} count */
  const chance = (card, count) => cities[card].at_least?.[count - 1] ?? 0;
  const named = Object.keys(cities).filter((it) => store.box?.cities[it] && cities[it].at_least);
  if (!named.some((it) => (cities[it].at_least?.length ?? 0) > 1)) return null;
  /** @param {string} a @param {string} b */
  const likelier = (a, b) => COUNTS.map((n) => chance(b, n) - chance(a, n)).find(Boolean) ?? 0;
  /** @param {string} card */
  const row = (card) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, cityButton(card, "copies")),
      COUNTS.map((count) =>
        h("td", null, chance(card, count) ? percent(chance(card, count)) : "–"),
      ),
    );
  const heads = COUNTS.map((count) => h("th", { scope: "col" }, `${count}+`));
  return panel(
    state.prompt.type === "setup" ? t("Cards in set-up") : t("Cards this turn"),
    aside(t("The chance of at least so many of a city's cards.")),
    h(
      "table",
      { class: "deck-copies" },
      h("thead", null, h("tr", null, h("th", { scope: "col" }, t("City")), heads)),
      h("tbody", null, byName(named).sort(likelier).map(row)),
    ),
  );
}

// The table's record: its wins, by difficulty and number of players, and its streak.

import { h } from "../core/dom.js";
import { t, tn } from "../core/words.js";
import { difficulty } from "./games.js";

/** @param {{results: Results[], record: TableRecord}} reply */
export function tableRecord({ results, record: { by_players: cells, streak } }) {
  if (results.length === 0) return null;
  const sum = (/** @type {"won" | "finished"} */ name) =>
    results.reduce((n, it) => n + it[name], 0);
  const counts = [...new Set(cells.map(({ players }) => players ?? 0))];
  /** @param {Results} [some] */
  const cell = (some) => h("td", null, some ? [h("b", null, some.won), `/${some.finished}`] : "–");
  /** @param {Results} all */
  const row = ({ epidemics }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, difficulty(epidemics)),
      counts.map((n) => cell(cells.find((it) => it.players === n && it.epidemics === epidemics))),
    );
  const heads = counts.map((n) => h("th", { scope: "col" }, n));
  const run =
    streak > 0
      ? tn("win in a row", "wins in a row", streak)
      : tn("loss in a row", "losses in a row", -streak);
  return h(
    "div",
    { class: "card stack" },
    h("h2", null, t("Your record")),
    h(
      "div",
      { class: "history-record" },
      h("p", null, h("b", null, `${sum("won")}/${sum("finished")}`), " ", t("games won")),
      h("p", null, h("b", null, Math.abs(streak)), " ", run),
    ),
    h(
      "table",
      { class: "history-wins" },
      h("thead", null, h("tr", null, h("th", { scope: "row" }, t("Players")), heads)),
      h("tbody", null, results.map(row)),
    ),
  );
}

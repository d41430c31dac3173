// In the map's place, for a box that does not say where its cities are.

import { countsIn, countText } from "../city/counts.js";
import { openCity } from "../city/sheet.js";
import { h, redraw } from "../core/dom.js";
import { store } from "../core/store.js";
import { percent, t } from "../core/words.js";
import { cityLabel, inOrder } from "../forms/picker.js";

/** @param {HTMLElement} root @param {State} state @param {Box} box */
export function drawList(root, state, box) {
  const assisted = state.settings.assistance !== "off" && !state.outcome;
  /** @param {string} id */
  const tile = (id) => {
    const chance = store.odds?.cities[id]?.drawn;
    const facts = [
      ...countsIn(state, id).map((count) => countText(box, count)),
      ...(store.full?.piecesIn(state, id) ?? []),
    ];
    const props = { class: "city-button", "data-key": id, "aria-current": id === state.card?.city };
    return h(
      "button",
      { ...props, onclick: () => openCity(id) },
      cityLabel(box, id),
      assisted && h("b", null, chance === undefined ? "…" : percent(chance)),
      facts.length > 0 && h("small", null, facts.join(" · ")),
    );
  };
  redraw(root, [state.revision, Boolean(store.odds)], () => [
    h("h2", null, t("Cities")),
    h(
      "p",
      { class: "note" },
      t("This box has no map."),
      " ",
      assisted &&
        t("Each city shows the chance that at least one of its cards is drawn this turn."),
    ),
    h("div", { class: "city-grid" }, inOrder(box, Object.keys(box.cities)).map(tile)),
  ]);
}

// The Now view: the counters, the stage and the keys that play on.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { momentOf, store } from "../core/store.js";
import { t } from "../core/words.js";
import { openNewGame, openUnderWay } from "../lazy/features.js";
import { askAtOnce } from "../plays/cards.js";
import { controls } from "./controls.js";
import { counters } from "./counters.js";
import { allowsTap } from "./pace.js";
import { createStage } from "./stage.js";

/** @typedef {(action: (state: State) => unknown) => () => void} Guard */

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {Guard} */
  const guarded = (action) => async () => {
    if (!store.state || !allowsTap()) return;
    root.setAttribute("aria-busy", "true");
    try {
      await action(store.state);
    } finally {
      root.setAttribute("aria-busy", "false");
    }
  };
  const stage = createStage(guarded, () => store.state && keys.update(store.state));
  const keys = controls(guarded, stage.pages);
  const line = h("div", { class: "counters" });
  const table = h("div", { class: "now-table" });
  const game = h("div", { class: "now-game" }, stage.element, table);
  const greeting = welcome();
  root.append(greeting, line, game, keys.element);

  function update() {
    const { state, joined, full } = store;
    greeting.hidden = state !== null || !store.online;
    line.hidden = game.hidden = state === null;
    keys.element.hidden = state === null || !joined;
    if (!state) return;
    // Once the sheet that made the play has closed.
    if (root.dataset.revision !== String(state.revision)) setTimeout(askAtOnce);
    root.dataset.revision = String(state.revision);
    root.dataset.moment = momentOf(state);
    root.classList.toggle("is-full", full !== null);
    table.hidden = !full;
    if (full) full.drawTable(table, state);
    else redraw(table, null, () => null);
    redraw(line, [state.revision, state.narration.winning], () => counters(state));
    keys.update(state);
    stage.update(state);
  }

  return { update };
}

function welcome() {
  return h(
    "div",
    { class: "welcome" },
    h(
      "div",
      null,
      icon("cure"),
      h("h2", null, t("Ready when you are")),
      h(
        "p",
        { class: "muted" },
        t(
          "Lay out the board. The companion turns the infection cards, says where the cubes go and keeps count.",
        ),
      ),
    ),
    h("button", { class: "button primary", onclick: openNewGame }, t("New game")),
    h("button", { class: "button", onclick: openUnderWay }, t("Enter a game under way")),
  );
}

// The Now view: the counters, the instruction and the buttons that play on.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { goOn } from "../core/play.js";
import { momentOf, store } from "../core/store.js";
import { unsettle } from "../core/taps.js";
import { t } from "../core/words.js";
import { openEditor, openKeepDeck, openNewGame, openUnderWay } from "../lazy/features.js";
import { askAtOnce } from "../plays/cards.js";
import { offered, take } from "../plays/offers.js";
import { sayRanOut } from "../plays/outbreaks.js";
import { answers } from "./answers.js";
import { controls } from "./controls.js";
import { gauges } from "./gauges.js";
import { allowsTap } from "./pace.js";
import { drawRiskLine } from "./risk_line.js";
import { scene, stageClass, stageText } from "./stage.js";

// Clear of the fade at the foot of the stage.
const MARGIN_PX = 32;

/** @param {HTMLElement} root */
export function mount(root) {
  // The moment at which this phone asked for the last instruction again.
  let recalledAt = "";
  /** @type {import("./answers.js").Guard} */
  const guarded = (action) => async () => {
    if (!store.state || !allowsTap()) return;
    root.setAttribute("aria-busy", "true");
    try {
      await action(store.state);
    } finally {
      root.setAttribute("aria-busy", "false");
    }
  };
  const buttons = controls(guarded);
  const counters = h("div");
  const risk = h("div", { class: "gauge-risk" });
  const text = h("div", { class: "stage-text", "aria-live": "polite", "aria-atomic": true });
  const replies = h("div", { class: "stage-replies" });
  const stage = h("div", null, text, replies);
  const table = h("div", { class: "now-table" });
  const scroller = h(
    "div",
    { class: "now-scroll", tabindex: 0, role: "group", "aria-label": t("The game now") },
    h("div", { class: "gauges" }, counters, risk),
    stage,
    table,
  );
  const greeting = welcome();
  fadeWhileMoreBelow(scroller, stage, table);
  root.append(greeting, scroller, buttons.element);

  function update() {
    const { state, joined } = store;
    greeting.hidden = state !== null || !store.online;
    scroller.hidden = state === null;
    buttons.element.hidden = state === null || !joined;
    if (!state) return;
    // Once the sheet that made the play has closed.
    if (root.dataset.revision !== String(state.revision)) setTimeout(askAtOnce);
    root.dataset.revision = String(state.revision);
    root.dataset.moment = momentOf(state);
    root.classList.toggle("is-full", store.full !== null);
    table.hidden = !store.full;
    if (store.full) store.full.drawTable(table, state);
    else redraw(table, null, () => null);
    buttons.update(state);
    redraw(counters, state.revision, () => gauges(state));
    drawRiskLine(risk, state);
    const shown = scene(state, recalledAt === momentOf(state));
    stage.className = stageClass(shown);
    redraw(
      replies,
      [
        joined,
        state.prompt,
        shown,
        state.offered.events,
        state.offered.answers,
        state.narration.showing.openers,
        state.offered.count,
        state.campaign,
        state.campaign_id,
        state.narration.showing.may_have_run_out,
        state.narration.showing.undo_ends_at,
      ],
      () => repliesTo(state),
    );
    redraw(text, shown, () => {
      // On a short screen the counters make way for a long instruction, or for a hand.
      const countersLead = shown.between && shown.told.length === 1;
      requestAnimationFrame(() => {
        const last = /** @type {HTMLElement} */ (table.querySelector(".seat") ?? stage);
        const hidden = last.offsetTop + last.offsetHeight - scroller.clientHeight;
        // What was shown before gives way to what is new.
        const old = text.querySelector(".stage-before");
        const fresh =
          old && text.querySelector(".stage-steps, .stage-question")?.closest(".stage-text > *");
        const below = fresh
          ? fresh.getBoundingClientRect().bottom - stage.getBoundingClientRect().top
          : 0;
        const top = stage.offsetTop + Math.max(below - scroller.clientHeight + MARGIN_PX, 0);
        scroller.scrollTo(0, countersLead && !store.full ? 0 : Math.min(top, hidden));
      });
      return stageText(shown);
    });
  }

  /** @param {State} state */
  function repliesTo(state) {
    const quiet = { class: "button quiet" };
    const { again, undo_ends_at: undoEndsAt } = state.narration.showing;
    const openers = offered("role")
      .filter(({ id }) => store.joined && state.narration.showing.openers.includes(id))
      .map((it) =>
        h(
          "button",
          { class: "button", "data-key": it.id, onclick: guarded(() => take(it)) },
          it.label,
        ),
      );
    if (again.length > 0 && state.prompt.type === "turn") {
      const recalled = recalledAt === momentOf(state);
      const onclick = () => {
        recalledAt = recalled ? "" : momentOf(state);
        unsettle();
        update();
      };
      const label = recalled ? t("Back to this turn") : t("Show the last card again");
      return [...openers, h("button", { ...quiet, "data-key": "again", onclick }, label)];
    }
    if (!store.joined) return null;
    if (state.outcome && state.campaign_id) {
      const onclick = () => openEditor(state.campaign_id);
      return h("button", { class: "button", onclick }, t("The next game's deck"));
    }
    if (state.outcome && state.campaign)
      return h("button", { class: "button", onclick: openKeepDeck }, t("Keep this game's deck"));
    if (state.narration.question) return answers(state, guarded);
    if (undoEndsAt !== null && state.narration.keys.draw.does !== "go-on") {
      const onclick = guarded(() => goOn(undoEndsAt));
      return h("button", { ...quiet, "data-key": "put-back", onclick }, t("It is all put back"));
    }
    const lastChance = offered("events").filter(({ id }) =>
      state.narration.showing.last_chance.includes(id),
    );
    return [
      ...(state.narration.showing.resting ? openers : []),
      state.narration.showing.may_have_run_out &&
        h("button", { ...quiet, "data-key": "ran-out", onclick: sayRanOut }, t("We ran out")),
      ...lastChance.map((event) =>
        h(
          "button",
          { ...quiet, onclick: guarded(() => take(event)) },
          t("First play {event}", { event: event.label }),
        ),
      ),
    ];
  }

  return { update };
}

/**
 * A long chain of outbreaks must not look finished at the fold.
 * @param {HTMLElement} scroller
 * @param {...HTMLElement} contents
 */
function fadeWhileMoreBelow(scroller, ...contents) {
  const check = () => {
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    scroller.classList.toggle("more-below", below > 12);
  };
  const sizes = new ResizeObserver(check);
  sizes.observe(scroller);
  for (const content of contents) sizes.observe(content);
  scroller.addEventListener("scroll", check);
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

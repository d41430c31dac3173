// The Now view: the counters, the instruction and the buttons that play on.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { rewindForEpidemic } from "../core/play.js";
import { momentOf, store } from "../core/store.js";
import { t } from "../core/words.js";
import { openEditor, openKeepDeck, openNewGame, openUnderWay } from "../lazy/features.js";
import { askAtOnce } from "../plays/cards.js";
import { offered, take } from "../plays/offers.js";
import { controls } from "./controls.js";
import { gauges } from "./gauges.js";
import { allowsTap } from "./pace.js";
import { drawRiskLine } from "./risk_line.js";
import { stageClass, stageText } from "./stage.js";

// Whatever has not been on show before.
const FRESH = `.stage-notice:first-child, .stage-aside:not(.is-repeated),
  .stage:not(.is-repeated) :is(.stage-heading, .stage-title)`;
const MARGIN_PX = 16;

/** @param {HTMLElement} root */
export function mount(root) {
  /** @type {import("./controls.js").Guard} */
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
    const shown = state.narration.showing;
    stage.className = stageClass(state);
    redraw(replies, [joined, momentOf(state), state.seats, state.campaign_id], () =>
      repliesTo(state),
    );
    const { instructions, done, hints } = shown;
    redraw(text, [instructions, done, hints, state.narration.in_force, state.step], () => {
      // On a short screen the counters make way for a long instruction, or for a hand.
      const countersLead = instructions[0].kind === "turn";
      requestAnimationFrame(() => {
        const last = /** @type {HTMLElement} */ (table.querySelector(".seat") ?? stage);
        const hidden = last.offsetTop + last.offsetHeight - scroller.clientHeight;
        // What was shown before gives way to what is new.
        const fresh = (text.querySelector(".stage-before") && text.querySelector(FRESH)) || stage;
        const below = fresh.getBoundingClientRect().top - stage.getBoundingClientRect().top;
        const top = stage.offsetTop + Math.max(below - MARGIN_PX, 0);
        scroller.scrollTo(0, countersLead && !store.full ? 0 : Math.min(top, hidden));
      });
      return stageText(state);
    });
  }

  /** @param {State} state */
  function repliesTo(state) {
    if (!store.joined) return null;
    if (state.outcome && state.campaign_id) {
      const onclick = () => openEditor(state.campaign_id);
      return h("button", { class: "button", onclick }, t("The next game's deck"));
    }
    if (state.outcome && state.campaign)
      return h("button", { class: "button", onclick: openKeepDeck }, t("Keep this game's deck"));
    const { keys, showing } = state.narration;
    const late = state.phase === "intensify" && keys.late_epidemic;
    const lapsing = (/** @type {Offer} */ { id }) => showing.lapsing.includes(id);
    /** @param {string} key @param {string} label @param {() => unknown} act */
    const reply = (key, label, act) =>
      h("button", { class: "button quiet", "data-key": key, onclick: guarded(act) }, label);
    return [
      late && reply("late-epidemic", late.label, rewindForEpidemic),
      ...(showing.waits ? offered("role") : [])
        .filter(lapsing)
        .map((it) => reply(it.id, it.label, () => take(it))),
      ...offered("events")
        .filter(lapsing)
        .map((it) => reply(it.id, t("First play {event}", { event: it.label }), () => take(it))),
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

// The stage: what is on show, over the piece of map where it happens.

import { h, redraw } from "../core/dom.js";
import { tint } from "../core/marks.js";
import { momentOf, store, want } from "../core/store.js";
import { createBackdrop } from "./backdrop.js";
import { extras, showsRiskNow } from "./extras.js";
import { stageText } from "./instructions.js";
import { Pages } from "./pages.js";

/**
 * @param {import("./view.js").Guard} guarded
 * @param {() => void} turned Called when the page, or their number, may have changed.
 */
export function createStage(guarded, turned) {
  const text = h("div", { class: "stage-text", "aria-live": "polite", "aria-atomic": true });
  const [backdrop, foot] = [createBackdrop(), h("div", { class: "stage-foot" })];
  const body = h("div", { class: "stage-body" }, text, backdrop.window);
  const element = h("div", null, backdrop.land, body, foot);
  const pages = new Pages(element, text, () => {
    backdrop.draw();
    turned();
  });
  foot.after(pages.button);
  new ResizeObserver(() => pages.fit()).observe(element);

  /** @param {State} state */
  function update(state) {
    const { showing } = state.narration;
    // The companion cannot know of a page that this screen never reached.
    const instructions = showing.instructions.map((it) =>
      it.repeated && pages.skipped(nameOf(it)) ? { ...it, repeated: false } : it,
    );
    const lead = instructions[showing.focus];
    const earlier = instructions.filter((it) => it.repeated && it !== lead);
    const look = state.outcome === "won" ? "won" : lead.repeated ? "repeated" : lead.kind;
    element.className = `stage is-${look} ${lead.colour ? tint(lead.colour) : ""}`;
    const moment = [state.game, momentOf(state)];
    const { joined, risk } = store;
    if (showsRiskNow(state)) want("risk");
    redraw(foot, [moment, joined, state.seats, state.campaign_id, risk?.shown], () =>
      extras(state, earlier, guarded),
    );
    redraw(text, [moment, showing], () => {
      pages.begin();
      const toDo = instructions.filter((it) => !earlier.includes(it));
      return stageText(state, toDo, lead, nameOf);
    });
    pages.fit();
  }

  return { element, pages, update };
}

/** The same for an instruction whether or not it is repeated. @param {Instruction} it */
const nameOf = (it) => [it.kind, it.title, ...it.steps].join();

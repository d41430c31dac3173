// The narration: what to do at the table, now.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityChip, colourMark, colourName, tint } from "../core/marks.js";
import { t } from "../core/words.js";

const NEVER_LEADS = ["undo", "shuffle"];

/**
 * Everything that the stage shows, so that it is redrawn and spoken only when this changes.
 * @param {State} state
 * @param {boolean} recalled This phone has asked for the last instruction again.
 */
export function scene(state, recalled) {
  const { narration, prompt, card } = state;
  const { instructions, again, notes, hints, resting } = narration.showing;
  const told = recalled ? again : instructions;
  const leaders = told.filter(({ kind }) => !NEVER_LEADS.includes(kind));
  const lead = leaders.find(({ repeated }) => !repeated) ?? leaders.at(-1) ?? told.at(-1);
  const between = resting && !recalled && prompt.type === "turn";
  const inStep =
    lead?.city &&
    lead.kind !== "outbreak" &&
    state.habits.pace === "card" &&
    card?.kind !== "epidemic" &&
    card?.kind !== "bottom";
  return {
    told,
    lead: lead ? told.indexOf(lead) : 0,
    notes: recalled ? [] : notes,
    hints: recalled ? [] : hints,
    cards: between ? state.step : inStep && !narration.question ? state.step.slice(0, -1) : [],
    between,
    numbered: prompt.type === "setup" && card === null,
    inForce: state.outcome ? [] : state.text.in_force,
    won: state.outcome === "won",
  };
}

/** @typedef {ReturnType<typeof scene>} Scene */

/** @param {Scene} shown */
export function stageClass({ told, lead, won }) {
  const { kind, repeated, colour } = told[lead];
  return `stage is-${won ? "won" : repeated ? "repeated" : kind} ${colour ? tint(colour) : ""}`;
}

/** @param {Scene} shown */
export function stageText(shown) {
  const { told, lead, notes } = shown;
  return [
    ...notes.map((note) => h("p", { class: "stage-notice" }, icon("check"), note)),
    ...told.flatMap((instruction, at) =>
      at === lead ? leading(instruction, shown.numbered) : beside(instruction),
    ),
    ...shown.hints.map((hint) => h("p", { class: "stage-hint" }, hint)),
    shown.inForce.length > 0 &&
      h("p", { class: "stage-notice in-force" }, icon("event"), shown.inForce.join(" · ")),
    shown.cards.length > 0 && cardsDrawn(shown),
  ];
}

/**
 * @param {Instruction} instruction
 * @param {boolean} numbered
 */
function leading(instruction, numbered) {
  const { heading, colour, title, city, steps, kind, marker } = instruction;
  const plain = !city && (kind === "pause" || kind === "ending");
  const size = plain ? "plain" : steps.length > 1 || !city ? "several" : "";
  return [
    (heading !== "" || colour !== null) &&
      h(
        "p",
        { class: "stage-heading eyebrow" },
        h("span", null, heading),
        colour && h("span", null, colourMark(colour), colourName(colour)),
      ),
    h("h2", { class: title.length > 11 ? "stage-title long" : "stage-title" }, title),
    marker !== "" && h("p", { class: "stage-marker" }, icon("outbreak"), marker),
    ...doing(instruction, numbered ? "ol" : "ul", size),
  ];
}

/** @param {Instruction} instruction */
function beside(instruction) {
  const { title, heading, kind, question } = instruction;
  // The question names its own city.
  if (question) return doing(instruction, "ul", "");
  const undone = kind === "undo";
  const name = h(
    "h3",
    null,
    undone && icon("undo"),
    h("span", null, title, undone && ` ${heading}`),
  );
  return [
    h(
      "div",
      { class: `stage-aside is-${kind}` },
      name,
      !instruction.repeated && instruction.marker !== "" && h("p", null, instruction.marker),
      doing(instruction, "ul", "several"),
    ),
  ];
}

/**
 * @param {Instruction} instruction
 * @param {"ol" | "ul"} tag
 * @param {string} size
 */
function doing({ steps, listed, repeated, caveat, question, if_full: ifFull }, tag, size) {
  const items = listed.length > 0 ? listed.map(cardRow) : steps.map((step) => h("li", null, step));
  const condition = caveat !== "" && h("p", { class: "stage-caveat" }, caveat);
  if (repeated && items.length > 0) {
    const warning = h("strong", null, t("Shown before. Do not do this twice."));
    return [h("div", { class: "stage-before" }, warning, h("ul", null, items), condition)];
  }
  return [
    items.length > 0 && h(tag, { class: `stage-steps ${size}` }, items),
    ifFull !== "" && h("p", { class: "stage-if-full" }, icon("outbreak"), ifFull),
    question !== "" && h("p", { class: "stage-question" }, question),
    condition,
  ];
}

/** @param {Instruction["listed"][number]} card */
function cardRow({ colour, name, does, hint, note }) {
  return h(
    "li",
    { class: "stage-row" },
    h("span", null, colourMark(colour), name),
    " ",
    hint !== "" && h("small", null, hint),
    " ",
    h("span", null, does),
    note !== "" && [" ", h("small", { class: "stage-row-note" }, note)],
  );
}

/** @param {Scene} shown */
function cardsDrawn({ cards, between }) {
  return h(
    "div",
    { class: between ? "stage-cards" : "stage-cards so-far" },
    h("p", { class: "eyebrow" }, between ? t("Last infected") : t("So far")),
    h("div", { class: "chips" }, cards.map(cityChip)),
  );
}

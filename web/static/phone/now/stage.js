// The instruction: what to do at the table, now.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityChip, colourMark, colourName, tint } from "../core/marks.js";
import { t } from "../core/words.js";

/** @import { Instruction, State } from "../core/types.js" */

/**
 * Everything that the stage shows, so that it is redrawn and spoken only when this changes.
 * @param {State} state
 * @param {{holding: boolean, recalled: boolean}} moment
 */
export function scene(state, { holding, recalled }) {
  const { text, prompt, card } = state;
  const between = holding ? null : text.between_turns;
  const given = between ?? text.instruction;
  const repeated = given.city !== null && (text.repeated || recalled);
  const instruction = repeated ? given : ledByItsOutbreak(given);
  // An epidemic's last step, the shuffle, is still to do.
  const owed = prompt.type === "intensify" && !instruction.question ? 1 : 0;
  const before = repeated ? instruction.steps.length - owed : 0;
  const earlier =
    instruction.city && card?.kind !== "epidemic" && card?.kind !== "bottom"
      ? state.step.slice(0, -1)
      : [];
  return {
    instruction,
    before,
    undone: text.undone,
    counted: text.counted,
    echo: between || repeated ? "" : text.echo,
    cards: between ? state.step : earlier,
    between: between !== null,
    numbered: prompt.type === "setup" && card === null,
    quiet: state.quiet_night && !state.outcome,
    won: state.outcome === "won",
  };
}

/**
 * An outbreak's own line is the title. A question's city there would seem to be the one breaking out.
 * @param {Instruction} instruction
 * @returns {Instruction}
 */
function ledByItsOutbreak(instruction) {
  const [title = "", ...steps] = instruction.steps;
  const spread =
    instruction.kind === "outbreak" || (instruction.kind === "question" && steps.length > 0);
  return spread ? { ...instruction, kind: "outbreak", title, steps } : instruction;
}

/** @typedef {ReturnType<typeof scene>} Scene */

/** @param {Scene} shown */
export function stageClass({ instruction, before, won }) {
  const mood = won ? "won" : before > 0 && !instruction.question ? "repeated" : instruction.kind;
  return `stage is-${mood} ${instruction.colour ? tint(instruction.colour) : ""}`;
}

/** @param {Scene} shown */
export function stageText(shown) {
  const { instruction, before, undone, echo } = shown;
  const { heading, colour, title, steps, caveat, question } = instruction;
  const fresh = steps.slice(before);
  const list = shown.numbered ? "ol" : "ul";
  return [
    undone &&
      h("p", { class: "stage-notice" }, icon("undo"), t("Taken back: {what}", { what: undone })),
    shown.counted && h("p", { class: "stage-notice" }, icon("outbreak"), shown.counted),
    echo && h("p", { class: "stage-notice" }, icon("check"), echo),
    h(
      "p",
      { class: "stage-heading eyebrow" },
      h("span", null, heading),
      colour && h("span", null, colourMark(colour), colourName(colour)),
    ),
    h("h2", { class: title.length > 11 ? "stage-title long" : "stage-title" }, title),
    before > 0 && shownBefore(steps.slice(0, before)),
    fresh.length > 0 &&
      h(
        list,
        { class: stepsClass(instruction, fresh) },
        fresh.map((step) => h("li", null, step)),
      ),
    caveat && (fresh.length > 0 || question) && h("p", { class: "stage-caveat" }, caveat),
    question && h("p", { class: "stage-question" }, question),
    shown.quiet && h("p", { class: "stage-notice" }, icon("moon"), t("One Quiet Night is waiting")),
    !question && shown.cards.length > 0 && cardsDrawn(shown),
  ];
}

/**
 * @param {Instruction} instruction
 * @param {string[]} steps
 */
function stepsClass({ city }, steps) {
  if (!city) return "stage-steps plain";
  return steps.length > 1 ? "stage-steps several" : "stage-steps";
}

/** @param {string[]} steps */
function shownBefore(steps) {
  return h(
    "div",
    { class: "stage-before" },
    h("strong", null, t("Shown before. Do not place these twice.")),
    h(
      "ul",
      null,
      steps.map((step) => h("li", null, step)),
    ),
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

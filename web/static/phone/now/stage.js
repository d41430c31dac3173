// What is on show, laid out. The companion has decided what that is.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityChip, colourMark, colourName, tint } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";

/** @param {State} state */
export function stageClass({ narration: { showing }, outcome }) {
  const { kind, repeated, colour } = showing.instructions[showing.focus];
  const look = outcome === "won" ? "won" : repeated ? "repeated" : kind;
  return `stage is-${look} ${colour ? tint(colour) : ""}`;
}

/** @param {State} state */
export function stageText(state) {
  const { instructions, focus, done, hints } = state.narration.showing;
  const inForce = state.outcome ? [] : state.narration.in_force;
  const numbered = state.prompt.type === "setup" && state.card === null;
  return [
    done.length > 0 && h("p", { class: "stage-notice" }, icon("check"), done.join(" · ")),
    ...instructions.flatMap((instruction, at) =>
      at === focus ? leading(instruction, numbered) : beside(instruction),
    ),
    ...hints.map((hint) => h("p", { class: "stage-hint" }, hint)),
    inForce.length > 0 &&
      h(
        "button",
        { class: "stage-notice in-force", onclick: openInForce },
        icon("event"),
        inForce.join(" · "),
        icon("next"),
      ),
    instructions[focus].kind === "turn" && state.step.length > 0 && lastInfected(state.step),
  ];
}

/**
 * @param {Instruction} instruction
 * @param {boolean} numbered
 */
function leading(instruction, numbered) {
  const { heading, colour, title, city, steps, kind, marker } = instruction;
  const plain = !city && ["turn", "pause", "quiet", "list", "ending"].includes(kind);
  const size = plain ? "plain" : kind === "outbreak" || steps.length > 1 || !city ? "several" : "";
  return [
    (heading !== "" || colour !== null) &&
      h(
        "p",
        { class: "stage-heading eyebrow" },
        h("span", null, placeOf(instruction)),
        colour && h("span", null, colourMark(colour), colourName(colour)),
      ),
    h("h2", { class: title.length > 11 ? "stage-title long" : "stage-title" }, title),
    marker !== "" && h("p", { class: "stage-marker" }, icon("outbreak"), marker),
    ...doing(instruction, numbered ? "ol" : "ul", size),
  ];
}

/** @param {Instruction} instruction */
function beside(instruction) {
  const { title, heading, aside, kind, marker, steps, repeated } = instruction;
  const undone = kind === "undo";
  const name = kind === "turn" ? t("Next: {name}", { name: title }) : title;
  // An epidemic's title is only its city.
  const under = kind === "turn" ? "" : kind === "epidemic" ? placeOf(instruction) : aside;
  return [
    h(
      "div",
      { class: `stage-aside is-${repeated ? "repeated" : kind}` },
      h("h3", null, undone && icon("undo"), h("span", null, name, undone && ` ${heading}`)),
      doing({ ...instruction, steps: marker ? [marker, ...steps] : steps }, "ul", "several"),
      under !== "" && h("p", null, under),
    ),
  ];
}

/** @param {Instruction} instruction */
const placeOf = ({ heading, aside }) => [heading, aside].filter(Boolean).join(" · ");

/**
 * @param {Instruction} instruction
 * @param {"ol" | "ul"} tag
 * @param {string} size
 */
function doing({ steps, listed, repeated, notes }, tag, size) {
  const items = [...steps.map((step) => h("li", null, step)), ...listed.map(cityRow)];
  const smallPrint = notes.map((note) => h("p", { class: "stage-caveat" }, note));
  if (repeated && items.length > 0) {
    const warning = h("strong", null, t("Shown before. Do not do this twice."));
    return [h("div", { class: "stage-before" }, warning, h("ul", null, items), smallPrint)];
  }
  return [items.length > 0 && h(tag, { class: `stage-steps ${size}` }, items), ...smallPrint];
}

/** @param {Instruction["listed"][number]} city */
function cityRow({ colour, name, does, note }) {
  return h(
    "li",
    { class: "stage-row" },
    h("span", null, colourMark(colour), name),
    " ",
    h("span", null, does),
    note !== "" && [" ", h("small", { class: "stage-row-note" }, note)],
  );
}

function openInForce() {
  const sentences = store.state?.narration.in_force_explained ?? [];
  openSheet(t("In force"), () => sentences.map((it) => h("p", null, it)));
}

/** @param {string[]} cards */
function lastInfected(cards) {
  return h(
    "div",
    { class: "stage-cards" },
    h("p", { class: "eyebrow" }, t("Last infected")),
    h("div", { class: "chips" }, cards.map(cityChip)),
  );
}

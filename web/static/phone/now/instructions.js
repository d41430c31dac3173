// Instructions as elements. The companion has decided what they say.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityChip, colourMark, colourName } from "../core/marks.js";
import { t } from "../core/words.js";

/** @import { Child } from "../core/dom.js" */

// A page can end after it. What is `optional` goes before a second page is begun.
const LINE = { "data-line": true };

/**
 * @param {State} state
 * @param {Instruction[]} instructions
 * @param {Instruction} lead
 * @param {(it: Instruction) => string} nameOf
 */
export function stageText(state, instructions, lead, nameOf) {
  const { done, hints, on_top: onTop } = state.narration.showing;
  const numbered = state.prompt.type === "setup" && state.card === null;
  /** @param {Instruction} it */
  const part = (it) => {
    const kind = it === lead ? "stage-lead" : `stage-aside is-${it.kind}`;
    return h(
      "section",
      { class: `stage-part ${kind}`, "data-name": nameOf(it) },
      it === lead ? head(it) : sideHead(it),
      toDo(it, numbered && it === lead),
      it.kind === "turn" && onTop.length > 0 && knownOnTop(onTop),
    );
  };
  return [
    done.length > 0 && h("p", { class: "stage-notice" }, icon("check"), done.join(" · ")),
    ...instructions.map(part),
    ...hints.map((hint) => h("p", { class: "stage-hint optional" }, hint)),
  ];
}

/** @param {Instruction} instruction */
function head(instruction) {
  const { heading, colour, title, city, kind } = instruction;
  const name = h("h2", { class: "stage-title", ...lineIfAlone(instruction) }, title);
  // A Chinese character is about two letters wide.
  const letters = title.replace(/\p{Script=Han}/gu, "xx").length;
  name.style.setProperty(
    "--letters",
    String(city && kind !== "outbreak" ? letters : Math.min(letters, 16)),
  );
  return [
    (heading !== "" || colour !== null) &&
      h(
        "p",
        { class: "stage-heading" },
        h("span", null, placeOf(instruction)),
        colour && h("span", null, colourMark(colour), colourName(colour)),
      ),
    name,
  ];
}

/** @param {Instruction} instruction */
function sideHead(instruction) {
  const { title, heading, aside, kind } = instruction;
  const name = kind === "turn" ? t("Next: {name}", { name: title }) : title;
  // An epidemic's title is only its city.
  const more = { turn: "", undo: heading, epidemic: placeOf(instruction) }[String(kind)] ?? aside;
  return h(
    "h3",
    lineIfAlone(instruction),
    kind === "undo" && icon("undo"),
    name,
    more !== "" && [" ", h("small", null, more)],
  );
}

/** @param {Instruction} instruction */
const lineIfAlone = ({ steps, listed, marker }) =>
  steps.length + listed.length === 0 && !marker ? LINE : {};

/** @param {Instruction} instruction */
const placeOf = ({ heading, aside }) => [heading, aside].filter(Boolean).join(" · ");

/** @param {Instruction} instruction @returns {Child} */
export function toDo(
  { kind, marker, steps, listed, notes, repeated, cubes, colour },
  numbered = false,
) {
  const shapes = Array.from({ length: cubes }, () => colourMark(colour));
  const items = steps.map((step, at) =>
    h(
      "li",
      { ...LINE, value: numbered && at + 1 },
      step,
      at === 0 && cubes > 0 && h("span", { class: "stage-cubes" }, shapes),
    ),
  );
  // The turn's one note is what lies on top, which is shown as cards.
  const smallPrint = kind === "turn" ? [] : notes;
  const parts = [
    marker !== "" && h("p", { class: "stage-marker", ...LINE }, marker),
    items.length > 0 && h(numbered ? "ol" : "ul", { class: "stage-steps" }, items),
    listed.length > 0 && h("ul", { class: `stage-rows of-${kind}` }, listed.map(cityRow)),
    ...smallPrint.map((note) => h("p", { class: "stage-caveat" }, note)),
  ];
  if (!repeated || items.length + listed.length === 0) return parts;
  const warning = h("strong", null, t("Shown before. Do not do this twice."));
  return h("div", { class: "stage-before" }, warning, parts);
}

/** @param {Instruction["listed"][number]} city */
function cityRow({ colour, name, does, note }) {
  return h(
    "li",
    { class: "stage-row", ...LINE },
    h("b", null, colourMark(colour), name),
    does !== "" && [" ", h("span", null, does)],
    note !== "" && [" ", h("small", null, note)],
  );
}

/** @param {readonly (readonly string[])[]} groups */
function knownOnTop(groups) {
  const cards = groups.flatMap((group, at) => [
    h("span", null, at === 0 ? t("On top") : t("then")),
    ...group.map(cityChip),
  ]);
  return h("p", { class: "stage-cards optional" }, cards);
}

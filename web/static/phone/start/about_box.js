// What New game says of its box: a campaign goes on, or is a tap away, and a file has a slip.

import { openEditor } from "../campaign/editing.js";
import { h } from "../core/dom.js";
import { t, tn } from "../core/words.js";
import { dropdown, row } from "../forms/fields.js";

const CAMPAIGNS_OFFERED = 2;

/**
 * @param {import("./choices.js").Choices} choices
 * @param {(BoxChoices & ShelfFacts)[]} shelf
 * @param {(id: string) => void} changeBox
 */
export function aboutTheBox(choices, shelf, changeBox) {
  const { box } = choices;
  const { campaign, warnings = "", unconfirmed = "" } = shelf.find(({ id }) => id === box.id) ?? {};
  const cards = Object.values(box.copies).reduce((sum, copies) => sum + copies, 0);
  const edit = () => openEditor(box.id).then((saved) => saved && changeBox(saved.id));
  const told =
    campaign === "kept"
      ? tn(
          "The campaign goes on, with {n} infection card.",
          "The campaign goes on, with {n} infection cards.",
          cards,
        )
      : t("This begins a campaign. Its deck carries to the next game.");
  const offered = shelf
    .filter((it) => it.campaign === "kept")
    .slice(-CAMPAIGNS_OFFERED)
    .map(({ id, name }) => row(null, t("Play {name}", { name }), null, () => changeBox(id)));
  return [
    warnings !== "" && warnings.split("\n").map((line) => h("p", { class: "problem" }, line)),
    !campaign && offered.length > 0 && h("div", null, offered),
    campaign && [
      h(
        "div",
        { class: "box-choice" },
        h("p", null, h("strong", null, box.name), h("br"), h("span", { class: "note" }, told)),
        h("button", { type: "button", class: "button", onclick: edit }, t("Edit")),
      ),
      unconfirmed !== "" && h("p", { class: "note" }, unconfirmed),
    ],
  ];
}

/**
 * A campaign that does not know its month is asked.
 * @param {import("./choices.js").Choices} choices
 * @param {import("./choices.js").Change} set
 */
export function monthField({ box: { dates }, month, attempt }, set) {
  const chosen = dates.find((it) => it.month === month && it.attempt === attempt);
  /** @type {[DateChoice | undefined, string][]} */
  const options = dates.map((it) => [it, it.name]);
  if (!chosen) options.unshift([undefined, ""]);
  const field = dropdown(chosen ? t("Month") : t("Which month?"), options, chosen, (it) =>
    set({ month: it?.month, attempt: it?.attempt }),
  );
  field.querySelector("select")?.toggleAttribute("required", true);
  return field;
}

// What New game says of its box: a campaign goes on, or is a tap away, and a file has a slip.

import { openEditor } from "../campaign/editing.js";
import { h } from "../core/dom.js";
import { t, tn } from "../core/words.js";
import { LONGEST_NOTE, row, textField } from "../forms/fields.js";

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
  const more = { maxlength: LONGEST_NOTE, placeholder: t("Such as the month") };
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
      textField(t("Note"), choices.note, (note) => Object.assign(choices, { note }), more),
    ],
  ];
}

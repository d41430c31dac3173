// What a list leaves open: a line to correct or leave out, or a choice.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { dropdown } from "../forms/fields.js";

/**
 * @param {ListQuestion} question
 * @param {string | undefined} given
 * @param {(answer: string | undefined) => void} answer
 */
export function questionRow({ text, choices, line, is_open }, given, answer) {
  const label = text[0].toUpperCase() + text.slice(1);
  const field =
    choices.length > 0
      ? dropdown(label, [[undefined, "…"], ...choices], given, answer)
      : correction(label, line, given, answer);
  return h("div", { class: is_open ? "paste-question open" : "paste-question" }, field);
}

/**
 * @param {string} label
 * @param {string} line
 * @param {string | undefined} given
 * @param {(answer: string | undefined) => void} answer
 */
function correction(label, line, given, answer) {
  const isOut = given === "";
  const props = { type: "text", autocomplete: "off", autocapitalize: "none", disabled: isOut };
  const input = h("input", { ...props, value: given || line, "data-key": label });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value.trim());
  };
  const toggle = { type: "button", onclick: () => answer(isOut ? undefined : "") };
  return h(
    "form",
    { class: "stack", onsubmit },
    h("label", { class: "labelled" }, label, input),
    h(
      "div",
      { class: "button-row" },
      !isOut && h("button", { class: "button small" }, t("Correct it")),
      h(
        "button",
        { ...toggle, class: "button small" },
        isOut ? t("Put it back") : t("Leave it out"),
      ),
    ),
  );
}

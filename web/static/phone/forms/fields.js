// The controls that the sheets share.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/words.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { IconName } from "../core/icons.js" */

let groups = 0;

/**
 * One of a few values, side by side.
 * @template Value
 * @param {Child} label
 * @param {[Value, Child][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 * @param {(value: Value) => string} [explain] A line under the choice.
 */
export function choice(label, options, chosen, choose, explain) {
  const name = `choice-${++groups}`;
  const note = explain && h("p", { class: "note" }, explain(chosen));
  const segments = options.map(([value, text], at) => {
    const onchange = () => {
      if (note) note.textContent = explain(value);
      choose(value);
    };
    const props = { type: "radio", name, "data-key": `${label} ${at}` };
    const input = h("input", { ...props, checked: value === chosen, onchange });
    return h("label", null, input, h("span", null, text));
  });
  return h(
    "fieldset",
    null,
    h("legend", null, label),
    h("div", { class: "segments" }, segments),
    note,
  );
}

/**
 * One of many values, or of long ones.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function dropdown(label, options, chosen, choose) {
  const items = options.map(([value, text]) => h("option", { selected: value === chosen }, text));
  const select = h("select", { "data-key": label, "aria-label": label }, items);
  select.addEventListener("change", () => choose(options[select.selectedIndex][0]));
  return h("label", { class: "labelled" }, label, select);
}

/**
 * A whole number, by typing or by two buttons.
 * @param {string} label
 * @param {number | null} value Null starts empty.
 * @param {number} most
 * @param {(value: number) => void} set
 */
export function stepper(label, value, most, set, least = 0) {
  const props = { type: "number", inputmode: "numeric", min: least, max: most, required: true };
  const input = h("input", { ...props, value, "aria-label": label });
  input.addEventListener("input", () => set(input.valueAsNumber));
  /**
   * @param {number} step
   * @param {IconName} picture
   * @param {string} name
   */
  const nudge = (step, picture, name) => {
    const onclick = () => {
      input.valueAsNumber = Math.max(least, Math.min(most, (input.valueAsNumber || 0) + step));
      set(input.valueAsNumber);
    };
    return h(
      "button",
      { type: "button", class: "icon-button", "aria-label": name, onclick },
      icon(picture),
    );
  };
  return h(
    "div",
    { class: "stepper" },
    h("span", null, label),
    nudge(-1, "minus", t("{what}: fewer", { what: label })),
    input,
    nudge(1, "plus", t("{what}: more", { what: label })),
  );
}

/**
 * A line of a menu. Without an action it is greyed out.
 * @param {Child} picture
 * @param {string} title
 * @param {Child} detail
 * @param {(() => unknown) | false} action
 */
export function row(picture, title, detail, action) {
  const props = { type: "button", class: "menu-row", "data-key": title };
  return h(
    "button",
    { ...props, disabled: !action, onclick: action || null },
    picture,
    h("span", null, h("strong", null, title), detail && h("small", null, detail)),
    icon("next"),
  );
}

/**
 * Fields and the button that sends them, which stays in reach however long the form is.
 * @param {string} action
 * @param {() => unknown} submit
 * @param {...Child} fields
 */
export function form(action, submit, ...fields) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(
    "form",
    { class: "sheet-form", onsubmit },
    ...fields,
    footer(h("button", { class: "button primary" }, action)),
  );
}

/** @param {...Child} buttons */
export const footer = (...buttons) => h("div", { class: "sheet-footer button-row" }, ...buttons);

/**
 * A field for a table code, which no keyboard should correct.
 * @param {string} label
 * @param {string} [placeholder] What an empty field means. Without one, a code is required.
 */
export function codeField(label, placeholder) {
  const plain = {
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
  };
  const input = h("input", {
    type: "text",
    class: "code-input",
    required: !placeholder,
    placeholder,
    ...plain,
  });
  return { input, field: h("label", { class: "labelled" }, label, input) };
}

/**
 * Something that is on or off.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
export function tick(label, checked, set) {
  const input = h("input", { type: "checkbox", checked, "data-key": label });
  input.addEventListener("change", () => set(input.checked));
  return h("label", { class: "tick" }, input, h("span", null, label));
}

/**
 * A line of text.
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} set
 * @param {Props} [more]
 */
export function textField(label, value, set, more) {
  const input = h("input", { type: "text", value, autocomplete: "off", ...more });
  input.addEventListener("input", () => set(input.value));
  return h("label", { class: "labelled" }, label, input);
}

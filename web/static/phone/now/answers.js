// The answers to a question. They never take Draw's place, so a rhythm of taps answers nothing.

import { h } from "../core/dom.js";
import { take } from "../plays/offers.js";

/** @import { Child } from "../core/dom.js" */
/** @typedef {(action: (state: State) => unknown) => () => void} Guard */

/**
 * @param {State} state
 * @param {Guard} guarded
 */
export function answers({ text, offered: { answers: plain, count } }, guarded) {
  const meanings = [text.instruction.if_yes, text.instruction.if_no];
  /** @param {Offer} offer @param {string} look @param {string} key @param {...Child} label */
  const button = (offer, look, key, ...label) =>
    h(
      "button",
      { class: `button ${look}`, "data-key": key, onclick: guarded(() => take(offer)) },
      ...label,
    );
  /** @param {Offer} offer */
  const trueCount = (offer) =>
    offer.options
      ? h(
          "div",
          { class: "true-counts", role: "group", "aria-label": offer.asks },
          h("span", null, offer.label),
          offer.options.map((it) => button(it, "", `had-${it.id}`, it.label)),
        )
      : button(offer, "quiet", offer.id, offer.label);
  return [
    h(
      "div",
      { class: "button-row" },
      plain.map((it, at) =>
        button(
          it,
          `answer ${it.id}`,
          it.id,
          h("b", null, it.label),
          h("small", null, meanings[at]),
        ),
      ),
    ),
    ...count.map(trueCount),
  ];
}

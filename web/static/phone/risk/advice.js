// What would lower this turn's risk, each with its effect in figures.

import { h } from "../core/dom.js";
import { cityChip, cityName, colourMark } from "../core/marks.js";
import { t } from "../core/words.js";
import { aside, panel } from "../forms/panels.js";

/** @import { Advice } from "../core/store.js" */

/** @param {Advice} advice */
export function advicePanels({ too_large: tooLarge, tips }) {
  if (tooLarge) return panel(t("Advice"), aside(t("This box is too large for advice.")));
  const panels = tips.filter(({ options }) => options.length > 0).map(tipPanel);
  if (panels.length > 0) return panels;
  return panel(
    t("Advice"),
    aside(
      tips.length > 0
        ? t("No single cube or event is known to lower this turn's risk.")
        : t("There is none at this point of the turn."),
    ),
  );
}

/** @param {TipView} tip */
function tipPanel({ title, options, assumes_epidemic: assumes }) {
  const items = options.map((option) =>
    h("li", null, h("div", { class: "advice-name" }, name(option)), effect(option)),
  );
  return panel(
    title,
    assumes && aside(t("These figures suppose an epidemic now.")),
    h("ol", { class: "advice-options" }, items),
  );
}

/** @param {TipOption} option */
function name({ city, colour, cities }) {
  const order = cities.map((it) => h("li", null, cityChip(it)));
  if (order.length > 0) return h("ol", { class: "advice-order" }, order);
  if (!city) return t("Play it now");
  return colour
    ? [colourMark(colour, { spoken: true }), cityName(city)]
    : t("Remove {city}", { city: cityName(city) });
}

/** @param {TipOption} option */
function effect({ changes }) {
  const lines = changes.map(({ label, before, after }) =>
    h("div", null, h("dt", null, label), h("dd", null, t("{before} → {after}", { before, after }))),
  );
  return lines.length > 0 && h("dl", { class: "advice-effect" }, lines);
}

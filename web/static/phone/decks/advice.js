// What would lower this turn's risk, each with its effect in figures.

import { h } from "../core/dom.js";
import { cityChip, cityName, colourMark, colourName } from "../core/marks.js";
import { store } from "../core/store.js";
import { language, percent, t } from "../core/words.js";
import { openCity } from "../map/city_sheet.js";
import { aside, panel } from "./parts.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Count, Figures, Option, Outlook, Tip } from "../core/types.js" */

/**
 * A mean number of outbreaks. Only none at all reads 0.
 * @param {number} value
 */
export function mean(value) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  if (value === 0) return "0";
  const text = Math.max(value, 0.01).toLocaleString(language, digits);
  return value < 0.005 ? `<${text}` : text;
}

/** @param {Outlook["advice"]} advice */
export function advicePanels(advice) {
  const { too_large: tooLarge, ...given } = advice;
  if (tooLarge) return panel(t("Advice"), aside(t("This box is too large for advice.")));
  const tips = [
    tipPanel(t("Treat one cube"), advice.treat, ({ city, colour }) => [
      colourMark(colour, { spoken: true }),
      cityName(city ?? ""),
    ]),
    tipPanel(t("Forecast"), advice.forecast, ({ cities }) =>
      h(
        "ol",
        { class: "advice-order" },
        cities?.map((city) => h("li", null, cityChip(city))),
      ),
    ),
    tipPanel(t("Resilient Population"), advice.resilient_population, ({ city }) =>
      t("Remove {city}", { city: cityName(city ?? "") }),
    ),
    tipPanel(t("One Quiet Night"), advice.one_quiet_night, () => t("Play it now")),
  ].filter((tip) => tip !== null);
  if (tips.length > 0) return tips;
  const asked = Object.values(given).some((tip) => tip !== null);
  return panel(
    t("Advice"),
    aside(
      asked
        ? t("No single cube or event lowers this turn's risk.")
        : t("There is none at this point of the turn."),
    ),
  );
}

/**
 * @param {string} title
 * @param {Tip | null} tip
 * @param {(option: Option) => Child} name
 */
function tipPanel(title, tip, name) {
  if (!tip?.options.length) return null;
  const bounded = tip.check.length > 0 || store.odds?.at_most;
  const options = tip.options.map((option) =>
    h(
      "li",
      null,
      h("div", { class: "advice-name" }, name(option), bounded && h("small", null, t("at most"))),
      effect(tip.before, option.after),
    ),
  );
  return panel(
    title,
    tip.assumes_epidemic && aside(t("These figures suppose an epidemic now.")),
    h("ol", { class: "advice-options" }, options),
    tip.check.length > 0 && [
      aside(t("This rests on unconfirmed counts. Check these first:")),
      countButtons(tip.check, title),
    ],
  );
}

/**
 * @param {Figures} before
 * @param {Figures} after
 */
function effect(before, after) {
  /** @type {[string, keyof Figures, (value: number) => string][]} */
  const rows = [
    [t("Losing"), "loss", percent],
    [t("An outbreak"), "outbreak", percent],
    [t("Outbreaks on average"), "expected_outbreaks", mean],
  ];
  const lines = rows
    .filter(([, name]) => name === "outbreak" || before[name] > 0 || after[name] > 0)
    .map(([label, name, show]) => {
      const change = { before: show(before[name]), after: show(after[name]) };
      return h("div", null, h("dt", null, label), h("dd", null, t("{before} → {after}", change)));
    });
  return h("dl", { class: "advice-effect" }, lines);
}

/**
 * @param {Count[]} counts
 * @param {string} where Tells these buttons from others of the same cities.
 */
export function countButtons(counts, where) {
  const items = counts.map(({ city, colour }) => {
    const names = { city: cityName(city), colour: colourName(colour) };
    const props = {
      class: "deck-card",
      "data-key": `${where} ${city} ${colour}`,
      "aria-label": t("Count {colour} in {city}", names),
      onclick: () => openCity(city),
    };
    return h("li", null, h("button", props, colourMark(colour), names.city));
  });
  return h("ul", { class: "deck-cards" }, items);
}

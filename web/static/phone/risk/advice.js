// What would lower this turn's risk, each with its effect in figures.

import { h } from "../core/dom.js";
import { cityChip, cityName, colourMark } from "../core/marks.js";
import { t } from "../core/words.js";
import { aside, panel } from "../decks/parts.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Advice, Option, Tip } from "../core/types.js" */

/** @param {Advice} advice */
export function advicePanels({ too_large: tooLarge, tips }) {
  if (tooLarge) return panel(t("Advice"), aside(t("This box is too large for advice.")));
  const panels = [
    tipPanel(t("Treat one cube"), tips.treat, ({ city, colour }) => [
      colourMark(colour, { spoken: true }),
      cityName(city ?? ""),
    ]),
    tipPanel(t("Forecast"), tips.forecast, ({ cities }) =>
      h(
        "ol",
        { class: "advice-order" },
        cities.map((city) => h("li", null, cityChip(city))),
      ),
    ),
    tipPanel(t("Resilient Population"), tips.resilient_population, ({ city }) =>
      t("Remove {city}", { city: cityName(city ?? "") }),
    ),
    tipPanel(t("One Quiet Night"), tips.one_quiet_night, () => t("Play it now")),
  ].filter((tip) => tip !== null);
  if (panels.length > 0) return panels;
  return panel(
    t("Advice"),
    aside(
      Object.keys(tips).length > 0
        ? t("No single cube or event is known to lower this turn's risk.")
        : t("There is none at this point of the turn."),
    ),
  );
}

/**
 * @param {string} title
 * @param {Tip | undefined} tip
 * @param {(option: Option) => Child} name
 */
function tipPanel(title, tip, name) {
  if (!tip?.options.length) return null;
  const options = tip.options.map((option) =>
    h("li", null, h("div", { class: "advice-name" }, name(option)), effect(option)),
  );
  return panel(
    title,
    tip.assumes_epidemic && aside(t("These figures suppose an epidemic now.")),
    h("ol", { class: "advice-options" }, options),
  );
}

/** @param {Option} option */
function effect({ changes }) {
  const lines = changes.map(({ label, before, after }) =>
    h("div", null, h("dt", null, label), h("dd", null, t("{before} → {after}", { before, after }))),
  );
  return lines.length > 0 && h("dl", { class: "advice-effect" }, lines);
}

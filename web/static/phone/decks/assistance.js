// How much help the table wants. Some see odds as cheating, so it is one setting for everyone.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";

/** @import { Assistance } from "../core/types.js" */

const levels = () => ({
  off: { name: t("Counters only"), shows: t("No chances of any kind.") },
  cards: { name: t("Card chances"), shows: t("The chance of each card and of an epidemic.") },
  all: { name: t("All odds"), shows: t("Also the risk of outbreaks and of losing, and advice.") },
});

/** @param {Assistance} level */
export function assistanceButton(level) {
  return h(
    "button",
    { class: "button quiet", "data-key": "assistance", onclick: openAssistance },
    icon("chance"),
    t("Assistance: {level}", { level: levels()[level].name }),
  );
}

export function openAssistance() {
  openSheet(t("Assistance"), ({ close, watch }) => {
    const choices = h("div", { class: "stack" });
    const current = () => store.state?.settings.assistance;
    /** @param {string} assistance */
    async function choose(assistance) {
      if (assistance === current() || (await send({ type: "set-assistance", assistance }))) close();
    }
    watch(() =>
      redraw(choices, current(), () =>
        Object.entries(levels()).map(([level, { name, shows }]) =>
          h(
            "button",
            {
              class: "assistance-level",
              "data-key": level,
              "aria-pressed": level === current(),
              onclick: () => choose(level),
            },
            h("span", null, h("strong", null, name), h("span", { class: "muted" }, shows)),
            level === current() && icon("check"),
          ),
        ),
      ),
    );
    return [h("p", { class: "muted" }, t("This applies to the panel and every phone.")), choices];
  });
}

// The rules reference.

import { get } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { fold } from "../forms/panels.js";
import { basics, eventTiming, finePoints, withExpansions } from "./topics.js";

/** @import { Topic } from "./topics.js" */

export function openRules() {
  const [roles, events] = [h("div"), h("div")];
  /** @param {Box} box */
  const show = (box) => {
    put(
      roles,
      entries(Object.keys(box.roles).map((it) => [box.roles[it], box.powers[it].join(" ")])),
    );
    put(events, entries(Object.values(box.events).map(({ name, summary }) => [name, summary])));
  };
  if (store.box) show(store.box);
  else
    get("/api/boxes/second-edition").then(show, (error) => put(roles, h("p", null, error.message)));
  openSheet(t("Rules"), () =>
    h(
      "div",
      { class: "reference" },
      basics(store.state?.narration.winning).map(topic),
      fold("rules-roles", t("Roles"), roles),
      fold("rules-events", t("Events"), [h("p", null, eventTiming()), events]),
      expansions(),
      finePoints().map(topic),
      h("p", { class: "muted" }, t("An unofficial summary.")),
    ),
  );
}

/** Only those of the game in play. */
function expansions() {
  const { box, state } = store;
  if (!box || !state || state.settings.expansions.length === 0) return null;
  const drawn = Object.values(box.drawn_cards).map(({ name, summary }) => [name, summary]);
  const challenges = box.expansions.flatMap((it) => it.challenges);
  return [
    topic(withExpansions()),
    ...challenges
      .filter(({ id }) => state.settings.challenges.includes(id))
      .map(({ name, rules }) => topic([name, [...rules]])),
    drawn.length > 0 && fold("rules-drawn", t("Special cards"), entries(drawn)),
  ];
}

/** @param {Topic} topic */
function topic([title, points]) {
  const items = points.map((point) => h("li", null, point));
  return fold(`rules-${title}`, title, h("ul", null, items));
}

/** @param {string[][]} described */
const entries = (described) =>
  h(
    "dl",
    null,
    described.map(([name, text]) => [h("dt", null, name), h("dd", null, text)]),
  );

// The rules reference.

import { get } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { fold } from "../decks/parts.js";
import { eventNames, eventText, rolePowers } from "./roles.js";
import { basics, eventTiming, finePoints } from "./topics.js";

/** @import { Topic } from "./topics.js" */

export function openRules() {
  const edition = store.state?.settings.edition ?? 2;
  const roles = h("div");
  get(`/api/editions/${edition}`).then(
    (/** @type {{roles: Record<string, string>}} */ box) =>
      put(
        roles,
        entries(box.roles, (role) => rolePowers(role, edition).join(" ")),
      ),
    (error) => put(roles, h("p", null, error.message)),
  );
  const events = [h("p", null, eventTiming()), entries(eventNames(), eventText)];
  openSheet(t("Rules"), () =>
    h(
      "div",
      { class: "reference" },
      basics().map(topic),
      fold("rules-roles", t("Roles"), roles),
      fold("rules-events", t("Events"), events),
      finePoints().map(topic),
      h("p", { class: "muted" }, t("An unofficial summary of the base game.")),
    ),
  );
}

/** @param {Topic} topic */
function topic([title, points]) {
  const items = points.map((point) => h("li", null, point));
  return fold(`rules-${title}`, title, h("ul", null, items));
}

/**
 * @param {Record<string, string>} names
 * @param {(id: string) => string} describe
 */
function entries(names, describe) {
  const pairs = Object.entries(names).map(([id, name]) => [
    h("dt", null, name),
    h("dd", null, describe(id)),
  ]);
  return h("dl", null, pairs);
}

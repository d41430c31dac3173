// The actions that move no pawn.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { openPlays } from "../plays/following.js";
import { offered, offerRow, take } from "../plays/offers.js";
/** @param {string} type */
export const actionsOf = (type) => offered("actions").filter((it) => it.commands[0].type === type);

export const actionRows = () =>
  offered("role", "actions").flatMap((it) => (it.id === "pass" ? [] : offerRow(it)));

export function openActions() {
  openPlays(t("Act"), (state) => [
    h(
      "div",
      null,
      actionRows(),
      actionsOf("pass").map((it) => offerRow(it)),
    ),
    actionRows().length === 0 &&
      h("p", { class: "note" }, t("This phone has nothing to treat, build, share or cure here.")),
    state.settings.hands === "private" &&
      h("p", { class: "note" }, t("A private card is spent or given from its holder's phone.")),
  ]);
}

/** With one colour in the city, there is nothing to ask. */
export function treat() {
  const [only, other] = actionsOf("treat");
  if (!other) return take(only);
  return openPlays(t("Treat"), () =>
    h(
      "div",
      null,
      actionsOf("treat").map((it) => offerRow(it)),
    ),
  );
}

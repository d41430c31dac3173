// The events that this phone can play now, on anyone's turn.

import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { openPlays } from "./following.js";
import { offered, offerRow } from "./offers.js";

export function openEvents() {
  openPlays(t("Play an event"), () => {
    const rows = offered("events").map((it) => offerRow(it));
    const note = store.full ? t("An event costs no action.") : t("Other events need no entry.");
    return [
      h("div", null, rows),
      h("p", { class: "note" }, rows.length > 0 ? note : t("No event can be played now.")),
    ];
  });
}

/** For a list that has other plays in it too. @param {Offer} event */
export const eventRow = (event) =>
  offerRow(
    event,
    store.box?.events[event.id] && { label: t("Play {card}", { card: event.label }) },
  );

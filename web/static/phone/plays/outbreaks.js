// The list of the cities that can still break out.

import { h, put } from "../core/dom.js";
import { colourMark } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { cardOffer, offerRow } from "./offers.js";

export function openSuspects() {
  if (!mayPlay()) return;
  openSheet(t("Which city was full?"), ({ close, refreshing }) => {
    const rows = h("div");
    /** @param {SuspectView} suspect */
    const line = ({ colour, label, detail, command }) =>
      row(
        colourMark(colour, { spoken: true }),
        label,
        detail,
        async () => (await send(command)) && close(),
      );
    refreshing(() => {
      const all = store.state?.narration.keys.outbreak.suspects ?? [];
      const cardless = cardOffer("cardless-outbreak");
      put(rows, all.map(line), cardless && offerRow(cardless));
    });
    return rows;
  });
}

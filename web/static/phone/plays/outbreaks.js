// Telling the companion what it did not ask: which city was full, or that the cubes ran out.

import { h, put } from "../core/dom.js";
import { cityColour, cityName, colourMark } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { confirm, openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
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
      // The card on show leads, even if none of its cities should have been full.
      const leads = all[0]?.may_be_full ? undefined : all[0]?.command.card;
      const likely = all.filter((it) => it.may_be_full || it.command.card === leads);
      const others = all.filter((it) => !likely.includes(it));
      const rest = h("summary", null, t("Cities that should have had room"));
      const cardless = cardOffer("cardless-outbreak");
      put(
        rows,
        likely.map(line),
        cardless && offerRow(cardless),
        others.length > 0 && h("details", null, rest, others.map(line)),
      );
    });
    return rows;
  });
}

export async function sayRanOut() {
  const body = t("Needing a cube that the supply does not have loses the game.");
  if (
    await confirm(t("We ran out"), body, t("Yes, the game is lost"), { plays: true, danger: true })
  )
    await send({ type: "set-outcome", outcome: "cubes" });
}

/** In a game with questions, for a city that was not asked about. */
export function declareOutbreak() {
  const { box } = store;
  if (!box || !mayPlay()) return;
  openSheet(t("An outbreak the companion missed"), ({ close, refreshing }) => {
    /** @param {string | null} city */
    const declare = async (city) => city && (await send({ type: "outbreak", city })) && close();
    const another = async () => declare(await pickCard(t("Which city broke out?"), { box }));
    const rows = h("div");
    refreshing(() =>
      put(
        rows,
        (store.state?.narration.keys.outbreak.cities ?? []).map((city) =>
          row(colourMark(cityColour(city)), cityName(city), null, () => declare(city)),
        ),
        row(null, t("Another city"), null, another),
      ),
    );
    return [h("p", { class: "note" }, t("Which city had no room for its cube?")), rows];
  });
}

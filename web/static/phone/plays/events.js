// The three events that touch the infection deck.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { everyCard } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { openForecast } from "./forecast.js";

/** @import { IconName } from "../core/icons.js" */

export function openEvents() {
  if (!mayPlay()) return;
  openSheet(t("Play an event"), ({ close, watch }) => {
    /** @type {[string, IconName, string, string, () => unknown][]} */
    const events = [
      [
        "forecast",
        "decks",
        t("Forecast"),
        t("See the next infection cards and reorder them"),
        playForecast,
      ],
      [
        "one-quiet-night",
        "moon",
        t("One Quiet Night"),
        t("The next infect step turns no card"),
        playQuietNight,
      ],
      [
        "resilient-population",
        "minus",
        t("Resilient Population"),
        t("Take one discard out of the game"),
        playResilientPopulation,
      ],
    ];
    const rows = h("div");
    watch(() => {
      const offered = store.state?.offers.events ?? [];
      redraw(rows, offered, () =>
        events.map(([card, picture, name, effect, play]) => {
          const choose = () => {
            if (!upToDate()) return;
            close();
            play();
          };
          return row(icon(picture), name, effect, offered.includes(card) && choose);
        }),
      );
    });
    return [rows, h("p", { class: "note" }, t("Other events need no entry."))];
  });
}

const playQuietNight = () => send({ type: "event", card: "one-quiet-night" });

export async function playForecast() {
  if ((await send({ type: "event", card: "forecast" })) && store.state) openForecast(store.state);
}

export async function playResilientPopulation() {
  const { state, box } = store;
  if (!state || !box || !mayPlay()) return;
  const real = state.settings.infection_deck === "real";
  const city = await pickCard(t("Which discard leaves the game?"), ({ infection } = state) => ({
    box,
    likely: infection.discard,
    allowed: real ? everyCard(box) : infection.discard,
  }));
  if (city) send({ type: "event", card: "resilient-population", city });
}

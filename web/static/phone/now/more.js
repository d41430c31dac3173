// Whatever a turn needs less often than the four keys.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/play.js";
import { upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { turnCard } from "../plays/cards.js";
import { openCures } from "../plays/cures.js";
import { openEvents } from "../plays/events.js";
import { openPlays } from "../plays/following.js";
import { offered } from "../plays/offers.js";
import { openCorrections } from "../sheets/corrections.js";

export function openMore() {
  openPlays(t("More"), (state, close) => {
    /**
     * @param {string} name
     * @param {import("../core/icons.js").IconName} picture
     * @param {string} title
     * @param {(() => unknown) | false} act
     */
    const item = (name, picture, title, act, plays = false) => {
      const tapped = () => {
        if (!act || (plays && !upToDate())) return;
        close();
        act();
      };
      const made = row(icon(picture), title, null, act && tapped);
      made.classList.add(`more-${name}`);
      return made;
    };
    const oneCard = state.narration.keys.one_card;
    return h(
      "div",
      null,
      !store.full && item("cure", "cure", t("Cure"), offered("cures").length > 0 && openCures),
      item("event", "event", t("Event"), offered("events").length > 0 && openEvents),
      oneCard && item("card", "decks", t("A card at a time"), () => turnCard("draw"), true),
      item("correct", "edit", t("Correct"), openCorrections),
      item("redo", "redo", t("Redo"), state.can_redo && (() => send({ type: "redo" })), true),
    );
  });
}

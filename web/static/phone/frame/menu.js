// Everything that is not part of a turn.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { languages, t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { openHabits, openNewGame, openRules, openShelf, openUnderWay } from "../lazy/features.js";
import { turnCard } from "../plays/cards.js";
import { openRealCards } from "../sheets/real_cards.js";
import { assistanceNames, openAssistance } from "../table/assistance.js";
import { openInvitation, openJoin } from "../table/code.js";
import { openLanguages } from "../table/language.js";

/** @import { IconName } from "../core/icons.js" */

export function openMenu() {
  const { state, joined, full } = store;
  openSheet(t("Menu"), ({ close }) => {
    /**
     * @param {IconName} picture
     * @param {string} title
     * @param {() => unknown} open
     */
    const item = (picture, title, open, detail = "") =>
      row(icon(picture), title, detail, () => {
        close();
        open();
      });
    return h(
      "div",
      null,
      joined
        ? item("code", t("Invite a player"), openInvitation)
        : item("code", t("Join the table"), () => openJoin()),
      full && state?.settings.hands === "private" && item("seat", t("Seats"), full.openSeats),
      joined &&
        state?.narration.keys.one_card &&
        item("decks", t("A card at a time"), () => turnCard("draw"), t("For this step")),
      item("voice", t("Voice and habits"), openHabits),
      item("book", t("Rules"), openRules),
      item("plus", t("New game"), openNewGame),
      item("edit", t("Enter a game under way"), openUnderWay),
      item("cube", t("Boxes and campaigns"), openShelf),
      state &&
        item(
          "chance",
          t("Assistance"),
          openAssistance,
          assistanceNames()[state.settings.assistance],
        ),
      canUseRealCards() && item("decks", t("Continue with real cards"), openRealCards),
      item("language", t("Language"), openLanguages, Object.values(languages).join(" · ")),
      item("panel", t("Open the panel"), () => location.assign("/panel")),
    );
  });
}

/** Dealt epidemics have to be stacked only if the companion is gone. */
export function canUseRealCards() {
  const { settings, outcome } = store.state ?? {};
  const stacks = settings?.epidemic_cards === "dealt" && (store.silent || !store.online);
  return (settings?.infection_deck === "dealt" || stacks) && !outcome;
}

// Everything that is not part of a turn.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { languages, t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { openNewGame, openRules, openSettings, openShelf } from "../lazy/features.js";
import { openRealCards } from "../sheets/real_cards.js";
import { openInvitation, openJoin } from "../table/code.js";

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
      item("book", t("Rules"), openRules),
      item("plus", t("New game"), openNewGame),
      item("cube", t("Boxes and campaigns"), openShelf),
      canUseRealCards() && item("decks", t("Continue with real cards"), openRealCards),
      // The languages' own names lead a stranger to theirs.
      item("language", t("Settings"), openSettings, Object.values(languages).join(" · ")),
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

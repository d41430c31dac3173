// Cards coming into a hand and leaving it: drawing, naming real cards, and the hand limit.

import { h } from "../core/dom.js";
import { cardMark, cityName } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { list, t, tn } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard, sorted } from "../forms/picker.js";
import { turnCard } from "../plays/cards.js";
import { eventRow } from "../plays/events.js";
import { openPlays } from "../plays/following.js";
import { cardOffer, offered, take } from "../plays/offers.js";

/** @param {State} state */
export function drawPlayerCards(state) {
  const [title, line] = state.narration.keys.draw.question ?? [];
  if (!title) return turnCard("draw");
  return openSheet(title, ({ close }) => {
    const draw = () => {
      if (!upToDate()) return;
      close();
      turnCard("draw");
    };
    return [
      h("p", null, line),
      h(
        "div",
        { class: "button-row" },
        h("button", { class: "button", onclick: draw }, t("Draw anyway")),
        h("button", { class: "button primary", onclick: close }, t("Keep acting")),
      ),
    ];
  });
}

/** @param {number} seat */
export const naming = (seat) => offered("hands").find((it) => it.id === `take ${seat}`);

export const discardable = () => offered("hands").filter((it) => it.commands[0].type === "discard");

/**
 * Asks for one card after another, until the seat has named them all.
 * @param {number} seat
 */
export async function nameCards(seat) {
  const { state, box } = store;
  const offer = naming(seat);
  if (!state || !box || !offer?.params || !mayPlay()) return;
  const [{ asks, choices: likely, others }] = offer.params;
  const epidemic = seat === state.active && cardOffer("epidemic") ? ["epidemic"] : [];
  const held = state.players[seat]?.hand ?? [];
  const card = await pickCard(asks, {
    box,
    likely: [...epidemic, ...likely],
    allowed: [...epidemic, ...likely, ...others],
    hint: [
      offer.detail,
      held.length > 0 && t("In hand: {cards}", { cards: list(held.map(cityName)) }),
    ]
      .filter(Boolean)
      .join(" "),
    // Several players name their hands at once, and must not keep interrupting each other.
    stillAsked: (now) =>
      now.game === state.game &&
      now.turn === state.turn &&
      now.epidemics === state.epidemics &&
      now.players[seat]?.cards === held.length,
  });
  if (card === "epidemic") await turnCard("epidemic");
  // Not awaited: the buttons behind the next sheet are free meanwhile.
  else if (card && (await send({ type: "take", card, seat }))) nameCards(seat);
}

export function openDiscards() {
  openPlays(t("Over the hand limit"), ({ prompt }) => {
    const cards = sorted(discardable().map(({ about }) => about?.card));
    if (cards.length === 0) return h("p", { class: "note" }, t("There is nothing to discard now."));
    const rows = discardable()
      .sort((a, b) => cards.indexOf(a.about?.card) - cards.indexOf(b.about?.card))
      .map((it) =>
        row(cardMark(it.about?.card), it.label, null, async () => {
          if ((await take(it)) && discardable().length > 0) openDiscards();
        }),
      );
    return [
      h(
        "p",
        { class: "note" },
        tn(
          "Discard {n} card, or play an event",
          "Discard {n} cards, or play events",
          prompt.cards ?? 0,
        ),
      ),
      h("div", null, offered("events").map(eventRow), rows),
    ];
  });
}

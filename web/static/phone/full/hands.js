// Cards coming into a hand and leaving it: drawing, naming real cards, and the hand limit.

import { h } from "../core/dom.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { list, t, tn } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { turnCard } from "../plays/cards.js";
import { cardMark, cardName, otherCards, seatName, sorted } from "./cards.js";
import { eventRows } from "./events.js";
import { legal, openPlays, playOne } from "./legal.js";

/** @import { Box, State } from "../core/types.js" */

/** @param {State} state */
export function drawPlayerCards(state) {
  const unused = state.actions_left ?? 0;
  if (unused === 0) return turnCard("draw");
  const title = tn("Give up {n} action?", "Give up {n} actions?", unused);
  return openSheet(title, ({ close }) => {
    const draw = () => {
      if (!upToDate()) return;
      close();
      turnCard("draw");
    };
    return [
      h("p", null, t("Drawing ends {name}'s actions.", { name: seatName(state.active) })),
      h(
        "div",
        { class: "button-row" },
        h("button", { class: "button", onclick: draw }, t("Draw anyway")),
        h("button", { class: "button primary", onclick: close }, t("Keep acting")),
      ),
    ];
  });
}

/** @param {number | undefined} seat */
export const namable = (seat) =>
  legal("take").flatMap((play) => (play.seat === seat && play.card) || []);

/**
 * Asks for one card after another, until the seat has named them all.
 * @param {number} seat
 */
export async function nameCards(seat) {
  const { state, box } = store;
  const likely = namable(seat);
  if (!state || !box || likely.length === 0 || !mayPlay()) return;
  const epidemic = seat === state.active && state.offers.epidemic ? ["epidemic"] : [];
  const held = state.players[seat]?.hand ?? [];
  const card = await pickCard(t("Which card did {name} get?", { name: seatName(seat) }), {
    box: withOtherCards(box),
    likely: [...epidemic, ...likely],
    allowed: [...epidemic, ...likely, ...seenElsewhere(state, seat)],
    hint: held.length > 0 ? t("In hand: {cards}", { cards: list(held.map(cardName)) }) : "",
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

/**
 * The box would not expect these, and offers to accept them anyway.
 * @param {State} state
 * @param {number} seat
 */
function seenElsewhere({ players, player_discard = [] }, seat) {
  const others = players.flatMap(({ hand }, at) => (at === seat ? [] : (hand ?? [])));
  return [...others, ...player_discard].filter((card) => card !== "epidemic");
}

/** Lets the city picker list events too. @param {Box} box @returns {Box} */
function withOtherCards(box) {
  const nowhere = { colour: "", links: [], latitude: null, longitude: null };
  const others = Object.entries(otherCards()).map(([card, name]) => [
    card,
    { ...nowhere, name, spellings: [name] },
  ]);
  return { ...box, cities: { ...box.cities, ...Object.fromEntries(others) } };
}

export function openDiscards() {
  openPlays(t("Over the hand limit"), ({ prompt }) => {
    const plays = legal("discard");
    if (plays.length === 0) return h("p", { class: "note" }, t("There is nothing to discard now."));
    const rows = sorted(plays.map(({ card }) => card ?? "")).map((card) =>
      row(cardMark(card), t("Discard {card}", { card: cardName(card) }), null, async () => {
        const played = await playOne(plays.filter((play) => play.card === card));
        if (played && legal("discard").length > 0) openDiscards();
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
      h("div", null, eventRows(), rows),
    ];
  });
}

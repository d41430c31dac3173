// Setting what only `full` tracks: pawns, stations, actions and hands.

import { h } from "../core/dom.js";
import { cityName } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { list, t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { askNumber, chooseOne, correct } from "../plays/corrections.js";
import { cardMark, cardName, seatMark, seatName, sorted } from "./cards.js";

/** @import { Box, Command, State } from "../core/types.js" */

// Only a bound for the field: the box checks the count.
const MOST_ACTIONS = 4;

/**
 * @param {State} state
 * @param {Box} box
 */
export function corrections(state, box) {
  const { actions_left: left = 0, stations = [] } = state;
  const setActions = () =>
    askNumber(
      t("Correct the count"),
      t("Actions left"),
      (now) => now.actions_left ?? 0,
      MOST_ACTIONS,
      (actions) => correct({ type: "set-actions", actions }),
    );
  const setStation = async () => {
    const hint = t("Tap a station to remove it, or another city to add one.");
    const city = await pickCard(t("Which city?"), {
      box,
      hint,
      ...(stations.length > 0 && { likely: stations }),
    });
    if (city) correct({ type: "set-station", city, present: !stations.includes(city) });
  };
  /** @param {number} seat */
  const setPawn = async (seat) => {
    const city = await pickCard(t("Where is {name}?", { name: seatName(seat) }), { box });
    if (city) correct({ type: "set-pawn", seat, city });
  };
  const everyone = state.players.map((_, seat) => seat);
  const inView = state.settings.hands === "open" ? everyone : state.seats;
  return [
    row(null, t("A pawn's city"), null, () => chooseSeat(t("Whose pawn?"), everyone, setPawn)),
    row(null, t("Stations"), list(stations.map(cityName)), setStation),
    row(null, t("Actions left"), String(left), setActions),
    row(
      null,
      t("Cards in a hand"),
      null,
      inView.length > 0 &&
        (() => chooseSeat(t("Whose hand?"), inView, (seat) => correctHand(state, seat))),
    ),
  ];
}

/**
 * @param {string} title
 * @param {number[]} seats
 * @param {(seat: number) => unknown} choose
 */
function chooseSeat(title, seats, choose) {
  if (seats.length === 1) return choose(seats[0]);
  return openSheet(title, () =>
    h(
      "div",
      null,
      seats.map((seat) => row(seatMark(seat), seatName(seat), null, () => choose(seat))),
    ),
  );
}

/**
 * @param {State} state
 * @param {number} seat
 */
function correctHand({ players, settings, player_discard = [] }, seat) {
  /** @type {(card: string, to: string) => Command} */
  const move = (card, to) => ({ type: "move-card", seat, card, to });
  /** @param {string} card */
  const held = (card) => {
    /** @type {[string, Command][]} */
    const ways = [[t("It belongs in the discards"), move(card, "discard")]];
    if (settings.player_deck === "real")
      ways.push([t("It is another card: name it again"), move(card, "unnamed")]);
    return row(cardMark(card), cardName(card), null, () => chooseOne(cardName(card), ways));
  };
  const pile = sorted(player_discard.filter((card) => card !== "epidemic"));
  const takeBack = () =>
    chooseOne(
      t("Which discard?"),
      pile.map((card) => [cardName(card), move(card, "hand")]),
    );
  openSheet(t("{name}'s hand", { name: seatName(seat) }), () =>
    h(
      "div",
      null,
      sorted(players[seat]?.hand ?? []).map(held),
      row(null, t("Take a card back from the discards"), null, pile.length > 0 && takeBack),
    ),
  );
}

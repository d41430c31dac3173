// Dropping to `cubes`: first, whatever only the companion holds goes onto the table.

import { h } from "../core/dom.js";
import { cityChip, cityName, colourName } from "../core/marks.js";
import { list, t, tn } from "../core/words.js";
import { footer } from "../forms/fields.js";
import { sorted } from "../forms/picker.js";
import { correct, openPlays } from "../plays/following.js";
import { cardChips, seatName } from "./cards.js";

/** @import { Child } from "../core/dom.js" */

export function openDrop() {
  openPlays(t("Stop tracking pawns and hands"), (state) => {
    const drop = () => correct({ type: "set-tracking", tracking: "cubes" });
    const secret =
      state.settings.player_deck === "dealt" && state.players.some(({ hand }) => !hand);
    return [
      h(
        "p",
        null,
        t(
          "The companion goes on with the infection cards and cubes, and forgets the rest. Only Undo brings it back.",
        ),
      ),
      secret &&
        h(
          "p",
          { class: "problem" },
          t("Everyone must take their cards before you stop. Each phone shows its own."),
        ),
      layingOut(state),
      footer(h("button", { class: "button danger", onclick: drop }, t("Track only cubes"))),
    ];
  });
}

/**
 * @param {string} text
 * @param {Child} [more]
 */
const step = (text, more) => h("li", null, h("p", null, text), more);

/** What to put on the table to play on without the companion's pawns and hands. @param {State} state */
export function layingOut(state) {
  const pawns = state.players.map(({ city = "" }, seat) =>
    h(
      "span",
      { class: "real-line" },
      t("{name} is in {city}.", { name: seatName(seat), city: cityName(city) }),
    ),
  );
  return h(
    "ol",
    { class: "real-steps" },
    state.settings.player_deck === "dealt" && realCards(state),
    step(t("Check the pawns."), h("div", null, pawns)),
    step(
      t("Check the stations."),
      h("div", { class: "chips" }, (state.stations ?? []).map(cityChip)),
    ),
  );
}

/** @param {State} state */
function realCards(state) {
  const { players, player_discard: pile = [], player_removed: removed = [] } = state;
  const faceUp = state.face_up ?? [];
  return [
    ...players.flatMap(({ hand, cards = 0, stored, samples }, seat) => {
      const name = seatName(seat);
      return [
        cards > 0 &&
          (hand
            ? step(t("{name} takes these cards.", { name }), cardChips(sorted(hand)))
            : step(
                tn(
                  "{name} takes the card on their own phone.",
                  "{name} takes the {n} cards on their own phone.",
                  cards,
                  { name },
                ),
              )),
        samples &&
          step(
            t("{name} keeps these samples: {colours}.", {
              name,
              colours: list(samples.map(colourName)),
            }),
          ),
        stored &&
          step(t("{name} puts {card} on their role card.", { name, card: cityName(stored) })),
      ];
    }),
    pile.length > 0 && step(t("Lay these face up as the player discards."), cardChips(pile)),
    removed.length > 0 && step(t("Set these aside: they are out of the game."), cardChips(removed)),
    faceUp.length > 0 && step(t("Lay these face up: they are in force."), cardChips(faceUp)),
    ...state.narration.rebuilding.map((note) => step(note)),
    step(
      t("Shuffle the other city and event cards, and deal these piles face down."),
      h("div", null, piles(state)),
    ),
    step(t("Shuffle each pile, and stack them with the first on top.")),
  ];
}

/** What is left of each pile, the top one first. @param {State} state */
function piles({ piles: sizes, player_deck: deck, epidemics }) {
  let end = -deck.drawn;
  return sizes.flatMap((size, index) => {
    end += size;
    const left = Math.min(size, end);
    if (left <= 0) return [];
    const words =
      index < epidemics
        ? tn("{n} card, and no epidemic", "{n} cards, and no epidemic", left)
        : tn("{n} card and an epidemic", "{n} cards and an epidemic", left - 1);
    return h("span", { class: "real-line", "data-pile": index }, words);
  });
}

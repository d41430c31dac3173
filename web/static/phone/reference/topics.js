// The rules in brief, in our own words.

import { t } from "../core/words.js";

/** @typedef {[title: string, points: string[]]} Topic */

/** @returns {Topic[]} */
export const basics = (
  winning = t("The last cure wins at once. Cubes may still be on the board."),
) => [
  [
    t("Winning and losing"),
    [
      winning,
      t("The eighth outbreak loses."),
      t("Needing a cube from an empty supply loses. Placing the last one does not."),
      t("Needing two player cards when fewer are left loses."),
    ],
  ],
  [
    t("Setting up"),
    [
      t("Atlanta gets a station and every pawn."),
      t("Nine infection cards: three cities get 3 cubes, three get 2 and three get 1."),
      t("Each player gets a role, and 4, 3 or 2 cards in a game of 2, 3 or 4."),
      t(
        "The other player cards make 4, 5 or 6 even piles, with an epidemic mixed into each. Bigger piles go on top.",
      ),
    ],
  ],
  [
    t("A turn"),
    [
      t("Take up to 4 actions."),
      t("Draw 2 player cards together, and resolve any epidemics."),
      t("Turn as many infection cards as the rate, finishing each before the next."),
      t(
        "A hand over 7 cards must shed some at once, by discarding or playing events. Drawn epidemics come first.",
      ),
    ],
  ],
  [
    t("Actions"),
    [
      t("Drive: follow one line."),
      t("Direct flight: spend a city's card to land there."),
      t("Charter flight: spend the card of your own city to land anywhere."),
      t("Shuttle flight: go from one station to another."),
      t("Build: spend the card of your own city for a station. With all 6 out, move one."),
      t("Treat: take 1 cube from your city, or all of a cured colour."),
      t("Share: give or take the card of the city that you are both in."),
      t("Cure: at a station, spend 5 city cards of one colour."),
    ],
  ],
  [
    t("Cubes and outbreaks"),
    [
      t("An infection card adds 1 cube. A city holds up to 3 of each colour."),
      t(
        "A fourth cube is an outbreak: the count rises, and each neighbour gets 1 cube of that colour instead.",
      ),
      t("A full neighbour breaks out too. No city breaks out twice for one card."),
      t(
        "A cured colour with no cubes out is eradicated, and its cards place nothing from then on.",
      ),
    ],
  ],
  [
    t("Epidemics"),
    [
      t("The rate moves one step along 2, 2, 2, 3, 3, 4, 4."),
      t(
        "The bottom infection card's city fills to 3. If it had any of its colour, it also breaks out.",
      ),
      t("The infection discards, that card included, are shuffled and go on top of the deck."),
      t("The epidemic card is not replaced. With two, do it all twice."),
    ],
  ],
];

/** @returns {Topic} */
export const withExpansions = () => [
  t("With an expansion"),
  [
    t("Pool every event that you own, and take 2 a player without looking."),
    t("Five players get 2 cards each. With 7 epidemics, the rate stays at 4."),
    t("An event with a lasting effect lies face up until that ends."),
    t("Our own ruling: no event changes the length of an infect step that has begun."),
    t(
      "Our own ruling: if the infection deck runs out, its discards are shuffled and play goes on.",
    ),
  ],
];

export const eventTiming = () =>
  t(
    "Events cost no action and can be played on any turn, but not while a drawn card is being resolved. Only one that says so fits inside an epidemic.",
  );

/** @returns {Topic[]} */
export const finePoints = () => [
  [
    t("The first edition"),
    [
      t("It has Toronto in place of Montréal."),
      t("It has five roles, two of them with other powers. Roles, above, lists this game's."),
      t(
        "Whoever was ill most recently starts. In the second edition, it is whoever holds the most populous city.",
      ),
      t(
        "A step's infection cards are discarded together at its end. Used epidemics join the player discards.",
      ),
      t("A player may decline to skip an infect step. Call the event off in Corrections."),
      t(
        "With 5 or 6 epidemics, cards may be told but not shown. The second edition lets a table choose.",
      ),
    ],
  ],
  [
    t("Our own rulings"),
    [
      t("The rulebooks are silent or disagree on these, so they are ours and not official."),
      t(
        "Both editions use the second edition's timing for events, and its way to clear cured cubes.",
      ),
      t("An event that skips an infect step cannot cut short one that has begun."),
      t("With all 6 stations out, an event that builds moves one, as building does."),
      t("If the most populous cities tie, the earlier seat starts."),
    ],
  ],
];

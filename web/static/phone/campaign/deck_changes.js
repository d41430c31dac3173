// What a campaign or an expansion does to the decks in mid-game.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityName, everyCard } from "../core/marks.js";
import { mayPlay } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { choice, dropdown, form, row, stepper } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { beforeTheCard } from "../plays/cards.js";
import { correct } from "../plays/corrections.js";
import { openSaveDeck } from "./shelf.js";

/** @import { Box, State } from "../core/types.js" */
/** @typedef {{group: number | null, label: string, cards: string[]}} Pile */

// Only bounds for the fields: the box checks each number.
const MOST = { rate: 12, cards: 1000, epidemics: 30 };

/** @param {string} text */
const note = (text) => h("p", { class: "note" }, text);

export function openDeckChanges() {
  if (!mayPlay()) return;
  openSheet(t("Change the decks"), ({ watch }) => {
    const rows = h("div");
    watch(() => {
      const { state, box } = store;
      if (state && box) redraw(rows, state.revision, () => changes(state, box));
    });
    return rows;
  });
}

/** @param {State} state @param {Box} box */
function changes(state, box) {
  const { groups, discard, removed } = state.infection;
  const exhausted = groups.length === 0 && discard.length > 0;
  return [
    row(icon("plus"), t("Add a card"), null, () => addCard(state, box, false)),
    row(icon("minus"), t("Remove or destroy a card"), null, () => removeCard(state, box)),
    row(
      icon("undo"),
      t("Restore a removed card"),
      null,
      removed.length > 0 && (() => addCard(state, box, true)),
    ),
    row(
      icon("down"),
      t("Draw from the bottom"),
      t("With no Intensify"),
      groups.length > 0 && !state.outcome && (() => drawBottom(state, box)),
    ),
    row(
      icon("redo"),
      t("Reshuffle the discards"),
      t("When the deck has run out"),
      exhausted && (() => openReshuffle(state)),
    ),
    row(icon("chance"), t("Change the rate"), String(state.rate), () => changeRate(state)),
    state.settings.player_deck === "real" &&
      row(icon("decks"), t("Rebuild the player deck"), t("Its cards and epidemics"), () =>
        setPlayerDeck(state),
      ),
    row(icon("book"), t("Save this game's deck as a box"), null, openSaveDeck),
  ];
}

/** The discards, then the deck's groups from the top. @param {State} state @returns {Pile[]} */
function piles({ infection: { groups, discard } }) {
  let last = 0;
  const inDeck = groups.map((cards, group) => {
    const first = last + 1;
    last += cards.length;
    const place =
      first === last
        ? t("Deck: card {first}", { first })
        : t("Deck: cards {first} to {last}", { first, last });
    return { group, cards, label: groups.length === 1 ? t("The deck") : place };
  });
  return [{ group: null, cards: discard, label: t("The discards") }, ...inDeck];
}

/** @param {State} state @param {Box} box @param {boolean} restore */
async function addCard(state, box, restore) {
  const allowed = restore ? state.infection.removed : everyCard(box);
  const city = await pickCard(restore ? t("Which card comes back?") : t("Which card is added?"), {
    box,
    allowed,
  });
  if (!city) return;
  const places = piles(state);
  if (places.length === 1) places.push({ group: 0, cards: [], label: t("The deck") });
  const command = { type: "add-card", city, restore, group: /** @type {number | null} */ (null) };
  openSheet(cityName(city), () =>
    form(
      restore ? t("Restore it") : t("Add it"),
      () => correct(command),
      dropdown(
        t("Where it goes"),
        places.map(({ group, label }) => [group, label]),
        null,
        (group) => Object.assign(command, { group }),
      ),
      note(t("In the deck, it is shuffled in among those cards, counted from the top.")),
    ),
  );
}

/** @param {State} state @param {Box} box */
async function removeCard(state, box) {
  const { removed } = state.infection;
  const allowed = [...piles(state).flatMap(({ cards }) => cards), ...removed];
  const city = await pickCard(t("Which card leaves?"), { box, allowed });
  if (!city) return;
  const holding = piles(state).filter(({ cards }) => cards.includes(city));
  /** @type {[number | null, string][]} */
  const places = holding.map(({ group, label }) => [group, label]);
  /** @type {[boolean, string][]} */
  const fates = [[true, t("Destroy it")]];
  // A card that is already out of the game can only be destroyed.
  if (places.length === 0) places.push([null, t("Out of the game")]);
  else fates.unshift([false, t("Set it aside")]);
  const command = { type: "remove-card", city, group: places[0][0], destroy: fates[0][0] };
  openSheet(cityName(city), () =>
    form(
      t("Take it out"),
      () => correct(command),
      dropdown(t("From"), places, command.group, (group) => Object.assign(command, { group })),
      choice(
        t("Then"),
        fates,
        command.destroy,
        (destroy) => Object.assign(command, { destroy }),
        (destroy) =>
          destroy
            ? t("It is gone for good, and left out of a saved box.")
            : t("It is out of this game, and can be restored."),
      ),
    ),
  );
}

/** @param {State} state @param {Box} box */
function drawBottom(state, box) {
  const { settings, infection } = state;
  let cubes = 1;
  const draw = async () => {
    const choices = {
      box,
      likely: infection.groups.at(-1) ?? [],
      allowed: everyCard(box),
      hint: beforeTheCard(state),
    };
    const real = settings.infection_deck === "real";
    const city = real ? await pickCard(t("Which card is at the bottom?"), choices) : undefined;
    if (city === null) return;
    if (await correct({ type: "draw-bottom", city, cubes })) location.assign("#now");
  };
  openSheet(t("Draw from the bottom"), () =>
    form(
      t("Draw it"),
      draw,
      note(t("The card goes to the discards, which stay where they are.")),
      choice(
        t("Cubes for its city"),
        [0, 1, 3].map((count) => [count, String(count)]),
        cubes,
        (count) => {
          cubes = count;
        },
      ),
    ),
  );
}

/** @param {State} state */
export function openReshuffle({ infection, settings }) {
  const command = { type: "reshuffle", raise_rate: false };
  const count = infection.discard.length;
  openSheet(t("The infection deck has run out"), () =>
    form(
      t("Reshuffle"),
      () => correct(command),
      h(
        "p",
        null,
        settings.infection_deck === "real"
          ? tn(
              "Make the {n} discard the new deck.",
              "Shuffle the {n} discards into a new deck.",
              count,
            )
          : tn(
              "The box makes the {n} discard the new deck.",
              "The box shuffles the {n} discards into a new deck.",
              count,
            ),
      ),
      choice(
        t("The rate marker"),
        [
          [false, t("Stays")],
          [true, t("Moves up")],
        ],
        command.raise_rate,
        (raise_rate) => Object.assign(command, { raise_rate }),
      ),
    ),
  );
}

/** @param {State} state */
function changeRate({ rate: now, rate_change: changed, player_deck: deck }) {
  const wanted = { rate: now, turns: 1, lasting: false };
  const turns = h(
    "fieldset",
    null,
    stepper(
      t("Turns, with this one"),
      1,
      deck.drawn + deck.left,
      (turns) => Object.assign(wanted, { turns }),
      1,
    ),
  );
  const save = () =>
    correct({ type: "set-rate", rate: wanted.rate, turns: wanted.lasting ? null : wanted.turns });
  const back = { type: "button", class: "button", onclick: () => correct({ type: "set-rate" }) };
  openSheet(t("Change the rate"), () =>
    form(
      t("Save"),
      save,
      stepper(t("Cards a turn"), now, MOST.rate, (rate) => Object.assign(wanted, { rate }), 1),
      choice(
        t("It lasts"),
        [
          [false, t("For a while")],
          [true, t("To the end")],
        ],
        wanted.lasting,
        (lasting) => {
          wanted.lasting = turns.hidden = turns.disabled = lasting;
        },
      ),
      turns,
      changed && h("button", back, t("Follow the rate track again")),
    ),
  );
}

/** @param {State} state */
function setPlayerDeck({ player_deck: { left }, settings, epidemics: seen }) {
  const command = {
    type: "set-player-deck",
    left,
    epidemics: Math.max(settings.epidemics - seen, 0),
  };
  openSheet(t("Rebuild the player deck"), () =>
    form(
      t("Save"),
      () => correct(command),
      note(
        t(
          "Count what is in the deck now. The box takes it as even piles with one epidemic in each.",
        ),
      ),
      stepper(t("Cards, with epidemics"), left, MOST.cards, (left) =>
        Object.assign(command, { left }),
      ),
      stepper(t("Epidemics among them"), command.epidemics, MOST.epidemics, (epidemics) =>
        Object.assign(command, { epidemics }),
      ),
    ),
  );
}

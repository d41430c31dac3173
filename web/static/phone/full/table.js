// Under Now's instruction: what is worth playing, then every seat and what lies on the table.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityChip, cityName, colourMark, colourName } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { list, t, tn } from "../core/words.js";
import { fold } from "../forms/panels.js";
import { sorted } from "../forms/picker.js";
import { openEvents } from "../plays/events.js";
import { offered } from "../plays/offers.js";
import { actionsOf, openActions } from "./actions.js";
import { cardChip, cardChips, roleName, seatMark, seatName } from "./cards.js";
import { nameCards, naming } from "./hands.js";
import { needsSeat, openSeats } from "./seats.js";

/** @import { Child } from "../core/dom.js" */

/**
 * @param {HTMLElement} root
 * @param {State} state
 */
export function drawTable(root, state) {
  redraw(root, [state.revision, state.seats, store.joined], () => [
    // Between the draw and the infect step, this says which cards came.
    state.phase === "infect" &&
      state.step.length === 0 &&
      h("p", { class: "note" }, state.narration.latest),
    store.joined && pointers(state),
    h(
      "ul",
      { class: "seat-list" },
      seatOrder(state).map((seat) => seatCard(state, seat)),
    ),
    h(
      "div",
      { class: "table-rest" },
      h("h3", { class: "eyebrow" }, t("Stations")),
      h("div", { class: "chips" }, (state.stations ?? []).map(cityChip)),
      discards(state),
    ),
  ]);
}

/** This phone's own seats lead, and the rest follow in playing order. @param {State} state */
function seatOrder({ players, active, seats }) {
  const inTurn = players.map((_, at) => (active + at) % players.length);
  return inTurn.sort((a, b) => Number(seats.includes(b)) - Number(seats.includes(a)));
}

/** @param {Offer} offer */
const isGift = ({ about }) => about?.seat !== undefined;

/** @param {State} state */
function pointers(state) {
  /**
   * @param {Child} picture
   * @param {string} words
   * @param {() => unknown} onclick
   */
  const pointer = (picture, words, onclick) =>
    h("button", { class: "button pointer", "data-key": words, onclick }, picture, words);
  const events = offered("events").map(({ label }) => label);
  const asked = state.settings.hands === "private" && !state.seats.includes(state.active);
  return [
    needsSeat(state) && pointer(icon("seat"), t("Take your seat to see your cards"), openSeats),
    ...state.players.map((_, seat) => {
      const offer = seat !== state.prompt.seat && naming(seat);
      return offer && pointer(icon("edit"), offer.label, () => nameCards(seat));
    }),
    ...actionsOf("cure").map(({ about }) =>
      pointer(
        icon("cure"),
        t("You can cure {colour} now", { colour: colourName(about?.colour) }),
        openActions,
      ),
    ),
    asked &&
      actionsOf("share").length + offered("role").filter(isGift).length > 0 &&
      pointer(
        icon("decks"),
        t("You can give {name} a card", { name: seatName(state.active) }),
        openActions,
      ),
    events.length > 0 &&
      pointer(icon("event"), t("Playable now: {events}", { events: list(events) }), openEvents),
  ];
}

/**
 * @param {State} state
 * @param {number} seat
 */
function seatCard(state, seat) {
  const { city = "", hand, cards = 0, stored, samples } = state.players[seat];
  const near = state.outcome ? [] : (state.near_cures ?? []).filter((it) => it.seat === seat);
  const cubes = Object.entries(state.cubes[city] ?? {}).map(([colour, count]) =>
    h("span", { class: "seat-cubes" }, colourMark(colour, { spoken: true }), count),
  );
  return h(
    "li",
    { class: "seat", "data-seat": seat, "aria-current": seat === state.active },
    h(
      "button",
      { class: "seat-head", "data-key": `seat ${seat}`, onclick: () => openRole(state, seat) },
      seatMark(seat),
      h(
        "span",
        null,
        h("strong", null, seatName(seat)),
        h("small", null, roleName(seat), icon("next")),
      ),
      h(
        "span",
        { class: "seat-place" },
        h("span", null, state.stations?.includes(city) && icon("station"), cityName(city), cubes),
        h(
          "small",
          null,
          hand
            ? tn("{n} card", "{n} cards", cards)
            : tn("{n} private card", "{n} private cards", cards),
        ),
      ),
    ),
    hand && hand.length > 0 && cardChips(sorted(hand)),
    naming(seat)?.detail && h("p", { class: "seat-note" }, naming(seat)?.detail),
    stored && h("p", { class: "seat-note" }, t("Stored:"), cardChip(stored)),
    samples &&
      h(
        "p",
        { class: "seat-note" },
        t("Samples:"),
        samples.map((it) => colourMark(it, { spoken: true })),
      ),
    near.map(({ colour, short }) => {
      const name = { colour: colourName(colour) };
      const words = short
        ? t("One card short of curing {colour}", name)
        : t("Holds the cards to cure {colour}", name);
      return h("p", { class: short ? "seat-note" : "seat-note ready" }, icon("cure"), words);
    }),
  );
}

/**
 * @param {State} state
 * @param {number} seat
 */
function openRole({ players }, seat) {
  const { role, hand, stored } = players[seat];
  const events = [...(hand ?? []), ...(stored ? [stored] : [])].filter(
    (card) => !store.box?.cities[card],
  );
  const powers = store.box?.powers[role ?? ""] ?? [];
  openSheet(roleName(seat) || seatName(seat), () => [
    h(
      "ul",
      { class: "powers" },
      powers.map((power) => h("li", null, power)),
    ),
    events.map((card) =>
      h("div", null, h("h3", null, cityName(card)), h("p", null, store.box?.events[card]?.summary)),
    ),
  ]);
}

/** @param {State} state */
export function discards({ player_discard: pile = [], player_removed: removed = [] }) {
  return fold(
    "player discards",
    t("Player discards: {count}", { count: pile.length }),
    h(
      "div",
      { class: "stack" },
      cardChips([...pile].reverse()),
      removed.length > 0 && [
        h("h3", { class: "eyebrow" }, t("Out of the game")),
        cardChips(removed),
      ],
    ),
  );
}

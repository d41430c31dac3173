// A new game's choices, and what follows from them.

import { t } from "../core/words.js";

// Only a bound for the list: the companion checks the number against the game.
const MOST_EVENTS = 30;

/**
 * @typedef {"dealt" | "real"} DeckKind
 * @typedef {{name: string, role: string | null}} Seat
 * @typedef {object} Next What the companion would start.
 * @property {number | Seat[]} players
 * @property {number} epidemics
 * @property {string} tracking
 * @property {DeckKind} infection_deck
 * @property {DeckKind} player_deck
 * @property {DeckKind} epidemic_cards
 * @property {Assistance} assistance
 * @property {string | null} hands
 * @property {number | null} first
 * @property {string[]} expansions
 * @property {string[]} challenges
 * @property {number | null} events
 * @property {number | null} month
 * @property {number | null} attempt
 */

/**
 * `referee` is only a wish, so that it outlasts a look at a box that allows none.
 * @typedef {Omit<Next, "players" | "tracking"> & {box: Box, underWay: boolean, referee: boolean,
 *   count: number, seats: Seat[], deal: string}} Choices
 * @typedef {(changed: Partial<Choices>) => void} Change
 */

/** @param {Next} next @param {Box} box @param {boolean} underWay */
export function chosenFrom({ players, tracking, ...same }, box, underWay) {
  const seats = typeof players === "number" ? [] : players;
  const count = seats.length || Number(players);
  const own = { box, underWay, seats, count, referee: tracking === "full", deal: "" };
  return fit({ ...same, ...own });
}

/** The choices that change with the box: a campaign's date and funding are its own.
 * @param {Choices} choices @param {Box} box */
export function withBox({ box: before, month, events }, box) {
  if (box.id === before.id) return { box };
  const isFunded = month !== null || box.dates.length > 0;
  return { box, month: null, attempt: null, events: isFunded ? null : events, ...box.due };
}

/** Puts right whatever the box and the other choices do not allow. @param {Choices} choices */
export function fit(choices) {
  const { box, seats } = choices;
  choices.count = nearest(box.all_players, choices.count);
  if (box.dates.length === 0) Object.assign(choices, { month: null, attempt: null });
  choices.epidemics = nearest(box.all_epidemics, choices.epidemics);
  if ((choices.events ?? 0) > mostEvents(choices)) choices.events = null;
  if ((choices.first ?? 0) >= choices.count) choices.first = null;
  while (seats.length < choices.count) seats.push({ name: "", role: null });
  for (const seat of seats) if (seat.role && !(seat.role in roles(choices))) seat.role = null;
  return choices;
}

/** @param {number[]} allowed @param {number} wanted */
const nearest = (allowed, wanted) =>
  allowed.reduce((a, b) => (Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a));

/** The companion works out whether it tracks cubes. @param {Choices} choices @param {object} [position] */
export function asGame(choices, position) {
  const { box, underWay, player_deck, hands, first } = choices;
  const { epidemics, infection_deck, assistance, expansions, challenges, events } = choices;
  return {
    ...{ epidemics, infection_deck, assistance, expansions, challenges, events, position },
    ...(isRefereed(choices) && { tracking: "full", player_deck, hands, first }),
    // A deck that is under way has its epidemics in it.
    ...(!underWay && { epidemic_cards: choices.epidemic_cards, deal: choices.deal.trim() || null }),
    box: box.id,
    month: choices.month,
    attempt: choices.attempt,
    shields: box.shields,
    players: choices.seats.slice(0, choices.count),
  };
}

/** @param {Choices} choices */
export const owned = ({ box, expansions }) =>
  box.expansions.filter(({ id }) => expansions.includes(id));

/** The expansions and their challenges. @param {Choices} choices */
export const added = (choices) =>
  owned(choices).flatMap((it) => [
    it,
    ...it.challenges.filter(({ id }) => choices.challenges.includes(id)),
  ]);

/** The tracking that all of it can be played at. @param {Choices} choices */
export const levels = (choices) =>
  choices.box.levels.filter((level) => added(choices).every((it) => it.levels.includes(level)));

/** @param {Choices} choices */
export const mayReferee = (choices) => !choices.underWay && levels(choices).includes("full");

/** @param {Choices} choices */
export const isRefereed = (choices) => choices.referee && mayReferee(choices);

/** The referee must know every one. @param {Choices} choices */
export const mostEvents = (choices) =>
  isRefereed(choices)
    ? owned(choices).reduce((sum, it) => sum + it.events, Object.keys(choices.box.events).length)
    : MOST_EVENTS;

/** By id, the name of each role that can be played. @param {Choices} choices */
export function roles(choices) {
  const named = { ...choices.box.roles };
  for (const [id, role] of owned(choices).flatMap((it) => Object.entries(it.roles))) {
    const fits = !role.needs_challenge || choices.challenges.includes(role.needs_challenge);
    if (fits && (role.refereed || !isRefereed(choices))) named[id] = role.name;
  }
  return named;
}

/** @param {number} at */
export const seatName = (at) => t("Player {number}", { number: at + 1 });

/** @param {Choices} choices */
export const seatNames = ({ seats, count }) =>
  seats.slice(0, count).map(({ name }, at) => name.trim() || seatName(at));

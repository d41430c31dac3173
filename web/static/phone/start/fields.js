// New game's fields for the players, the decks and the referee.

import { h } from "../core/dom.js";
import { t, tn } from "../core/words.js";
import { choice, dropdown, textField, tick } from "../forms/fields.js";
import { isRefereed, roles, seatName, seatNames } from "./choices.js";

/** @import { Change, Choices } from "./choices.js" */

const LONGEST_NAME = 40;
const LONGEST_DEAL = 200;

/** @param {Choices} choices @param {Change} set @param {() => void} renamed */
export function tableFields(choices, set, renamed) {
  const { box, count } = choices;
  const refereed = isRefereed(choices);
  const seats = choices.seats.slice(0, count).map((_, at) => seatFields(choices, at));
  const players = choice(
    t("Players"),
    box.all_players.map((it) => [it, it]),
    count,
    (count) => set({ count }),
  );
  players.append(
    h("div", { class: "seats", oninput: renamed }, seats),
    h(
      "p",
      { class: "note" },
      refereed
        ? t("Names are optional. The companion deals any role that you do not choose.")
        : t("Names and roles are optional. The first seat is whoever starts."),
    ),
  );
  const epidemics = (/** @type {number} */ n) => tn("{n} epidemic", "{n} epidemics", n);
  const difficulty = choice(
    t("Difficulty"),
    // One without a name is only its number, which the note spells out.
    box.all_epidemics.map((n, at) => [n, box.difficulties[at].replace(epidemics(n), `${n}`)]),
    choices.epidemics,
    (epidemics) => set({ epidemics }),
    epidemics,
  );
  difficulty.classList.toggle("in-pairs", !box.campaign && box.difficulties.length === 4);
  return [
    players,
    difficulty,
    !choices.underWay &&
      !(refereed && choices.player_deck === "dealt") &&
      deckField(t("Epidemic cards"), "epidemic_cards", choices, set, {
        real: t("You stack them into the player deck, and tap Epidemic when one comes."),
        dealt: t("Leave them in the box. Each turn, a tap says how many player cards to take."),
      }),
  ];
}

/** @param {Choices} choices @param {number} at */
function seatFields(choices, at) {
  const [seat, player] = [choices.seats[at], seatName(at)];
  const name = h("input", {
    type: "text",
    value: seat.name,
    maxlength: LONGEST_NAME,
    placeholder: player,
    autocomplete: "off",
    "aria-label": t("Name of {player}", { player }),
  });
  const role = h(
    "select",
    { "aria-label": t("Role of {player}", { player }) },
    h("option", { value: "" }, isRefereed(choices) ? t("Deal a role") : t("Role")),
    Object.entries(roles(choices)).map(([id, title]) =>
      h("option", { value: id, selected: id === seat.role }, title),
    ),
  );
  name.addEventListener("input", () => Object.assign(seat, { name: name.value }));
  role.addEventListener("change", () => Object.assign(seat, { role: role.value || null }));
  return [name, role];
}

/**
 * @param {string} label
 * @param {"infection_deck" | "player_deck" | "epidemic_cards"} deck
 * @param {Choices} choices
 * @param {Change} set
 * @param {Record<string, string>} notes
 */
const deckField = (label, deck, choices, set, notes) =>
  choice(
    label,
    [
      ["real", t("real cards")],
      ["dealt", t("dealt")],
    ],
    choices[deck],
    (kind) => set({ [deck]: kind }),
    (kind) => notes[kind],
  );

/** @param {Choices} choices @param {Change} set */
export const infectionField = (choices, set) =>
  deckField(t("Infection deck"), "infection_deck", choices, set, {
    real: t("You shuffle and turn the infection cards, and name each one."),
    dealt: t("Leave the infection cards aside: one tap turns a card."),
  });

/** @param {Choices} choices */
export const dealField = (choices) => [
  textField(t("Deal"), choices.deal, (deal) => Object.assign(choices, { deal }), {
    maxlength: LONGEST_DEAL,
    placeholder: t("Empty for a fresh shuffle"),
  }),
  h(
    "p",
    { class: "note" },
    t("Tables that type the same code or words, with the same choices, get the same shuffles."),
  ),
];

/** @param {Choices} choices @param {Change} set */
export function refereeFields(choices, set) {
  const onOff = h(
    "div",
    null,
    tick(t("With the referee"), choices.referee, (referee) => set({ referee })),
    h(
      "p",
      { class: "note" },
      t("Pawns and hands too. You enter every action, and the companion referees."),
    ),
  );
  if (!choices.referee) return onOff;
  /** @type {[number | null, string][]} */
  const seats = [[null, t("by the rules")], ...seatNames(choices).entries()];
  return [
    onOff,
    deckField(t("Player deck"), "player_deck", choices, set, {
      real: t("You hold the cards, and name each one that you draw."),
      dealt: t("Leave the player cards aside: the hands are on the phones."),
    }),
    choice(
      t("Hands"),
      [
        [null, t("by the rules")],
        ["open", t("open")],
        ["private", t("private")],
      ],
      choices.hands,
      (hands) => set({ hands }),
      (kind) => {
        if (kind === null) return t("Open in the easiest game, and otherwise private.");
        return kind === "open"
          ? t("Every phone sees and plays every hand.")
          : t("Each phone takes a seat, and sees only that hand.");
      },
    ),
    dropdown(t("Who starts"), seats, choices.first, (first) => set({ first })),
  ];
}

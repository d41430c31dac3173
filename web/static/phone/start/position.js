// Copying a game under way from the table.

import { h, redraw } from "../core/dom.js";
import { colourMark, copiesIn, everyCard } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { t, tn } from "../core/words.js";
import { choice, dropdown, form, row, stepper, tick } from "../forms/fields.js";
import { pickCards } from "../forms/picker.js";
import { cureNames } from "../plays/cures.js";
import { enterCubes } from "./cubes.js";

// Only bounds for the fields: the companion checks the counts against the game.
const MOST = { cards: 1000 };

export function emptyPosition() {
  return {
    outbreaks: 0,
    epidemics: 0,
    active: 0,
    left: /** @type {number | null} */ (null),
    strain: /** @type {string | null} */ (null),
    in_force: /** @type {string[]} */ ([]),
    cards_drawn: /** @type {string[]} */ ([]),
    cures: /** @type {Record<string, CureStatus>} */ ({}),
    cubes: /** @type {Record<string, Record<string, number>>} */ ({}),
    infection: {
      groups: /** @type {string[][]} */ ([]),
      discard: /** @type {string[]} */ ([]),
      removed: /** @type {string[]} */ ([]),
    },
  };
}

/** @typedef {ReturnType<typeof emptyPosition>} Position */

/**
 * @param {Box} box
 * @param {Position} position Edited in place, so that going back a sheet loses nothing.
 * @param {{seats: string[], epidemics: number, tracksCubes: boolean}} table
 * @param {(position: object) => unknown} start
 */
export function openPosition(box, position, { seats, epidemics, tracksCubes }, start) {
  position.active = Math.min(position.active, seats.length - 1);
  /** @param {"outbreaks" | "epidemics" | "active" | "left"} name */
  const set = (name) => (/** @type {number} */ value) => {
    position[name] = value;
  };
  const submit = () => {
    const { left, ...rest } = position;
    start({ ...rest, cubes: tracksCubes ? rest.cubes : {}, player_deck: { left } });
  };
  const sheet = openSheet(t("The board as it stands"), () =>
    form(
      t("Start from here"),
      submit,
      h(
        "p",
        { class: "note" },
        t("Enter it between turns, before the next two player cards are drawn."),
      ),
      stepper(t("Player cards left"), position.left, MOST.cards, set("left")),
      stepper(t("Epidemics so far"), position.epidemics, epidemics, set("epidemics")),
      stepper(t("Outbreaks"), position.outbreaks, box.outbreak_limit, set("outbreaks")),
      choice(
        t("Whose turn"),
        seats.map((name, seat) => [seat, name]),
        position.active,
        set("active"),
      ),
      lists(box, position, tracksCubes),
      h(
        "details",
        null,
        h("summary", null, t("Cures")),
        h("div", { class: "stack" }, cureFields(box, position.cures)),
      ),
      challengeFields(box, position),
    ),
  );
  sheet.element.classList.add("position");
}

/**
 * @param {Box} box
 * @param {Position} position
 */
function challengeFields(box, position) {
  /** @param {string} title @param {"in_force" | "cards_drawn"} field @param {string[][]} named */
  const ticks = (title, field, named) =>
    named.length > 0 &&
    h(
      "details",
      null,
      h("summary", null, title),
      named.map(([id, name]) =>
        tick(name, position[field].includes(id), (on) => {
          position[field] = position[field].filter((it) => it !== id).concat(on ? id : []);
        }),
      ),
    );
  /** @type {[string | null, string][]} */
  const strains = box.strain_colours.map((colour) => [colour, box.colours[colour]]);
  const drawn = Object.entries(box.drawn_cards).map(([id, { name }]) => [id, name]);
  return [
    strains.length > 0 &&
      dropdown(
        t("The strain"),
        [[null, t("Not yet known")], ...strains],
        position.strain,
        (strain) => Object.assign(position, { strain }),
      ),
    ticks(t("Effects in force"), "in_force", Object.entries(box.effects)),
    ticks(t("Special cards that have come"), "cards_drawn", drawn),
  ];
}

/**
 * The cubes and the infection cards.
 * @param {Box} box
 * @param {Position} position
 * @param {boolean} tracksCubes
 */
function lists(box, { cubes, infection }, tracksCubes) {
  const rows = h("div");
  /**
   * @param {string} title
   * @param {string} hint
   * @param {string[]} pile
   */
  const pileRow = (title, hint, pile) =>
    row(
      null,
      title,
      pile.length > 0 ? tn("{n} card", "{n} cards", pile.length) : hint,
      async () => {
        const elsewhere = [infection.discard, infection.removed, ...infection.groups]
          .filter((other) => other !== pile)
          .flat();
        const copies = (/** @type {string} */ card) =>
          (box.copies[card] ?? 0) - copiesIn(elsewhere, card);
        const allowed = everyCard(box).filter((card) => copies(card) > 0);
        pile.splice(
          0,
          pile.length,
          ...(await pickCards(title, { box, hint, allowed, copies, chosen: pile })),
        );
        infection.groups = [...new Set([...infection.groups, spare])].filter(
          (group) => group.length > 0,
        );
        if (spare.length > 0) spare = [];
        show();
      },
    );
  /** @type {string[]} */
  let spare = [];

  function show() {
    const total = Object.values(cubes)
      .flatMap(Object.values)
      .reduce((sum, count) => sum + count, 0);
    const placed =
      total > 0
        ? tn("{n} cube", "{n} cubes", total)
        : t("The companion can only foresee outbreaks where it knows the cubes.");
    const known = t(
      "Cards that an epidemic put back and that have not come up again, the latest epidemic's first.",
    );
    redraw(rows, [cubes, infection], () => [
      tracksCubes &&
        row(null, t("Cubes on the board"), placed, () => enterCubes(box, cubes).then(show)),
      pileRow(t("Infection discards"), t("The cards lying face up."), infection.discard),
      ...[...infection.groups, spare].map((group, at) =>
        pileRow(
          at === 0
            ? t("Known to be on top")
            : t("Known to be under those ({number})", { number: at + 1 }),
          known,
          group,
        ),
      ),
      pileRow(t("Out of the game"), t("Removed by an event."), infection.removed),
    ]);
  }

  show();
  return rows;
}

/**
 * A choice of status for each colour, written into `cures`.
 * @param {Box} box
 * @param {Record<string, CureStatus>} cures
 */
function cureFields(box, cures) {
  const options = /** @type {[CureStatus, string][]} */ (Object.entries(cureNames()));
  return Object.entries(box.colours).map(([colour, name]) =>
    choice([colourMark(colour), " ", name], options, cures[colour] ?? "none", (status) => {
      cures[colour] = status;
    }),
  );
}

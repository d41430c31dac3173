// Choosing a new game. The last game's choices are the starting point.

import { get } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { explain, mayPlay, postForState } from "../core/play.js";
import { closeSheets, openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { choice, form } from "../forms/fields.js";
import { assistanceField } from "../table/assistance.js";
import { emptyPosition, openPosition } from "./position.js";
import { lastTracking, trackingFields } from "./tracking.js";

/** @import { Assistance, Box } from "../core/types.js" */

const LONGEST_NAME = 40;

export const openNewGame = () => open(false);
export const openUnderWay = () => open(true);

function lastChoices() {
  const { settings, players = [] } = store.state ?? {};
  return {
    edition: settings?.edition ?? 2,
    count: players.length || 4,
    // Roles are dealt afresh each game.
    seats: players.map(({ name }) => ({
      name: name ?? "",
      role: /** @type {string | null} */ (null),
    })),
    table: lastTracking(settings),
    epidemics: settings?.epidemics ?? 5,
    infection_deck: settings?.infection_deck ?? "dealt",
    assistance: /** @type {Assistance} */ (settings?.assistance ?? "cards"),
  };
}

/** @typedef {ReturnType<typeof lastChoices>} Choices */

/** @param {boolean} underWay */
async function open(underWay) {
  if (!mayPlay()) return;
  const choices = lastChoices();
  if (underWay) choices.table.tracking = "cubes";
  /** @type {Box[] | false} */
  const boxes = await Promise.all([2, 1].map((edition) => get(`/api/editions/${edition}`))).catch(
    explain,
  );
  if (!boxes || document.querySelector(".new-game")) return;
  const box = () =>
    /** @type {Box} */ (boxes.find(({ edition }) => edition === choices.edition) ?? boxes[0]);
  const position = emptyPosition();
  const seats = h("div", { class: "seats" });
  const seatsNote = h("p", { class: "note" });
  const tracking = trackingFields(choices.table, () => showSeats());
  const showSeats = () => {
    put(
      seats,
      Array.from({ length: choices.count }, (_, at) => seatFields(box(), choices, at)),
    );
    seatsNote.textContent =
      choices.table.tracking === "full"
        ? t("Names are optional. The box deals any role that you do not choose.")
        : t(
            "Names and roles are optional. The first seat is whoever starts. With a role that shields cities, the box says when a cube may be blocked.",
          );
    tracking.update(seatNames());
  };
  seats.addEventListener("input", () => tracking.update(seatNames()));
  /**
   * @template {keyof Choices} Name
   * @param {Name} name
   * @returns {(value: Choices[Name]) => void}
   */
  const set = (name) => (value) => {
    choices[name] = value;
    if (name === "count" || name === "edition") showSeats();
  };
  /** @param {number[]} values @returns {[number, string][]} */
  const numbers = (values) => values.map((value) => [value, String(value)]);
  const seatNames = () =>
    choices.seats.slice(0, choices.count).map(({ name }, at) => name.trim() || seatName(at));
  const next = () =>
    openPosition(box(), position, { seats: seatNames(), epidemics: choices.epidemics }, (given) =>
      start(choices, given),
    );

  showSeats();
  const sheet = openSheet(underWay ? t("Enter a game under way") : t("New game"), () =>
    form(
      underWay ? t("Next: the board") : t("Start"),
      underWay ? next : () => start(choices),
      store.state &&
        !store.state.outcome &&
        h(
          "p",
          { class: "note" },
          t("The game in play stays in History, where you can take it up again."),
        ),
      !underWay && tracking.level,
      choice(t("Players"), numbers(box().players), choices.count, set("count")),
      seats,
      seatsNote,
      choice(t("Epidemic cards"), numbers(box().epidemics), choices.epidemics, set("epidemics")),
      deckField(choices.infection_deck, set("infection_deck")),
      tracking.details,
      assistanceField(choices.assistance, set("assistance")),
      choice(
        t("Edition"),
        [
          [2, t("Second (2013)")],
          [1, t("First (2008)")],
        ],
        choices.edition,
        set("edition"),
      ),
    ),
  );
  sheet.element.classList.add("new-game");
}

/** @param {number} at */
const seatName = (at) => t("Player {number}", { number: at + 1 });

/**
 * @param {Box} box
 * @param {Choices} choices
 * @param {number} at
 */
function seatFields(box, choices, at) {
  const seat = choices.seats[at] ?? { name: "", role: null };
  choices.seats[at] = seat;
  if (seat.role && !(seat.role in box.roles)) seat.role = null;
  const player = seatName(at);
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
    h("option", { value: "" }, choices.table.tracking === "full" ? t("Deal a role") : t("Role")),
    Object.entries(box.roles).map(([id, title]) =>
      h("option", { value: id, selected: id === seat.role }, title),
    ),
  );
  name.addEventListener("input", () => Object.assign(seat, { name: name.value }));
  role.addEventListener("change", () => Object.assign(seat, { role: role.value || null }));
  return [name, role];
}

/**
 * @param {Choices["infection_deck"]} chosen
 * @param {(deck: Choices["infection_deck"]) => void} choose
 */
function deckField(chosen, choose) {
  const notes = {
    dealt: t("Leave the infection cards aside: one tap turns a card."),
    real: t("You shuffle and turn the infection cards, and name each one."),
  };
  return choice(
    t("Infection deck"),
    [
      ["dealt", t("The box deals")],
      ["real", t("Real cards")],
    ],
    chosen,
    choose,
    (deck) => notes[deck],
  );
}

/**
 * @param {Choices} choices
 * @param {object} [position]
 */
async function start({ count, seats, table, ...settings }, position) {
  const tracked = table.tracking === "full" ? table : {};
  if (
    !(await postForState("/api/games", {
      ...settings,
      ...tracked,
      players: seats.slice(0, count),
      position,
    }))
  )
    return;
  closeSheets();
  location.assign("#now");
}

// Choosing a new game. The last game's choices are the starting point.

import { openEditor } from "../campaign/editing.js";
import { get, LONG_PATIENCE_MS, post } from "../core/api.js";
import { h, put, redraw } from "../core/dom.js";
import { load } from "../core/on_demand.js";
import { explain, mayPlay, postForState } from "../core/play.js";
import { closeSheets, confirm, openSheet, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { choice, dropdown, form, LONGEST_NOTE, row, textField } from "../forms/fields.js";
import { habitFields } from "../habits/fields.js";
import { assistanceField } from "../table/assistance.js";
import {
  addedNames,
  asQuery,
  expansionFields,
  lastExpansions,
  levelsWith,
  rolesWith,
} from "./expansions.js";
import { emptyPosition, openPosition } from "./position.js";
import { lastTracking, trackingFields } from "./tracking.js";

const LONGEST_NAME = 40;
const LONGEST_DEAL = 200;
const CAMPAIGNS_OFFERED = 2;

const openShelf = () =>
  load("phone/campaign/", import("../campaign/shelf.js")).then((it) => it.openShelf(), explain);

export const openNewGame = () => open(false);
export const openUnderWay = () => open(true);

function lastChoices() {
  const { settings, players = [] } = store.state ?? {};
  return {
    note: "",
    count: players.length || 4,
    // Roles are dealt afresh each game.
    seats: players.map(({ name }) => ({
      name: name ?? "",
      role: /** @type {string | null} */ (null),
    })),
    table: lastTracking(settings),
    added: lastExpansions(settings),
    epidemics: settings?.epidemics ?? 5,
    infection_deck: settings?.infection_deck ?? "dealt",
    epidemic_cards: settings?.epidemic_cards ?? "real",
    deal: "",
    assistance: /** @type {Assistance} */ (settings?.assistance ?? "cards"),
  };
}

/** @typedef {ReturnType<typeof lastChoices>} Choices */

/** @param {boolean} underWay */
async function open(underWay) {
  if (!mayPlay()) return;
  const choices = lastChoices();
  // A deck that is under way has its epidemics in it.
  if (underWay) choices.epidemic_cards = "real";
  const [found, kept] = await Promise.all([fetchBox(), get("/api/habits").catch(explain)]);
  if (!found || !kept || document.querySelector(".new-game")) return;
  let { box, shelf } = found;
  const habits = { questions: kept.questions, pace: kept.pace, hints: kept.hints };
  let position = emptyPosition();
  // Counts the changes of box, so that only the last one shows.
  let changes = 0;
  let changing = Promise.resolve();
  const [boxes, players, epidemics] = [h("div", { class: "box-choice" }), h("div"), h("div")];
  const about = h("div", { class: "sheet-form box-about" });
  const seats = h("div", { class: "seats" });
  const summary = h("small", { class: "muted" });
  const seatsNote = h("p", { class: "note" });
  const epidemicCards = h(
    "div",
    null,
    epidemicsField(choices.epidemic_cards, (kind) =>
      Object.assign(choices, { epidemic_cards: kind }),
    ),
  );
  const tracking = trackingFields(choices.table, () => showSeats());
  const expansions = expansionFields(choices.added, () => {
    position = emptyPosition();
    showAdded();
  });
  const showSeats = () => {
    expansions.update(box, choices.table.tracking);
    const { tracking: level, player_deck: playerDeck } = choices.table;
    epidemicCards.hidden = underWay || (level === "full" && playerDeck === "dealt");
    // A campaign's funding changes from game to game.
    (box.campaign ? epidemics : expansions.element).after(expansions.events);
    put(
      seats,
      Array.from({ length: choices.count }, (_, at) => seatFields(box, choices, at)),
    );
    seatsNote.textContent =
      choices.table.tracking === "full"
        ? t("Names are optional. The companion deals any role that you do not choose.")
        : t(
            "Names and roles are optional. The first seat is whoever starts. With a role that shields cities, the companion says when a cube may be blocked.",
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
    if (name === "count") showSeats();
  };
  /** @param {number[]} values @returns {[number, string][]} */
  const numbers = (values) => values.map((value) => [value, String(value)]);
  const seatNames = () =>
    choices.seats.slice(0, choices.count).map(({ name }, at) => name.trim() || seatName(at));
  const next = async () => {
    const path = `/api/boxes/${encodeURIComponent(box.id)}?${asQuery(choices.added)}`;
    const played = await get(path).catch(explain);
    if (!played || document.querySelector(".position")) return;
    const tracksCubes = choices.table.tracking !== "decks";
    const table = { seats: seatNames(), epidemics: choices.epidemics, tracksCubes };
    openPosition(played, position, table, (given) => start(choices, habits, box, given));
  };

  /** @param {string} id */
  function changeBox(id) {
    const mine = ++changes;
    changing = fetchBox(id).then((fetched) => {
      if (mine !== changes) return;
      if (fetched && JSON.stringify(fetched.box) !== JSON.stringify(box))
        position = emptyPosition();
      if (fetched) ({ box, shelf } = fetched);
      showBox();
    });
  }

  function showBox() {
    const manage = async () => changeBox((await openShelf()) || box.id);
    redraw(boxes, changes, () => [
      dropdown(
        t("Box"),
        shelf.map(({ id, name }) => [id, name]),
        box.id,
        changeBox,
      ),
      h(
        "button",
        { type: "button", class: "button", "data-key": "shelf", onclick: manage },
        t("Manage"),
      ),
    ]);
    put(about, aboutTheBox(box, shelf, choices, changeBox));
    choices.count = nearest(box.all_players, choices.count);
    choices.epidemics = nearest(box.all_epidemics, choices.epidemics);
    put(players, choice(t("Players"), numbers(box.all_players), choices.count, set("count")));
    put(
      epidemics,
      choice(t("Epidemics"), numbers(box.all_epidemics), choices.epidemics, set("epidemics")),
    );
    showAdded();
  }

  function showAdded() {
    summary.textContent = [box.name, ...addedNames(box, choices.added)].join(" · ");
    const levels = levelsWith(box, choices.added);
    tracking.offer(levels.filter((level) => !underWay || level !== "full"));
    showSeats();
  }

  const sheet = openSheet(underWay ? t("Enter a game under way") : t("New game"), () =>
    form(
      underWay ? t("Next: the board") : t("Start"),
      () => changing.then(underWay ? next : () => start(choices, habits, box)),
      store.state &&
        !store.state.outcome &&
        h(
          "p",
          { class: "note" },
          t("The game in play stays in History, where you can take it up again."),
        ),
      about,
      players,
      epidemics,
      h(
        "details",
        { class: "more-choices" },
        h("summary", null, t("More choices"), " ", summary),
        h(
          "div",
          { class: "sheet-form" },
          boxes,
          expansions.element,
          tracking.level,
          seats,
          seatsNote,
          deckField(choices.infection_deck, set("infection_deck")),
          tracking.details,
          epidemicCards,
          habitFields(kept, (changes) => Object.assign(habits, changes)),
          assistanceField(choices.assistance, set("assistance")),
          !underWay && dealField(set("deal")),
        ),
      ),
    ),
  );
  sheet.element.classList.add("new-game");
  showBox();
}

/**
 * A campaign says that it goes on, or is a tap away. A file with a slip says so.
 * @param {Box} box
 * @param {ShelfEntry[]} shelf
 * @param {Choices} choices
 * @param {(id: string) => void} changeBox
 */
function aboutTheBox(box, shelf, choices, changeBox) {
  const { campaign, warnings = "", unconfirmed = "" } = shelf.find(({ id }) => id === box.id) ?? {};
  const cards = Object.values(box.copies).reduce((sum, copies) => sum + copies, 0);
  const edit = () => openEditor(box.id).then((saved) => saved && changeBox(saved.id));
  const told =
    campaign === "kept"
      ? tn(
          "The campaign goes on, with {n} infection card.",
          "The campaign goes on, with {n} infection cards.",
          cards,
        )
      : t("This begins a campaign. Its deck carries to the next game.");
  const offered = shelf
    .flatMap((it) => (it.campaign === "kept" && "name" in it ? [it] : []))
    .slice(-CAMPAIGNS_OFFERED)
    .map(({ id, name }) => row(null, t("Play {name}", { name }), null, () => changeBox(id)));
  const more = { maxlength: LONGEST_NOTE, placeholder: t("Such as the month") };
  return [
    warnings !== "" && warnings.split("\n").map((line) => h("p", { class: "problem" }, line)),
    !campaign && offered.length > 0 && h("div", null, offered),
    campaign && [
      h(
        "div",
        { class: "box-choice" },
        h("p", null, h("strong", null, box.name), h("br"), h("span", { class: "note" }, told)),
        h("button", { type: "button", class: "button", onclick: edit }, t("Edit")),
      ),
      unconfirmed !== "" && h("p", { class: "note" }, unconfirmed),
      textField(t("Note"), choices.note, (note) => Object.assign(choices, { note }), more),
    ],
  ];
}

/**
 * The boxes that can be read, and the wanted one in full. If it has gone, the first instead.
 * @param {string} [wanted] Else the one that goes on from the last game.
 */
async function fetchBox(wanted) {
  try {
    /** @type {{boxes: ShelfEntry[], next: string | null, unshelved: ShelfEntry[]}} */
    const { boxes, next, unshelved } = await get("/api/boxes", LONG_PATIENCE_MS);
    const shelf = [...boxes, ...unshelved].flatMap((it) => ("name" in it ? [it] : []));
    const { id } = shelf.find((it) => it.id === (wanted ?? next)) ?? shelf[0];
    return { shelf, box: /** @type {Box} */ (await get(`/api/boxes/${encodeURIComponent(id)}`)) };
  } catch (error) {
    return explain(error);
  }
}

/** @param {number[]} allowed @param {number} wanted */
const nearest = (allowed, wanted) =>
  allowed.reduce((a, b) => (Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a));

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
  const roles = rolesWith(box, choices.added, choices.table.tracking);
  if (seat.role && !(seat.role in roles)) seat.role = null;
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
    Object.entries(roles).map(([id, title]) =>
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
      ["dealt", t("Dealt for you")],
      ["real", t("Real cards")],
    ],
    chosen,
    choose,
    (deck) => notes[deck],
  );
}

/**
 * @param {Choices["epidemic_cards"]} chosen
 * @param {(kind: Choices["epidemic_cards"]) => void} choose
 */
function epidemicsField(chosen, choose) {
  const notes = {
    real: t("You stack them into the player deck, and tap Epidemic when one comes."),
    dealt: t("Leave them in the box. Each turn, a tap says how many player cards to take."),
  };
  return choice(
    t("Epidemic cards"),
    [
      ["real", t("In the deck")],
      ["dealt", t("The companion deals")],
    ],
    chosen,
    choose,
    (kind) => notes[kind],
  );
}

/** @param {(deal: string) => void} typed */
const dealField = (typed) => [
  textField(t("Deal"), "", typed, {
    maxlength: LONGEST_DEAL,
    placeholder: t("Empty for a fresh shuffle"),
  }),
  h(
    "p",
    { class: "note" },
    t("Tables that type the same code or words, with the same choices, get the same shuffles."),
  ),
];

/** Whether the counts can be true, or the players stand by them. @param {object} game */
async function isBelieved(game) {
  /** @type {{warnings: string[]} | false} */
  const reply = await post("/api/check-game", game).catch(explain);
  if (!reply || reply.warnings.length === 0) return Boolean(reply);
  const lines = reply.warnings.map((it) => h("p", null, it));
  return confirm(t("That is not what the companion expected"), lines, t("Accept anyway"));
}

/**
 * @param {Choices} choices
 * @param {Pick<Habits, "questions" | "pace" | "hints">} habits
 * @param {Box} box
 * @param {object} [position]
 */
async function start({ count, seats, table, added, note, deal, ...chosen }, habits, box, position) {
  const game = {
    ...chosen,
    ...(table.tracking === "full" ? table : { tracking: table.tracking }),
    ...added,
    box: box.id,
    deal: deal.trim() || null,
    questions: habits.questions,
    players: seats.slice(0, count),
    position,
  };
  if (position && !(await isBelieved(game))) return;
  if (!(upToDate() && (await postForState("/api/games", game)))) return;
  await post("/api/habits", habits).catch(explain);
  if (box.campaign && note.trim())
    await post(`/api/games/${store.state?.game}/note`, { note }).catch(explain);
  closeSheets();
  location.assign("#now");
}

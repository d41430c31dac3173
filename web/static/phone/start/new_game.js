// Starting a game: one press for the companion's next game, or Change.

import { get, LONG_PATIENCE_MS, post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { load } from "../core/on_demand.js";
import { explain, mayPlay, postForState } from "../core/play.js";
import { closeSheets, confirm, openSheet, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { unsettle } from "../core/taps.js";
import { t } from "../core/words.js";
import { dropdown, footer, tick } from "../forms/fields.js";
import { aboutTheBox, monthField } from "./about_box.js";
import {
  asGame,
  chosenFrom,
  fit,
  isRefereed,
  levels,
  mayReferee,
  seatNames,
  withBox,
} from "./choices.js";
import { addedNames, asQuery, eventsField, expansionsField } from "./expansions.js";
import { dealField, infectionField, refereeFields, tableFields } from "./fields.js";
import { emptyPosition, openPosition } from "./position.js";

/** @import { Choices } from "./choices.js" */

let starting = false;

const openShelf = () =>
  load("phone/campaign/", import("../campaign/shelf.js")).then((it) => it.openShelf(), explain);

export async function openNewGame(underWay = false) {
  if (!mayPlay()) return;
  const [found, next] = await Promise.all([fetchBox(), get("/api/next-game").catch(explain)]);
  if (!found || !next || document.querySelector(".new-game")) return;
  const choices = chosenFrom(next.choices, found.box, underWay);
  // A campaign has its name beside Edit.
  const lines = next.lines.filter(
    (/** @type {string} */ it) => !(found.box.campaign && it === found.box.name),
  );
  let { shelf } = found;
  const isUndated = found.box.dates.length > 0 && choices.month === null;
  // The companion's lines are about its own choices, so the first change puts the form in their place.
  let changes = Number(underWay || !found.isWanted || isUndated);
  let [fetching, boxesAsked] = [Promise.resolve(), 0];
  let [position, positionFor] = [emptyPosition(), ""];
  const top = h("div", { class: "sheet-form" });
  const [more, referee] = [fold(t("More")), fold(t("The referee"))];
  const folds = h("div", null, more.element, referee.element);
  const send = h("button", { class: "button primary" });

  /** @param {Partial<Choices>} changed */
  function set(changed) {
    fit(Object.assign(choices, changed));
    if (changes++ === 0) unsettle();
    draw();
  }

  function change() {
    set({});
    // The button has gone, and a campaign's own fields may fill the screen.
    const players = /** @type {HTMLElement} */ (top.querySelector("fieldset :checked"));
    players.focus();
    players.scrollIntoView({ block: "center" });
  }

  /** @param {string} id */
  function changeBox(id) {
    const mine = ++boxesAsked;
    fetching = fetchBox(id).then((fetched) => {
      if (mine !== boxesAsked) return;
      if (fetched) shelf = fetched.shelf;
      set(fetched ? withBox(choices, fetched.box) : {});
    });
  }

  function draw() {
    const { box, underWay } = choices;
    sheet.element.classList.toggle("tall", changes > 0);
    send.textContent = underWay ? t("Next: the board") : t("Start");
    folds.hidden = changes === 0;
    redraw(top, changes, () => [
      changes === 0 && summary(lines, change),
      ...aboutTheBox(choices, shelf, changeBox),
      changes > 0 && box.dates.length > 0 && monthField(choices, set),
      changes > 0 && box.campaign && eventsField(choices, set),
      changes > 0 && tableFields(choices, set, drawReferee),
    ]);
    const manage = async () => changeBox((await openShelf()) || box.id);
    const boxes = shelf.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
    redraw(more.fields, changes, () => [
      h(
        "div",
        { class: "box-choice" },
        dropdown(t("Box"), boxes, box.id, changeBox),
        button(t("Manage"), manage),
      ),
      expansionsField(choices, set),
      !box.campaign && eventsField(choices, set),
      infectionField(choices, set),
      !underWay && dealField(choices),
      tick(t("Enter a game under way"), underWay, (underWay) => set({ underWay })),
    ]);
    const real = choices.infection_deck === "real" ? t("Real infection cards") : [];
    more.note.textContent = [box.name, ...addedNames(choices)].concat(real).join(" · ");
    drawReferee();
  }

  function drawReferee() {
    referee.element.hidden = !mayReferee(choices);
    referee.note.textContent = isRefereed(choices) ? t("on") : t("off");
    redraw(referee.fields, [changes, seatNames(choices)], () => refereeFields(choices, set));
  }

  async function enterTheBoard() {
    const path = `/api/boxes/${encodeURIComponent(choices.box.id)}?${asQuery(choices)}`;
    const played = await get(path).catch(explain);
    if (!played || document.querySelector(".position")) return;
    // What was entered holds only for the same cards.
    if (positionFor !== JSON.stringify(played)) position = emptyPosition();
    positionFor = JSON.stringify(played);
    const tracksCubes = levels(choices).includes("cubes");
    const table = { seats: seatNames(choices), epidemics: choices.epidemics, tracksCubes };
    openPosition(played, position, table, (given) => start(choices, given));
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    fetching.then(() => (choices.underWay ? enterTheBoard() : start(choices)));
  }

  const kept = t("The game in play stays in History, where you can take it up again.");
  const sheet = openSheet(underWay ? t("Enter a game under way") : t("New game"), () =>
    h(
      "form",
      { class: "sheet-form", onsubmit },
      top,
      folds,
      store.state && !store.state.outcome && h("p", { class: "note" }, kept),
      footer(send),
    ),
  );
  sheet.element.classList.add("new-game");
  draw();
}

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick) =>
  h("button", { type: "button", class: "button", "data-key": label, onclick }, label);

/** @param {string[]} lines @param {() => void} change */
function summary(lines, change) {
  const items = lines.map((line) => h("li", null, line));
  return h(
    "div",
    { class: "box-choice next-game" },
    h("ul", null, items),
    button(t("Change"), change),
  );
}

/** @param {string} title */
function fold(title) {
  const [note, fields] = [h("small", { class: "muted" }), h("div", { class: "sheet-form" })];
  const head = h("summary", { onclick: unsettle }, title, " ", note);
  const element = h("details", null, head, fields);
  // Or it would open out of sight, under the button.
  element.addEventListener("toggle", () => element.open && element.scrollIntoView());
  return { element, note, fields };
}

/**
 * The boxes to list, and the wanted one in full. If it has gone, the first instead.
 * @param {string} [wanted] Else the next game's.
 */
async function fetchBox(wanted) {
  try {
    /** @type {{boxes: ShelfEntry[], next: string | null, unshelved: ShelfEntry[]}} */
    const { boxes, next, unshelved } = await get("/api/boxes", LONG_PATIENCE_MS);
    const shelf = [...boxes, ...unshelved].flatMap((it) =>
      "name" in it && (it.listed || it.id === next) ? [it] : [],
    );
    wanted ??= next ?? shelf[0].id;
    const { id } = shelf.find((it) => it.id === wanted) ?? shelf[0];
    /** @type {Box} */
    const box = await get(`/api/boxes/${encodeURIComponent(id)}`);
    return { shelf, box, isWanted: id === wanted };
  } catch (error) {
    return explain(error);
  }
}

/**
 * The game to start, if its counts can be true or the players stand by them.
 * @param {ReturnType<typeof asGame>} game
 */
async function believed(game) {
  /** @type {{warnings: string[], can_deal: boolean} | false} */
  const reply = await post("/api/check-game", game).catch(explain);
  if (!reply || reply.warnings.length === 0) return reply && game;
  // It would deal cards that lie in the real discard pile.
  const needsReal = !reply.can_deal && game.infection_deck === "dealt";
  const why = needsReal ? t("The companion cannot deal without them. Cancel to enter them.") : [];
  const lines = reply.warnings.concat(why).map((it) => h("p", null, it));
  const agreed = await confirm(
    t("That is not what the companion expected"),
    h("div", { class: "stack" }, lines),
    needsReal ? t("Continue with real cards") : t("Accept anyway"),
  );
  return agreed && (needsReal ? { ...game, infection_deck: "real" } : game);
}

/** @param {Choices} choices @param {object} [position] */
async function start(choices, position) {
  if (starting) return;
  starting = true;
  try {
    const game = position ? await believed(asGame(choices, position)) : asGame(choices);
    if (!(game && upToDate() && (await postForState("/api/games", game)))) return;
    closeSheets();
    location.assign("#now");
  } finally {
    starting = false;
  }
}

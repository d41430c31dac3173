// Setting anything that the box tracks, because the players are always right.

import { h, put, redraw } from "../core/dom.js";
import { colourMark, colourName } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { closeSheets, confirm, openSheet, toast } from "../core/sheet.js";
import { store, tracksCubes } from "../core/store.js";
import { list, t } from "../core/words.js";
import { form, row, stepper } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { openDeckChanges } from "../frame/sheets.js";
import { openCity } from "../map/city_sheet.js";
import { mayCheck, openCheck } from "./checks.js";
import { cureFields } from "./cures.js";
import { openSuspects } from "./outbreaks.js";

/** @import { Box, Command, Outcome, State } from "../core/types.js" */

export function openCorrections() {
  if (!mayPlay()) return;
  openSheet(t("Correct the box"), ({ watch }) => {
    const rows = h("div");
    watch(() => {
      const { state, box } = store;
      if (state && box) redraw(rows, state.revision, () => corrections(state, box));
    });
    return rows;
  });
}

/**
 * @param {string} title
 * @param {string} label
 * @param {((state: State) => number) | null} tracked What the companion has for it.
 * @param {number} most
 * @param {(value: number) => Promise<boolean>} save
 */
export function askNumber(title, label, tracked, most, save) {
  const current = () => (store.state && tracked ? tracked(store.state) : null);
  /** @type {number | null} */
  let entered = null;
  openSheet(title, ({ close, refreshing }) => {
    const [field, note] = [h("div"), h("p", { class: "note" })];
    let shown = current();
    const enter = (/** @type {number} */ number) => {
      entered = number;
    };
    refreshing(() => {
      note.hidden = entered === null || current() === null;
      note.textContent = t("The box now has {count}.", { count: current() ?? 0 });
      // A number that nobody has touched follows the game.
      if (entered !== null) return;
      shown = current();
      put(field, stepper(label, shown, most, enter));
    });
    return form(t("Save"), async () => (await save(entered ?? shown ?? 0)) && close(), field, note);
  });
}

/**
 * @param {State} state
 * @param {Box} box
 */
function corrections(state, box) {
  const { settings, quiet_night: quiet } = state;
  const cubes = tracksCubes(state);
  /** @param {State} of */
  const sizeOf = ({ player_deck: deck }) => deck.drawn + deck.left;
  /**
   * @param {string} title
   * @param {(state: State) => number} value
   * @param {number} most
   * @param {(value: number) => Command} command
   */
  const count = (title, value, most, command) =>
    row(null, title, String(value(state)), () =>
      askNumber(t("Correct the count"), title, value, most, (entered) => correct(command(entered))),
    );
  const cured = Object.keys(state.cures).filter((colour) => state.cures[colour] !== "none");
  return [
    state.narration.keys.outbreak.suspects.length > 0 &&
      row(null, t("An outbreak we missed"), null, () => {
        closeSheets();
        openSuspects();
      }),
    mayCheck(state) &&
      row(null, t("Check the board"), t("Which cities hold 3 cubes?"), () => {
        closeSheets();
        openCheck();
      }),
    cubes && row(null, t("Cubes in a city"), null, () => correctCity(state, box)),
    ...(store.full?.corrections(state, box) ?? [
      cubes && row(null, t("Cubes in the supply"), null, () => correctSupply(state, box)),
    ]),
    count(
      t("Outbreaks"),
      (now) => now.outbreaks,
      settings.outbreak_limit,
      (outbreaks) => ({
        type: "set-outbreaks",
        outbreaks,
      }),
    ),
    count(
      t("Epidemics"),
      (now) => now.epidemics,
      Math.max(settings.epidemics, state.epidemics),
      (epidemics) => ({ type: "set-epidemics", epidemics }),
    ),
    count(
      t("Player cards left"),
      (now) => now.player_deck.left,
      sizeOf(state),
      (left) => ({
        type: "set-drawn",
        drawn: sizeOf(store.state ?? state) - left,
      }),
    ),
    row(null, t("Cures"), list(cured.map(colourName)), () => correctCures(state, box)),
    row(null, t("Whose turn"), state.text.seats[state.active], () =>
      chooseOne(
        t("Whose turn is it?"),
        state.text.seats.map((name, seat) => [name, { type: "set-active", seat }]),
      ),
    ),
    row(null, quiet ? t("Call off One Quiet Night") : t("One Quiet Night was played"), null, () =>
      correct({ type: "set-quiet-night", pending: !quiet }),
    ),
    !store.full &&
      row(null, t("A turn was played without the box"), null, state.offers.skip_turn && skipTurn),
    row(null, t("Change the decks"), t("Cards, the rate and epidemics"), openDeckChanges),
    cubes && !store.full && row(null, t("Stop tracking cubes"), null, dropToDecks),
    store.full && row(null, t("Stop tracking pawns and hands"), null, store.full.openDrop),
    state.outcome
      ? row(null, t("Play on after all"), null, () =>
          correct({ type: "set-outcome", outcome: null }),
        )
      : row(null, t("End the game"), null, endGame),
  ];
}

/** @param {Command | Command[]} commands */
export async function correct(commands) {
  const played = await send(commands);
  if (played) {
    closeSheets();
    toast(store.state?.text.latest ?? "");
  }
  return played;
}

/**
 * @param {string} title
 * @param {[string, Command][]} options
 */
export function chooseOne(title, options) {
  openSheet(title, () =>
    h(
      "div",
      null,
      options.map(([label, command]) => row(null, label, null, () => correct(command))),
    ),
  );
}

/**
 * @param {State} state
 * @param {Box} box
 */
async function correctCity(state, box) {
  const infected = Object.keys(state.cubes);
  const city = await pickCard(t("Which city?"), {
    box,
    ...(infected.length > 0 && { likely: infected }),
  });
  if (city) openCity(city);
}

/**
 * @param {State} state
 * @param {Box} box
 */
function correctSupply({ supply, supply_exact: exact }, box) {
  /** @param {[string, number]} entry */
  const colourRow = ([colour, left]) => {
    const label = t("Cubes left: {colour}", { colour: colourName(colour) });
    const ask = () =>
      askNumber(
        t("Count the supply"),
        label,
        (now) => now.supply[colour] ?? 0,
        box.cubes[colour] ?? left,
        (cubes) => correct({ type: "set-supply", colour, cubes }),
      );
    return row(colourMark(colour), colourName(colour), exact[colour] && String(left), ask);
  };
  openSheet(t("Cubes in the supply"), () => h("div", null, Object.entries(supply).map(colourRow)));
}

/**
 * @param {State} state
 * @param {Box} box
 */
function correctCures(state, box) {
  const cures = { ...state.cures };
  let tracked = state.cures;
  const changed = () => Object.entries(cures).filter(([it, status]) => status !== tracked[it]);
  openSheet(t("Correct the cures"), ({ close, refreshing }) => {
    const fields = h("div", { class: "stack" });
    refreshing(() => {
      const entered = Object.fromEntries(changed());
      tracked = store.state?.cures ?? tracked;
      put(fields, cureFields(box, Object.assign(cures, tracked, entered)));
    });
    const save = () =>
      changed().length > 0
        ? correct(changed().map(([colour, status]) => ({ type: "set-cure", colour, status })))
        : close();
    return form(t("Save"), save, fields);
  });
}

async function dropToDecks() {
  const effect = t(
    "The box forgets the cubes and asks nothing more. You tap Outbreak for each outbreak. Only Undo brings the cubes back.",
  );
  if (
    await confirm(t("Stop tracking cubes"), effect, t("Track only decks"), {
      danger: true,
      plays: true,
    })
  ) {
    await correct({ type: "set-tracking", tracking: "decks" });
  }
}

async function skipTurn() {
  const effect = t("Two player cards go, nothing is infected, and the turn passes on.");
  if (
    await confirm(t("A turn was played without the box"), effect, t("Pass the turn"), {
      plays: true,
    })
  ) {
    await correct({ type: "skip-turn" });
  }
}

function endGame() {
  /** @type {[string, Outcome][]} */
  const endings = [
    [t("We won"), "won"],
    [t("Lost to outbreaks"), "outbreaks"],
    [t("Ran out of cubes"), "cubes"],
    [t("Ran out of player cards"), "cards"],
  ];
  chooseOne(
    t("How did it end?"),
    endings.map(([label, outcome]) => [label, { type: "set-outcome", outcome }]),
  );
}

// Every turn in plain words, newest first. Any play can be tapped, to go back or to mend it.

import { ApiError, get, LONG_PATIENCE_MS } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { explain, mayPlay, send } from "../core/play.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { openGoingBack } from "../entries/going_back.js";
import { playLines, turnsTold, turnTitle } from "../entries/plays.js";
import { loadMend } from "../lazy/features.js";

/** @import { Log } from "../entries/plays.js" */

// More than a whole game of the usual kind.
const PLAYS_AT_A_TIME = 400;

/** @param {HTMLElement} root */
export function mount(root) {
  const [top, list] = [h("div", { class: "log-top" }), h("div", { class: "stack" })];
  const earlier = h("button", { class: "button", onclick: showEarlier }, t("Show earlier plays"));
  root.append(h("div", { class: "stack log" }, top, list, earlier));
  let limit = PLAYS_AT_A_TIME;
  /** @type {Log | null} */
  let log = null;
  /** @type {State | null} */
  let askedFor = null;
  let problem = "";
  /** Each turn keeps its element, so that a new play does not move the reader.
   * @type {Map<number, HTMLElement>} */
  let cards = new Map();

  /** @param {State} state */
  async function load(state) {
    if (askedFor?.game !== state.game) [log, limit] = [null, PLAYS_AT_A_TIME];
    askedFor = state;
    try {
      const reply = await get(`/api/log?limit=${limit}`, LONG_PATIENCE_MS);
      if (askedFor === state) [log, problem] = [reply, ""];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (askedFor === state) problem = error.message;
    }
    draw();
  }

  function draw() {
    const turns = store.state && log ? turnsTold(log) : [];
    const last = log?.turns.at(-1)?.plays.at(-1);
    const [said, redo] = [status(), store.state?.can_redo];
    redraw(top, [said, redo, problem], () => [
      h("p", { class: "muted" }, said),
      problem !== "" && h("button", { class: "button", onclick: retry }, t("Try again")),
      redo &&
        h(
          "button",
          { class: "button", "data-key": "redo", onclick: () => send({ type: "redo" }) },
          icon("redo"),
          t("Redo"),
        ),
    ]);
    const before = cards;
    cards = new Map();
    for (const turn of turns) {
      const card = before.get(turn.plays[0].revision) ?? h("div", { class: "card log-turn" });
      cards.set(turn.plays[0].revision, card);
      const latest = turn.plays.find((play) => play === last);
      redraw(card, [turn, !latest], () => turnCard(turn, latest, open));
    }
    for (const [key, card] of before) if (!cards.has(key)) card.remove();
    /** @type {HTMLElement | null} */
    let older = null;
    for (const card of cards.values()) {
      if (!card.isConnected) list.insertBefore(card, older);
      older = card;
    }
    earlier.hidden = !log?.earlier;
  }

  /** @param {LogPlay} play */
  async function open(play) {
    if (!log) return;
    if (play.kind === "mend") return send({ type: "undo" }, log.revision);
    if (!play.can_mend) return openGoingBack(play.revision);
    const shown = log;
    if (mayPlay()) await loadMend().then((it) => it.openEntry(shown, play), explain);
  }

  function status() {
    if (!store.state) return t("The log shows here once a game has begun.");
    if (problem) return problem;
    if (!log) return store.online ? t("Loading…") : t("The log needs the companion.");
    if (log.turns.length === 0) return t("Nothing has been played yet.");
    return log.turns.some(({ plays }) => plays.some((play) => play.can_mend))
      ? t("Tap a play to mend it, or to go back to before it.")
      : t("Tap a play to go back to before it.");
  }

  function showEarlier() {
    limit += PLAYS_AT_A_TIME;
    retry();
  }

  function retry() {
    if (store.state) load(store.state);
  }

  function update() {
    const { state, online } = store;
    if (state && online && (state !== askedFor || problem)) load(state);
    draw();
  }

  return { update };
}

/**
 * @param {LogTurn} turn
 * @param {LogPlay | undefined} latest The game's last play, if it is in this turn.
 * @param {(play: LogPlay) => unknown} open
 */
function turnCard(turn, latest, open) {
  const plays = [...turn.plays].reverse().map((play) => {
    if (play.kind === "mend") {
      const name = play.lines[0].type === "mended" ? t("Undo the mend") : null;
      const undo = { class: "button", "aria-label": name, onclick: () => open(play) };
      const button = play === latest && h("button", undo, t("Undo"));
      return h("li", { class: "log-play" }, playLines(play), button);
    }
    const props = {
      class: "log-play",
      "data-key": play.revision,
      "aria-haspopup": "dialog",
      onclick: () => open(play),
    };
    return h(
      "li",
      null,
      h("button", props, playLines(play), icon(play.can_mend ? "edit" : "undo")),
    );
  });
  return [
    h("header", null, h("h2", null, turnTitle(turn)), h("span", { class: "muted" }, turn.seat)),
    h("ol", { reversed: true }, plays),
  ];
}

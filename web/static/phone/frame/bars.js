// Above every view: whose turn it is, and why this page may not be able to play.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { momentOf, recall, remember, store, subscribe } from "../core/store.js";
import { t } from "../core/words.js";
import { openRealCards } from "../sheets/real_cards.js";
import { openJoin } from "../table/code.js";
import { canUseRealCards, openMenu } from "./menu.js";

// Long enough for a healthy companion to answer, so that the warning does not flash at each waking.
const GRACE_MS = 1000;
const READ = "recovery-read";

export function topBar() {
  const title = h("h1");
  const update = () => redraw(title, momentOf(store.state), heading);
  subscribe(update);
  update();
  const menu = h(
    "button",
    { class: "icon-button", "aria-label": t("Menu"), onclick: openMenu },
    icon("menu"),
  );
  const waiting = h("span", { class: "top-waiting" }, t("Sending…"));
  return h("header", { class: "top-bar" }, title, waiting, menu);
}

function heading() {
  const { state } = store;
  if (!state) return document.title;
  if (state.outcome) return state.outcome === "won" ? t("You win!") : t("Game over");
  // The card on show belongs to the turn before.
  const { lingers } = state.narration.showing;
  if (state.phase === "setup" || (lingers && state.turn === 1)) return t("Setting up");
  if (lingers) return h("span", { class: "muted" }, t("Turn {turn}", { turn: state.turn - 1 }));
  return [
    h("span", { class: "muted" }, t("Turn {turn}", { turn: state.turn })),
    " ",
    state.narration.seats[state.active],
  ];
}

export function banners() {
  const element = h("div", { class: "banners", role: "status" });
  let stale = false;
  let timer = 0;

  function update() {
    if (store.online || document.hidden) {
      clearTimeout(timer);
      timer = 0;
      stale = false;
    } else if (!timer) {
      timer = setTimeout(() => {
        stale = true;
        update();
      }, GRACE_MS);
    }
    const unread = warnings().find(({ id }) => !read().includes(id));
    const isOut = stale || store.silent;
    redraw(element, isOut ? [canUseRealCards()] : [store.joined, unread], () =>
      isOut ? outOfDate() : [unread && warning(unread, update), !store.joined && watching()],
    );
  }

  subscribe(update);
  document.addEventListener("visibilitychange", update);
  update();
  return element;
}

function outOfDate() {
  return h(
    "div",
    { class: "banner stale" },
    h(
      "p",
      null,
      t("Out of date: the companion is not answering. Trying again…"),
      canUseRealCards() && [
        " ",
        h("span", null, t("Do not reload: that loses the way to go on with real cards.")),
      ],
    ),
    canUseRealCards() &&
      h("button", { class: "button quiet", onclick: () => openRealCards() }, t("Use real cards")),
  );
}

/** The ids of the warnings that were dismissed. @returns {string[]} */
const read = () => [recall(READ) ?? []].flat();

/** A failed backup is told again in each game. @returns {RecoveryView[]} */
function warnings() {
  const { recovery, backup_failed, game } = store.state ?? {};
  const lines = [t("The game is saved, but its backup failed. The disk may be nearly full.")];
  return [
    ...(recovery ? [recovery] : []),
    ...(backup_failed ? [{ id: `backup ${game}`, lines }] : []),
  ];
}

/** @param {RecoveryView} warning @param {() => void} update */
function warning({ id, lines }, update) {
  const onclick = () => {
    remember(READ, [id, ...read()].slice(0, 2));
    update();
  };
  return h(
    "div",
    { class: "banner stale" },
    h("p", null, lines.join(" ")),
    h("button", { class: "button quiet", onclick }, t("OK")),
  );
}

function watching() {
  return h(
    "div",
    { class: "banner" },
    h(
      "p",
      null,
      t("You are watching. To play, scan the companion's QR code or enter the table code."),
    ),
    h("button", { class: "button quiet", onclick: () => openJoin() }, t("Join")),
  );
}

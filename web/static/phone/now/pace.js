// The guards against one tap too many.

import { changedHere, isSending } from "../core/play.js";
import { toast } from "../core/sheet.js";
import { change, recall, remember, store, subscribe } from "../core/store.js";
import { t } from "../core/words.js";

/** @import { State } from "../core/types.js" */

const LAST_CARD_MS = 20_000;
const SETTLE_MS = 500;
const RACE_MS = 1000;
const PASSED = "last-card-passed";

/**
 * Decides whether a step's last card or the next turn shows, and which taps count.
 * @param {() => void} redraw
 */
export function pace(redraw) {
  /** @type {State | null} */
  let seen = null;
  let recalled = false;
  let timer = 0;
  let changedAt = -Infinity;
  let unsettledAt = -Infinity;

  function notice() {
    const { state } = store;
    if (!state || state === seen) return;
    const asks = state.text.instruction.question !== "";
    if (seen) changedAt = performance.now();
    // The last action's sheet closes over Draw.
    const spent = state.actions_left === 0 && Boolean(seen?.actions_left);
    if (asks || spent) unsettledAt = performance.now();
    // A cure or a correction leaves the card showing, or not, as it was.
    const carriedOver = store.holding && !recalled && state.change.kind === "play";
    const fresh = state.text.repeated ? carriedOver : recall(PASSED) !== moment(state);
    seen = state;
    recalled = false;
    hold(hasLastCard(state) && fresh);
  }

  /** @param {boolean} held */
  function hold(held) {
    clearTimeout(timer);
    if (held && !seen?.card?.outbreaks.length) timer = setTimeout(pass, LAST_CARD_MS);
    change({ holding: held });
  }

  function pass() {
    hold(false);
    unsettledAt = performance.now();
    if (seen) remember(PASSED, moment(seen));
    redraw();
  }

  subscribe(notice);
  return {
    pass,
    /** What to show now. */
    moment() {
      notice();
      return { holding: store.holding, recalled };
    },
    callBack() {
      recalled = true;
      hold(true);
      redraw();
    },
    /** Whether a tap now can have been meant for what is showing. */
    allowsTap() {
      if (isSending()) return false;
      if (!changedHere() && performance.now() - changedAt < RACE_MS) {
        toast(t("Someone else just played, so your tap was not counted."));
        return false;
      }
      return performance.now() - unsettledAt >= SETTLE_MS;
    },
  };
}

/** @typedef {ReturnType<typeof pace>} Pace */

/**
 * Whether the turn has passed on while its last instruction is still worth showing.
 * @param {State} state
 */
export function hasLastCard({ text }) {
  return (
    text.between_turns !== null &&
    JSON.stringify(text.between_turns) !== JSON.stringify(text.instruction)
  );
}

/** @param {State} state */
const moment = (state) => `${state.game}/${state.revision}`;

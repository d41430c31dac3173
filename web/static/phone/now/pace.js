// Which taps on Now's buttons count. The companion owns the pace, so the page only follows it.

import { changedHere, isSending } from "../core/play.js";
import { toast } from "../core/sheet.js";
import { momentOf, store, subscribe } from "../core/store.js";
import { t } from "../core/words.js";

const SETTLE_MS = 500;
const RACE_MS = 1000;

/** @type {State | null} */
let seen = store.state;
let change = { at: -Infinity, played: false };
let unsettledAt = -Infinity;

subscribe(() => {
  const { state } = store;
  if (!state || momentOf(state) === momentOf(seen)) return;
  if (seen) change = { at: performance.now(), played: state.revision !== seen.revision };
  // The last action's sheet closes over Draw.
  const spent = state.actions_left === 0 && Boolean(seen?.actions_left);
  if (spent) unsettledAt = performance.now();
  seen = state;
});

/** Whether a tap now can have been meant for what is showing. */
export function allowsTap() {
  if (isSending()) return false;
  if (!changedHere() && performance.now() - change.at < RACE_MS) {
    toast(
      change.played
        ? t("Someone else just played, so your tap was not counted.")
        : t("The screen had just moved on, so your tap was not counted."),
    );
    return false;
  }
  return performance.now() - unsettledAt >= SETTLE_MS;
}

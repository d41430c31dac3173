// Changing the game, and telling the player when that did not work.

import { ApiError, get, post } from "./api.js";
import { actedOn, catchUpSheets, confirm, sayMovedOn, toast, toastMovedOn } from "./sheet.js";
import { change, momentOf, receive, store } from "./store.js";
import { t } from "./words.js";

let sending = false;
let ownMoment = "";

/** Whether the state shown came from this page's own tap. */
export const changedHere = () => momentOf(store.state) === ownMoment;

/** Whether a tap is still on its way to the companion. */
export const isSending = () => sending;

/**
 * Sends one undo step. False if it was not played, which the player has then been told.
 * @param {Command | Command[]} commands
 * @param {number} [revision] The one that the player acted on.
 * @param {boolean} [wholeStep] A Draw brings the rest of its step.
 * @returns {Promise<boolean>}
 */
export async function send(commands, revision = actedOn(), wholeStep = false) {
  const all = [commands].flat();
  const about = { revision, ...(wholeStep && { whole_step: true }) };
  try {
    return await submit("/api/plays", { commands: all, ...about });
  } catch (error) {
    if (!(error instanceof ApiError && error.forceable)) return refused(error);
    const title = t("That is not what the companion expected");
    if (!(await confirm(title, error.message, t("Accept anyway"), { plays: true }))) return false;
    // What was accepted may no longer be the contradiction.
    if (actedOn() !== revision) return send(all, actedOn(), wholeStep);
    const forced = all.map((command) => ({ ...command, force: true }));
    return postForState("/api/plays", { commands: forced, ...about });
  }
}

/**
 * Posts to a route that returns the state, such as a new game's. False if that failed.
 * @param {string} path
 * @param {object} [body]
 */
export function postForState(path, body) {
  return submit(path, body).catch(refused);
}

/** Moves every screen on from what is showing, or back to what it went on from.
 * @param {"go-on" | "go-back"} way */
export const move = (way) => postForState(`/api/${way}`, { revision: store.state?.revision });

export const rewindForEpidemic = () => postForState("/api/late-epidemic", { revision: actedOn() });

/** A sheet that the game has outrun says so itself, once it can show the game as it is.
 * @param {unknown} error */
async function refused(error) {
  if (error instanceof ApiError && error.code === "stale-revision") {
    await get("/api/state").then(receive, () => {});
    if (sayMovedOn()) return false;
  }
  return explain(error);
}

/** False, with the reason shown, if this page cannot change the game now. */
export function mayPlay() {
  if (!store.joined) dispatchEvent(new Event("code-needed"));
  else if (!store.online) toast(t("Not sent: the companion is not answering."));
  return store.joined && store.online;
}

/**
 * Shows why a request failed.
 * @param {unknown} error
 * @returns {false}
 */
export function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.code === "no-code") {
    change({ joined: false });
    dispatchEvent(new Event("code-needed"));
  } else if (error.code === "stale-revision") {
    toastMovedOn();
    dispatchEvent(new Event("out-of-date"));
  } else if (error.details.mayBePlayed) {
    toast(t("The companion did not answer. Once it does, check whether your tap was played."));
    dispatchEvent(new Event("out-of-date"));
  } else toast(error.message);
  // The seat may have been taken over while the stream was down.
  if (error.code === "hand-is-private") dispatchEvent(new Event("out-of-date"));
  return false;
}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function submit(path, body) {
  if (sending || !mayPlay()) return false;
  sending = document.body.toggleAttribute("data-sending", true);
  try {
    const state = await post(path, body);
    ownMoment = momentOf(state);
    await receive(state);
    catchUpSheets();
    return true;
  } finally {
    sending = document.body.toggleAttribute("data-sending", false);
  }
}

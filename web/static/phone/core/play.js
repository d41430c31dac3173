// Changing the game, and telling the player when that did not work.

import { ApiError, post } from "./api.js";
import { confirm, toast } from "./sheet.js";
import { change, receive, store } from "./store.js";
import { t } from "./words.js";

/** @import { Command } from "./types.js" */

let sending = false;
let ownRevision = 0;

/** Whether the state shown came from this page's own tap. */
export const changedHere = () => store.state?.revision === ownRevision;

/** Whether a tap is still on its way to the box. */
export const isSending = () => sending;

/**
 * Sends one undo step. False if it was not played, which the player has then been told.
 * @param {Command | Command[]} commands
 * @param {{revision?: number | undefined}} [seen] The revision that the player acted on, if not the one shown.
 * @returns {Promise<boolean>}
 */
export async function send(commands, { revision = store.state?.revision } = {}) {
  const all = [commands].flat();
  try {
    return await submit("/api/plays", { commands: all, revision });
  } catch (error) {
    if (!(error instanceof ApiError && error.forceable)) return explain(error);
    const title = t("That is not what the box expected");
    if (!(await confirm(title, error.message, t("Accept anyway")))) return false;
    const forced = all.map((command) => ({ ...command, force: true }));
    return postForState("/api/plays", { commands: forced, revision });
  }
}

/**
 * Posts to a route that returns the state, such as a new game's. False if that failed.
 * @param {string} path
 * @param {object} [body]
 */
export function postForState(path, body) {
  return submit(path, body).catch(explain);
}

/** False, with the reason shown, if this page cannot change the game now. */
export function mayPlay() {
  if (!store.joined) dispatchEvent(new Event("code-needed"));
  else if (!store.online) toast(t("Not sent: the box is not answering."));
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
    toast(t("The game moved on before your tap, so it was not played. Look again."));
    dispatchEvent(new Event("out-of-date"));
  } else if (error.code === "offline") {
    toast(t("The box did not answer. Once it does, check whether your tap was played."));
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
  sending = true;
  try {
    const state = await post(path, body);
    ownRevision = state.revision;
    await receive(state);
    return true;
  } finally {
    sending = false;
  }
}

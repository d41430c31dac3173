// Keeps the store in step with the companion.

import { ApiError, get, inLanguage } from "../core/api.js";
import { change, receive, store } from "../core/store.js";
import { follow } from "../core/stream.js";

const POLL_PATIENCE_MS = 4000;

export function connect() {
  const restart = follow(inLanguage("/api/stream?ping"), {
    listen() {
      /** @type {State | null | undefined} */
      let replaces = store.state;
      /** @param {State | null} state */
      const arrive = (state) => {
        if (replaces !== undefined) checkIn();
        receive(state, replaces, true).then(
          () => change({ online: true }),
          () => setTimeout(restart, POLL_PATIENCE_MS),
        );
        replaces = undefined;
      };
      let lastPing = "{}";
      return {
        state: (data) => arrive(JSON.parse(data)),
        "no-game": () => arrive(null),
        ping(data) {
          // It changes with the table code.
          if (data !== lastPing) checkIn();
          lastPing = data;
        },
      };
    },
    poll,
    lapse: () => change({ online: false }),
    doubt: (silent) => change({ silent }),
  });
  addEventListener("out-of-date", restart);
}

// A stream shows neither a new build nor whether this phone may still play; this reply does.
function checkIn() {
  get("/api/join").then(
    ({ joined }) => change({ joined }),
    () => {},
  );
}

async function poll() {
  const shown = store.state;
  try {
    await receive(await currentState(), shown);
  } catch (error) {
    if (error instanceof ApiError) return false;
    throw error;
  }
  change({ online: true });
  return true;
}

async function currentState() {
  try {
    return await get("/api/state", POLL_PATIENCE_MS);
  } catch (error) {
    if (error instanceof ApiError && error.code === "no-game") return null;
    throw error;
  }
}

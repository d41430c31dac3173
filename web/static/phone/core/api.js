// Requests to the companion. Each names the page's build, and a companion that was upgraded reloads the page.

import { language, t } from "./words.js";

const PATIENCE_MS = 10_000;
// For work over a whole game, such as a mend, an import or its odds.
export const LONG_PATIENCE_MS = 60_000;
export const build = document.querySelector("meta[name=build]")?.getAttribute("content") ?? "";

/** Its message is a sentence for the player. Status 0 means that the companion did not answer. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code: string, message: string, forceable?: boolean, mayBePlayed?: boolean, play?: number, edit?: number}} error
   */
  constructor(status, error) {
    super(error.message);
    this.status = status;
    this.code = error.code;
    this.details = error;
    this.forceable = error.forceable ?? false;
  }
}

/**
 * @param {string} path
 * @param {number} [patience] In milliseconds.
 */
export const get = (path, patience) => request("GET", path, undefined, patience);

/** Without the table code, so that no secret is served. @param {string} path */
export const getAsGuest = (path) => request("GET", path, undefined, undefined, "omit");

/**
 * @param {string} path
 * @param {object} [body] A file goes as its own bytes, and anything else as JSON.
 * @param {number} [patience]
 */
export const post = (path, body = {}, patience = undefined) =>
  request("POST", path, body, patience);

/** @param {string} path */
export const del = (path) => request("DELETE", path);

/** @param {string} path */
export function inLanguage(path) {
  return `${path}${path.includes("?") ? "&" : "?"}lang=${language}`;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {RequestCredentials} [credentials]
 * @returns {Promise<any>}
 */
async function request(method, path, body, patience = PATIENCE_MS, credentials = "same-origin") {
  const file = body instanceof Blob && body;
  const kind = file ? "application/octet-stream" : "application/json";
  let response;
  let reply;
  try {
    response = await fetch(inLanguage(path), {
      method,
      credentials,
      headers: {
        "X-Build": build,
        "X-Time": `${Date.now()}`,
        ...(body && { "Content-Type": kind }),
      },
      body: file || (body ? JSON.stringify(body) : null),
      signal: AbortSignal.timeout(patience),
    });
    const saved = response.headers.get("Content-Disposition");
    reply = saved
      ? { content: await response.blob(), headers: response.headers }
      : await response.json();
  } catch {
    // Only a change can have arrived and left its answer behind.
    const mayBePlayed = method !== "GET";
    throw new ApiError(0, {
      code: "offline",
      message: t("The companion is not answering."),
      mayBePlayed,
    });
  }
  if ((response.headers.get("X-Build") ?? build) !== build) {
    location.reload();
    const message = t("The companion was upgraded. Reloading.");
    throw new ApiError(409, { code: "page-outdated", message });
  }
  if (response.ok) return reply;
  throw new ApiError(
    response.status,
    reply?.error ?? { code: "fault", message: response.statusText },
  );
}

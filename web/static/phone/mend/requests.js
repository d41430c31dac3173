// Requests that core/api.js cannot make: files either way, and refusals with all their details.

import { ApiError, build, inLanguage } from "../core/api.js";
import { t } from "../core/words.js";

// The box runs a whole game again for a mend or an import.
const PATIENCE_MS = 60_000;

export class Refused extends ApiError {
  /**
   * @param {number} status
   * @param {{code: string, message: string, play?: number | null, edit?: number | null}} details
   */
  constructor(status, details) {
    super(status, details);
    this.details = details;
  }
}

/**
 * @param {string} path
 * @param {Blob} [body] Posted untouched.
 * @returns {Promise<{content: Blob, headers: Headers}>}
 */
export async function exchange(path, body) {
  let response;
  let content;
  try {
    response = await fetch(inLanguage(path), {
      method: body ? "POST" : "GET",
      headers: { "X-Build": build },
      body: body ?? null,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    content = await response.blob();
  } catch {
    throw new ApiError(0, { code: "offline", message: t("The box is not answering.") });
  }
  if (response.ok) return { content, headers: response.headers };
  const { error } = content.type.includes("json")
    ? JSON.parse(await content.text())
    : { error: { code: "fault", message: response.statusText } };
  if (error.code === "page-outdated") location.reload();
  throw new Refused(response.status, error);
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function postJson(path, body) {
  const sent = new Blob([JSON.stringify(body)], { type: "application/json" });
  return JSON.parse(await (await exchange(path, sent)).content.text());
}

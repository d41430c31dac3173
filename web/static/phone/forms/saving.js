// Sending a box to the companion, and saying what was wrong with it.

import { ApiError } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { explain } from "../core/play.js";
import { confirm } from "../core/sheet.js";
import { t } from "../core/words.js";

export const NAME = { required: true, pattern: ".*\\S.*", maxlength: 60 };

export const reportArea = () => h("div", { class: "box-report stack", role: "alert" });

/** @type {WeakSet<Element>} */
const waiting = new WeakSet();

/**
 * Asks before it replaces a box. Faults go into `report`. A second tap meanwhile does nothing.
 * @template Reply
 * @param {(force: boolean) => Promise<Reply>} request
 * @param {HTMLElement} report
 * @param {boolean} [saves] Whether a lost reply leaves it unknown what happened.
 * @returns {Promise<Reply | null>}
 */
export async function attempt(
  request,
  report,
  heading = t("The box was not saved."),
  saves = true,
) {
  if (waiting.has(report)) return null;
  waiting.add(report);
  put(report);
  try {
    return await request(false).catch(async (error) => {
      if (!(error instanceof ApiError && error.forceable)) throw error;
      return (await confirm(t("Replace the box?"), error.message, t("Replace")))
        ? request(true)
        : null;
    });
  } catch (error) {
    if (!(error instanceof ApiError) || error.code === "no-code") return explain(error) || null;
    const mayBeSaved = saves && error.details.mayBePlayed;
    const told = mayBeSaved
      ? t("It may have been saved. Look under Boxes and campaigns.")
      : heading;
    put(report, h("p", { class: "problem" }, told), faultList(error.message));
    report.scrollIntoView({ block: "nearest" });
    return null;
  } finally {
    waiting.delete(report);
  }
}

/** @param {string} faults A line each. */
export function faultList(faults) {
  const lines = faults.split("\n").map((line) => h("li", null, line));
  return h("ul", { class: "box-faults" }, lines);
}

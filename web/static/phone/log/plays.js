// How a play of the log reads.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { colourMark } from "../core/marks.js";
import { t } from "../core/words.js";

/** @import { IconName } from "../core/icons.js" */
/** @import { Command } from "../core/types.js" */

/**
 * @typedef {{type: string, text: string, colour: string | null}} Line
 * @typedef {{revision: number, parent: number, kind: "play" | "mend", can_mend: boolean,
 *   commands: Command[], lines: Line[]}} Play
 * @typedef {{turn: number, seat: string | null, plays: Play[]}} Turn
 * @typedef {{revision: number, turns: Turn[]}} Log
 */

/** @type {Record<string, IconName>} */
const ICONS = {
  "epidemic-struck": "up",
  "broke-out": "outbreak",
  "outbreak-counted": "outbreak",
  mended: "edit",
  intensified: "decks",
  reshuffled: "decks",
  "night-was-quiet": "moon",
  cured: "cure",
  eradicated: "cure",
  "event-played": "event",
  "forecast-ordered": "event",
  corrected: "edit",
  "no-outbreak": "check",
  "supply-held": "check",
};

/** @param {Turn} turn */
export const turnTitle = ({ turn }) => (turn === 0 ? t("Set-up") : t("Turn {turn}", { turn }));

/** @param {Play} play */
export function playLines(play) {
  const lines = play.lines.map(({ type, text, colour }) => {
    const mark = type.endsWith("-drawn") ? colourMark(colour) : type in ICONS && icon(ICONS[type]);
    return h(
      "span",
      { class: `log-line line-${type}` },
      h("span", null, mark),
      h("span", null, text),
    );
  });
  return h("span", { class: "log-lines" }, lines);
}

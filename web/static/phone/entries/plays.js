// How a play of the log reads.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { colourMark } from "../core/marks.js";
import { t } from "../core/words.js";

/** @import { IconName } from "../core/icons.js" */

/** @typedef {{revision: number, turns: LogTurn[], earlier: number | null}} Log */

/** @type {Record<string, IconName>} */
const ICONS = {
  "epidemic-struck": "up",
  "broke-out": "outbreak",
  "outbreak-counted": "outbreak",
  mended: "edit",
  rewound: "undo",
  intensified: "decks",
  reshuffled: "decks",
  cured: "cure",
  eradicated: "cure",
  corrected: "edit",
};

/** @param {LogTurn} turn */
export const turnTitle = ({ turn }) => (turn === 0 ? t("Set-up") : t("Turn {turn}", { turn }));

/** Without the entries that say nothing, which older games have. @param {Log} log */
export const turnsTold = (log) =>
  log.turns
    .map((turn) => ({ ...turn, plays: turn.plays.filter(({ lines }) => lines.length > 0) }))
    .filter(({ plays }) => plays.length > 0);

/** @param {LogPlay} play */
export function playLines(play) {
  const lines = play.lines.map(({ type, text, colour, is_event: isEvent }) => {
    const picture = isEvent ? "event" : ICONS[type];
    const mark = type.endsWith("-drawn") ? colourMark(colour) : picture && icon(picture);
    return h(
      "span",
      { class: `log-line line-${type}` },
      h("span", null, mark),
      h("span", null, text),
    );
  });
  return h("span", { class: "log-lines" }, lines);
}

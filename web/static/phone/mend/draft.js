// The edits of a mend that is not yet accepted, and how they read.

import { cityName, colourName } from "../core/marks.js";
import { list, t } from "../core/words.js";

/** @import { Log } from "../entries/plays.js" */
/** @typedef {{type: string} & Record<string, any>} Entered A command, whichever it is. */
/** @typedef {{action: "change" | "insert" | "remove", play: LogPlay, commands: Entered[]}} Edit */

/**
 * A play is changed or removed once, but any number can be inserted before it.
 * @param {Edit[]} edits
 * @param {Edit} edit
 */
export function withEdit(edits, edit) {
  const replaced = edit.action !== "insert" && rewriteOf(edits, edit.play);
  return [...edits.filter((it) => it !== replaced), edit];
}

/**
 * @param {Edit[]} edits
 * @param {LogPlay} play
 */
export const rewriteOf = (edits, play) =>
  edits.find((it) => it.action !== "insert" && it.play.revision === play.revision);

/** @param {Edit} edit */
export const forced = (edit) => ({
  ...edit,
  commands: edit.commands.map((command) => ({ ...command, force: true })),
});

/**
 * The infection cards that the edits took out and have not put elsewhere.
 * @param {Edit[]} edits
 */
export function displaced(edits) {
  /** @param {Entered[]} commands */
  const cards = (commands) => commands.filter(turnsACard).map(({ city }) => String(city));
  const used = edits.flatMap((edit) => cards(edit.commands));
  const taken = edits.flatMap((edit) =>
    edit.action === "insert" ? [] : cards(edit.play.commands),
  );
  return [...new Set(taken)].filter((card) => !used.includes(card));
}

/**
 * The card that the edits have turned in this one's place, or else itself.
 * @param {Edit[]} edits
 * @param {string} card
 * @returns {string}
 */
export function renamed(edits, card) {
  for (const { action, play, commands } of edits) {
    const at = play.commands.findIndex(
      (/** @type {Entered} */ it) => turnsACard(it) && it.city === card,
    );
    if (action === "change" && at >= 0) return commands[at].city;
  }
  return card;
}

/** @param {Entered} command */
export const turnsACard = ({ type, city }) =>
  Boolean(city) && ["draw", "epidemic", "draw-bottom"].includes(type);

/** @param {Edit[]} edits */
export const asSent = (edits) => edits.map((edit) => ({ ...edit, play: edit.play.revision }));

/**
 * @param {Log} log
 * @param {LogPlay} play
 */
export const turnOf = (log, play) =>
  log.turns.find(({ plays }) => plays.some((it) => it.revision === play.revision)) ?? log.turns[0];

/** @param {Edit} edit */
export function editText({ action, play, commands }) {
  const entry = play.title;
  if (action === "remove") return t("Remove “{entry}”", { entry });
  if (action === "insert") {
    return t("Insert {what} before “{entry}”", { what: commandText(commands[0]), entry });
  }
  const changed = commands.map(commandText).filter((text, at) => {
    const old = play.commands[at];
    return !old || text !== commandText(old);
  });
  return changed.length > 0
    ? t("Change “{entry}” to {what}", { entry, what: list(changed) })
    : t("Keep “{entry}”", { entry });
}

/** @param {Entered} command */
function commandText({ type, city, card, colour }) {
  if (type === "choose" && !city && colour) return colourName(colour);
  const name = cityName(String(city ?? card));
  if (type === "epidemic" && card)
    return t("{card} in {city}", { card: cityName(card), city: name });
  if (type === "epidemic") return t("an epidemic in {city}", { city: name });
  if (type === "outbreak")
    return city ? t("an outbreak in {city}", { city: name }) : t("an outbreak");
  return name;
}

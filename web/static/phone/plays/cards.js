// The Draw and Epidemic keys: turning an infection card, and what is asked first.

import { h, put } from "../core/dom.js";
import { everyCard } from "../core/marks.js";
import { goOn, mayPlay, rewindForEpidemic, send } from "../core/play.js";
import { openSheet, toastMovedOn, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { openReshuffle } from "../frame/sheets.js";

/** @import { Command, State } from "../core/types.js" */

/** Does what the narration says that this key does now. @param {"draw" | "epidemic"} name */
export function pressKey(name) {
  const key = store.state?.narration.keys[name];
  if (key?.does === "go-on") return goOn();
  if (key?.ask) return mayPlay() && openAsking(name, key.ask.title);
  return key?.command ? play(key.command, key.whole_step) : false;
}

/**
 * @param {Command} command
 * @param {boolean} [wholeStep]
 */
function play(command, wholeStep) {
  const { type } = command;
  return type === "draw" || type === "epidemic"
    ? turnCard(type, command, wholeStep)
    : send(command);
}

/**
 * @param {"draw" | "epidemic"} name
 * @param {string} title
 */
function openAsking(name, title) {
  openSheet(title, ({ close, refreshing }) => {
    const rows = h("div");
    /** @param {Command | null} command */
    const choose = (command) => {
      if (!upToDate()) return;
      close();
      if (command) play(command, store.state?.narration.keys[name].whole_step);
      else rewindForEpidemic();
    };
    refreshing(() => {
      const { ask } = store.state?.narration.keys[name] ?? {};
      if (ask?.title !== title) {
        close();
        return toastMovedOn();
      }
      return put(
        rows,
        ask.options.map(({ label, detail, command }) =>
          row(null, label, detail, () => choose(command)),
        ),
      );
    });
    return rows;
  });
}

/**
 * With a real deck, first asks which card it was.
 * @param {"draw" | "epidemic"} type
 * @param {Command} [command]
 * @param {boolean} [wholeStep]
 */
export async function turnCard(type, command = { type }, wholeStep = false) {
  const { state, box } = store;
  if (!state || !box) return false;
  const { offers, settings, infection } = state;
  const exhausted = infection.groups.length === 0 && infection.discard.length > 0;
  if (exhausted && offers[type]?.expected === false) return mayPlay() && openReshuffle(state);
  if (settings.infection_deck === "dealt" || !offers[type]?.cards.length)
    return send(command, undefined, wholeStep);
  if (!mayPlay()) return false;
  const title = type === "draw" ? t("Which card is on top?") : t("Which card is at the bottom?");
  const city = await pickCard(title, (now = state) => ({
    box,
    likely: now.offers[type]?.cards ?? [],
    gone:
      now.revision !== state.revision &&
      (now.narration.keys[type].does !== "play" || !now.offers[type]?.cards.length),
    hint: beforeTheCard(now),
    allowed: everyCard(box),
  }));
  return city !== null && send({ ...command, city });
}

/**
 * A picker hides the instruction, so it repeats a shuffle, or else the card before.
 * @param {State} state
 */
export function beforeTheCard(state) {
  const { prompt, text } = state;
  const shuffle = owedShuffle(state);
  if (shuffle) return shuffle.text;
  return prompt.type === "turn" || !text.latest ? "" : t("Last: {play}", { play: text.latest });
}

/** @param {State} state */
export const owedShuffle = ({ narration }) => narration.beats.find((beat) => beat.do === "shuffle");

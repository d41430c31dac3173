// The Draw, Epidemic and Undo keys: turning an infection card, and what is asked first.

import { h, put } from "../core/dom.js";
import { cardMark, colourMark } from "../core/marks.js";
import { changedHere, mayPlay, move, rewindForEpidemic, send } from "../core/play.js";
import { openSheet, toastMovedOn, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { row } from "../forms/fields.js";
import { cardOffer, take } from "./offers.js";

/** Does what the narration says that this key does now. @param {"draw" | "epidemic" | "undo"} name */
export function pressKey(name) {
  const key = store.state?.narration.keys[name];
  if (key?.does === "go-on" || key?.does === "go-back") return move(key.does);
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

/** A card that leaves a choice and nothing to read needs no tap before its question. */
export function askAtOnce() {
  const { prompt, narration } = store.state ?? {};
  const isAlone = narration?.showing.instructions.length === 1;
  if (changedHere() && prompt?.type === "choice" && isAlone) pressKey("draw");
}

/**
 * @param {"draw" | "epidemic" | "undo"} name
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
          row(markOf(command), label, detail, () => choose(command)),
        ),
      );
    });
    return rows;
  });
}

/** @param {Command | null} command */
function markOf(command) {
  if (command?.type !== "choose") return null;
  return command.colour ? colourMark(command.colour) : command.card && cardMark(command.card);
}

/**
 * With a real deck, first asks which card it was.
 * @param {"draw" | "epidemic"} type
 * @param {Command} [command]
 * @param {boolean} [wholeStep]
 */
export async function turnCard(type, command = { type }, wholeStep = false) {
  const offer = cardOffer(type);
  /** @param {Command[]} commands */
  const play = (commands) => send(commands, undefined, wholeStep);
  return offer
    ? take(offer.options ? offer : { ...offer, commands: [command] }, { play })
    : play([command]);
}

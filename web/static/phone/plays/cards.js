// The Draw, Epidemic and Outbreak keys: turning an infection card, and what is asked first.

import { h, put } from "../core/dom.js";
import { cityColour, cityName, colourMark, everyCard } from "../core/marks.js";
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
  return key?.command ? play(key.command) : false;
}

/** @param {Command} command */
function play(command) {
  const { type } = command;
  return type === "draw" || type === "epidemic" ? turnCard(type, command) : send(command);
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
      if (command) play(command);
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
 */
export async function turnCard(type, command = { type }) {
  const { state, box } = store;
  if (!state || !box) return false;
  const { offers, settings, infection } = state;
  const exhausted = infection.groups.length === 0 && infection.discard.length > 0;
  if (exhausted && offers[type]?.expected === false) return mayPlay() && openReshuffle(state);
  if (settings.infection_deck === "dealt" || !offers[type]?.cards.length) return send(command);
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

export function declareOutbreak() {
  const { box } = store;
  if (!box || !mayPlay()) return;
  openSheet(t("An outbreak the box missed"), ({ close, refreshing }) => {
    /** @param {string | null} city */
    const declare = async (city) => city && (await send({ type: "outbreak", city })) && close();
    const another = async () => declare(await pickCard(t("Which city broke out?"), { box }));
    const rows = h("div");
    refreshing(() =>
      put(
        rows,
        (store.state?.narration.keys.outbreak.cities ?? []).map((city) =>
          row(colourMark(cityColour(city)), cityName(city), null, () => declare(city)),
        ),
        row(null, t("Another city"), null, another),
      ),
    );
    return [h("p", { class: "note" }, t("Which city had no room for its cube?")), rows];
  });
}

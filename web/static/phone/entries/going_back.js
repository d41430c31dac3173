// Undo to an earlier point, after showing all that goes back.

import { get, LONG_PATIENCE_MS } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { explain, mayPlay, send } from "../core/play.js";
import { openSheet, toast } from "../core/sheet.js";
import { t, tn } from "../core/words.js";
import { playLines, turnsTold, turnTitle } from "./plays.js";

/** @import { Log } from "./plays.js" */
/** @typedef {{latest: number, cubes: string[], pieces: string[], cards: string[]}} Preview */

let opening = false;

/** @param {number} revision The earliest play to take back. */
export async function openGoingBack(revision) {
  if (opening || !mayPlay()) return;
  opening = true;
  let plan = await planFor(revision).catch(explain);
  opening = false;
  if (!plan) return;

  openSheet(t("Go back?"), ({ close, element }) => {
    const content = h("div", { class: "stack" });
    async function goBack() {
      if (plan && (await send({ type: "undo", to: plan.play.parent }, plan.revision))) close();
    }
    element.addEventListener("refresh", async () => {
      plan = false;
      plan = await planFor(revision).catch(explain);
      if (plan) put(content, described(plan, close, goBack));
      else close();
    });
    if (plan) put(content, described(plan, close, goBack));
    return content;
  });
}

/** False, with the reason shown, if that play is no longer in force. @param {number} revision */
async function planFor(revision) {
  /** @type {Log} */
  const log = await get(`/api/log?after=${revision - 1}`, LONG_PATIENCE_MS);
  const plays = turnsTold(log).flatMap((turn) => turn.plays.map((play) => ({ turn, play })));
  const first = plays.findIndex(({ play }) => play.revision === revision);
  if (first < 0) {
    toast(t("That play has already been taken back."));
    return false;
  }
  const count = plays.slice(first).filter(({ play }) => play.kind === "play").length;
  /** @type {Preview} */
  const preview = await get(`/api/undo-preview?to=${plays[first].play.parent}`);
  return { ...plays[first], count, preview, revision: log.revision };
}

/**
 * @param {Exclude<Awaited<ReturnType<typeof planFor>>, false>} plan
 * @param {() => void} close
 * @param {() => unknown} goBack
 */
function described({ turn, play, count, preview }, close, goBack) {
  return [
    h(
      "p",
      { class: "muted" },
      tn("This play is taken back:", "{n} plays are taken back, starting with:", count),
    ),
    h(
      "div",
      { class: "log-earliest" },
      h("p", { class: "eyebrow" }, turnTitle(turn)),
      playLines(play),
    ),
    taskList(t("Cubes"), preview.cubes, "ul"),
    taskList(t("Pawns, stations and markers"), preview.pieces, "ul"),
    taskList(t("Cards, in this order"), preview.cards, "ol"),
    h("p", { class: "muted" }, t("Redo brings them back, until something new is played.")),
    h(
      "div",
      { class: "button-row" },
      h("button", { class: "button", onclick: close }, t("Cancel")),
      h(
        "button",
        { class: "button primary", onclick: goBack },
        tn("Undo {n} play", "Undo {n} plays", count),
      ),
    ),
  ];
}

/**
 * @param {string} title
 * @param {string[]} texts
 * @param {"ul" | "ol"} tag
 */
function taskList(title, texts, tag) {
  const items = texts.map((text) => h("li", null, text));
  return texts.length > 0 && [h("h3", null, title), h(tag, { class: "log-tasks" }, items)];
}

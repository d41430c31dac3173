// Undo to an earlier point, after showing all that comes off.

import { get } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { explain, mayPlay, send } from "../core/play.js";
import { openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { playLines, turnTitle } from "./plays.js";

/** @import { Log } from "./plays.js" */
/** @typedef {{latest: number, cubes: string[], cards: string[]}} Preview */

let opening = false;

/**
 * @param {Log} log
 * @param {number} revision The earliest play to take back.
 */
export async function openGoingBack(log, revision) {
  const plays = log.turns.flatMap((turn) => turn.plays.map((play) => ({ turn, play })));
  const undone = plays.slice(plays.findIndex(({ play }) => play.revision === revision));
  const { turn, play } = undone[0];
  const count = undone.filter((it) => it.play.kind === "play").length;
  if (opening || !mayPlay()) return;
  opening = true;
  /** @type {Preview | false} */
  const preview = await get(`/api/undo-preview?to=${play.parent}`).catch(explain);
  opening = false;
  if (!preview) return;
  if (preview.latest !== undone.at(-1)?.play.revision) {
    return toast(t("The game moved on. Tap the play again."));
  }

  openSheet(t("Go back?"), ({ close, watch }) => {
    const ending = h("div", { class: "stack" });
    async function goBack() {
      if (await send({ type: "undo", to: play.parent }, { revision: log.revision })) close();
    }
    watch(() => {
      const current = store.state?.revision === log.revision;
      redraw(ending, current, () => [
        !current &&
          h(
            "p",
            { role: "alert" },
            t("The game moved on, so this list is out of date. Close it and tap the play again."),
          ),
        h(
          "div",
          { class: "button-row" },
          h("button", { class: "button", "data-key": "cancel", onclick: close }, t("Cancel")),
          h(
            "button",
            { class: "button primary", disabled: !current, onclick: goBack },
            tn("Undo {n} play", "Undo {n} plays", count),
          ),
        ),
      ]);
    });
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
      chores(t("Cubes that come off"), preview.cubes, "ul"),
      chores(t("Infection cards, in this order"), preview.cards, "ol"),
      h("p", { class: "muted" }, t("Redo brings them back, until something new is played.")),
      ending,
    ];
  });
}

/**
 * @param {string} title
 * @param {string[]} texts
 * @param {"ul" | "ol"} tag
 */
function chores(title, texts, tag) {
  const items = texts.map((text) => h("li", null, text));
  return texts.length > 0 && [h("h3", null, title), h(tag, { class: "log-chores" }, items)];
}

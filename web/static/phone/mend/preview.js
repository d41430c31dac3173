// What a mend would change, or what stands in its way. Nothing changes until it is accepted.

import { ApiError, LONG_PATIENCE_MS, post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { explain, mayPlay } from "../core/play.js";
import { openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { playLines, turnsTold, turnTitle } from "../entries/plays.js";
import { footer } from "../forms/fields.js";
import { asSent, editText, forced, turnOf, withEdit } from "./draft.js";
import { choices } from "./ways.js";

/** @import { Log } from "../entries/plays.js" */
/** @import { Edit } from "./draft.js" */
/** @typedef {{revision: number, changes: string[]}} Preview */

/**
 * @param {Log} log
 * @param {Edit} first
 */
export function openPreview(log, first) {
  const plays = log.turns.flatMap((turn) => turn.plays);
  const [listed, result] = [
    h("ul", { class: "mend-edits" }),
    h("div", { class: "stack", role: "status" }),
  ];
  const [more, buttons] = [h("div", { class: "stack" }), footer()];
  let edits = [first];
  /** Null while the companion is asked. @type {Preview | ApiError | null} */
  let reply = null;
  let [asked, askedAbout] = [0, ""];
  const sheet = openSheet(t("Check the mend"), () => [listed, result, more, buttons]);

  /** @param {Edit[]} next */
  async function ask(next) {
    if (next.length === 0) return sheet.close();
    const mine = ++asked;
    [edits, reply] = [next, null];
    draw();
    const told = await post("/api/mend/preview", { edits: asSent(edits) }, LONG_PATIENCE_MS).catch(
      (error) => {
        if (error instanceof ApiError) return error;
        throw error;
      },
    );
    if (mine !== asked) return;
    reply = told;
    draw();
  }

  /** @param {Preview} preview */
  async function accept({ revision }) {
    if (!mayPlay()) return;
    reply = null;
    draw();
    const before = askedAbout;
    // The mend's own arrival must not be previewed.
    askedAbout = "accepting";
    if (
      await post("/api/mend", { edits: asSent(edits), revision }, LONG_PATIENCE_MS).catch(explain)
    ) {
      sheet.close();
      return toast(t("Mended. Undo takes it back."));
    }
    askedAbout = before;
    ask(edits);
  }

  /** @param {LogPlay} play */
  function mendToo(play) {
    openSheet(t("Mend this entry too"), ({ close }) =>
      choices(log, play, edits, (edit) => {
        close();
        ask(withEdit(edits, edit));
      }),
    );
  }

  /** @param {ApiError} error */
  function waysOn(error) {
    if (error.status !== 422) return { main: button(t("Try again"), () => ask(edits), true) };
    const { play: revision, edit: index } = error.details;
    const play = plays.find((it) => it.revision === revision);
    if (play) {
      const kept = forced({ action: "change", play, commands: play.commands });
      return {
        main: button(t("Mend it too"), () => mendToo(play), true),
        other:
          error.forceable && button(t("Keep that entry anyway"), () => ask(withEdit(edits, kept))),
      };
    }
    const force = () => ask(edits.map((edit, at) => (at === index ? forced(edit) : edit)));
    return { main: error.forceable && !revision && button(t("Accept anyway"), force, true) };
  }

  function draw() {
    const shown = reply;
    const ways = shown instanceof ApiError ? waysOn(shown) : null;
    const facts = [asked, shown === null];
    redraw(listed, asked, () => edits.map(editRow));
    redraw(result, facts, () => outcome(shown));
    redraw(more, facts, () => [
      ways?.other,
      button(t("Mend another entry too"), () => chooseEntry(log, mendToo)),
    ]);
    redraw(buttons, facts, () => [
      button(t("Cancel"), sheet.close),
      shown instanceof ApiError
        ? ways?.main
        : button(t("Accept"), shown && (() => accept(shown)), true),
    ]);
  }

  /** @param {Edit} edit */
  function editRow(edit) {
    const text = editText(edit);
    const drop = {
      class: "icon-button",
      "aria-label": t("Leave out: {edit}", { edit: text }),
      onclick: () => ask(edits.filter((it) => it !== edit)),
    };
    return h(
      "li",
      null,
      h(
        "div",
        null,
        h("p", { class: "eyebrow" }, turnTitle(turnOf(log, edit.play))),
        h("strong", null, text),
        edit.commands.some(({ force }) => force) &&
          h("p", { class: "note" }, t("Accepted against the companion's count")),
      ),
      edits.length > 1 && h("button", drop, icon("close")),
    );
  }

  // The table plays on meanwhile, and the preview follows it.
  sheet.watch(() => {
    const about = `${store.state?.revision} ${store.online}`;
    if (askedAbout === about || askedAbout === "accepting") return;
    askedAbout = about;
    ask(edits);
  });
}

/** @param {Preview | ApiError | null} reply */
function outcome(reply) {
  if (!reply) return h("p", { class: "muted" }, t("Working it out…"));
  if (reply instanceof ApiError) return h("p", { class: "mend-flag" }, reply.message);
  const { changes } = reply;
  return [
    h("h3", null, t("What changes in the companion")),
    changes.length > 0
      ? h(
          "ul",
          { class: "mend-changes" },
          changes.map((text) => h("li", null, text)),
        )
      : h("p", null, t("The log changes. The counts and the discards end up the same.")),
    h("p", { class: "note" }, t("One undo takes the whole mend back.")),
  ];
}

/**
 * @param {Log} log
 * @param {(play: LogPlay) => void} chosen
 */
function chooseEntry(log, chosen) {
  openSheet(t("Which entry?"), ({ close }) =>
    turnsTold(log)
      .reverse()
      .map((turn) => {
        const rows = turn.plays
          .filter((play) => play.can_mend)
          .reverse()
          .map((play) => {
            const onclick = () => {
              close();
              chosen(play);
            };
            return h("button", { class: "log-play", onclick }, playLines(play), icon("next"));
          });
        const title = h("h3", { class: "eyebrow" }, turnTitle(turn));
        return rows.length > 0 && h("div", { class: "mend-turn" }, title, rows);
      }),
  );
}

/**
 * @param {string} label
 * @param {(() => unknown) | null} onclick
 */
function button(label, onclick, primary = false) {
  const props = {
    class: primary ? "button primary" : "button",
    "data-key": primary ? "main" : label,
  };
  // Not `disabled`, which would drop the keyboard's focus.
  return h("button", { ...props, "aria-disabled": !onclick, onclick }, label);
}

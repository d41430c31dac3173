// One game: how it ended, how it got there, and what can be done with it.

import { del, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { colourMark } from "../core/marks.js";
import { explain, mayPlay, postForState } from "../core/play.js";
import { confirm, openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { list, t } from "../core/words.js";
import { form, row, textField } from "../forms/fields.js";
import { figures } from "../forms/panels.js";
import { chart, table } from "./chart.js";
import { fileButton } from "./files.js";
import { damageNote, headline, outcomeBadge, startedAt } from "./games.js";
import { dealCard, topicList } from "./talk.js";

/**
 * @typedef {{outbreaks: number, epidemics: number}} Totals
 * @typedef {GameResult & Talk & {has_deal: boolean, start: Totals, turns: (Totals & {turn: number})[]}} Recap
 */

export function backToGames() {
  return h(
    "a",
    { class: "button quiet history-back", href: "#history" },
    icon("next"),
    t("All games"),
  );
}

/** @param {Recap} game */
export function recap(game) {
  const current = game.id === store.state?.game;
  /** @type {(count: number, total: number) => string} */
  const outOf = (count, total) => t("{count} of {total}", { count, total });
  // A campaign can add epidemics during the game.
  const epidemics = Math.max(game.epidemics, game.epidemics_drawn);
  const about = [
    game.campaign?.name ?? game.box,
    game.tracking === "decks" && t("Only the decks were tracked"),
    list(game.players),
    startedAt(game),
    game.damaged && damageNote(game),
  ];
  const found = cures(game);
  const cause = game.outcome ? game.ending.slice(1) : [t("Turn {turn}", { turn: game.turn })];
  return [
    backToGames(),
    h(
      "div",
      { class: "card stack" },
      h(
        "header",
        { class: "recap-head" },
        outcomeBadge(game.outcome),
        h("h2", null, headline(game, current)),
        h("p", null, [game.date_name, ...cause].filter(Boolean).join(" · ")),
      ),
      game.campaign &&
        row(icon("edit"), game.campaign.note || t("Add a note"), null, () => openNote(game)),
      game.story.length > 0 && h("ol", { class: "recap-story" }, game.story.map(chapter)),
    ),
    game.topics.length > 0 && h("div", { class: "card" }, topicList(game.topics)),
    dealCard(game),
    h(
      "div",
      { class: "card stack" },
      figures([
        {
          label: game.marker_name || t("outbreaks"),
          value: outOf(game.outbreaks, game.outbreak_limit),
        },
        { label: t("epidemics"), value: outOf(game.epidemics_drawn, epidemics) },
      ]),
      found.length > 0 && h("ul", { class: "recap-cures" }, found),
      h(
        "div",
        { class: "muted aside" },
        about.map((line) => line && h("p", null, line)),
      ),
    ),
    game.turns.length > 0 &&
      h("div", { class: "card stack" }, h("h2", null, t("Turn by turn")), chart(game), table(game)),
    fileButton(t("Download this game"), (files) => files.downloadGame(game.id)),
    current
      ? h(
          "p",
          { class: "muted aside" },
          t("This is the game on the companion. It can be deleted once another has begun."),
        )
      : h(
          "div",
          { class: "button-row" },
          h(
            "button",
            { class: "button", "data-key": "delete", onclick: () => remove(game) },
            t("Delete"),
          ),
          h(
            "button",
            {
              class: game.outcome ? "button" : "button primary",
              "data-key": "resume",
              onclick: () => resume(game),
            },
            game.outcome ? t("Reopen") : t("Resume"),
          ),
        ),
  ];
}

/** @param {Recap} game */
function cures({ cures, colours }) {
  return Object.entries(colours)
    .filter(([id]) => cures[id] !== "none")
    .map(([id, colour]) => {
      const text =
        cures[id] === "cured"
          ? t("{colour}: cured", { colour })
          : t("{colour}: eradicated", { colour });
      return h("li", null, colourMark(id), text);
    });
}

/** @param {Chapter} chapter */
const chapter = ({ turn, lines }) =>
  h(
    "li",
    null,
    h("b", null, t("Turn {turn}", { turn })),
    h(
      "div",
      null,
      lines.map((it) => h("p", null, it)),
    ),
  );

/** @param {Recap} game */
function openNote(game) {
  if (!mayPlay()) return;
  const typed = { note: game.campaign?.note ?? "" };
  const more = { maxlength: 80 };
  openSheet(t("Add a note"), ({ close }) =>
    form(
      t("Save"),
      () => post(`/api/games/${game.id}/note`, typed).then(close, explain),
      textField(t("Note"), typed.note, (note) => Object.assign(typed, { note }), more),
    ),
  );
}

/** @param {Recap} game */
async function resume(game) {
  if (!mayPlay()) return;
  const warning = t(
    "It replaces the game on the panel and on every phone. That game stays in the history.",
  );
  if (!(await confirm(t("Go back to this game?"), warning, t("Switch games"), { plays: true })))
    return;
  if (await postForState(`/api/games/${game.id}/resume`)) location.hash = "#now";
}

/** @param {Recap} game */
async function remove(game) {
  if (!mayPlay()) return;
  const warning = t("The game of {date} goes for good, with its log and its result.", {
    date: startedAt(game),
  });
  if (!(await confirm(t("Delete this game?"), warning, t("Delete for good"), { danger: true })))
    return;
  if (!(await del(`/api/games/${game.id}`).catch(explain))) return;
  toast(t("The game was deleted."));
  location.replace("#history");
}

// The list of games, by campaign.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { dateOf, list, t, tn } from "../core/words.js";
import { yearGrid } from "./year.js";

/**
 * @typedef {object} Games
 * @property {(GameResult & {current: boolean})[]} games
 * @property {{newer: number | null, older: number | null}} pages
 * @property {Record<string, Year>} years By campaign.
 */

/**
 * @param {Games} reply
 * @param {(skip: number) => void} turnTo
 */
export function gameList({ games, pages, years }, turnTo, isOneCampaign = false) {
  if (games.length === 0)
    return h("p", { class: "card muted" }, t("Your games will be kept here."));
  /**
   * @param {string} label
   * @param {number | null} skip
   */
  const pager = (label, skip) =>
    h(
      "button",
      { class: "button", disabled: skip === null, onclick: () => turnTo(skip ?? 0) },
      label,
    );
  return [
    ...groups(games).map((some) => {
      const { campaign } = some[0];
      const isPart = campaign && !isOneCampaign && (pages.newer ?? pages.older) !== null;
      return h(
        "div",
        { class: "card history-games" },
        h("h2", null, campaign?.name ?? t("Games")),
        campaign && years[campaign.id] && yearGrid(years[campaign.id]),
        h("ul", null, some.map(row)),
        isPart &&
          h("a", { href: `#history/${campaign.id}`, class: "history-more" }, t("All of its games")),
      );
    }),
    (pages.newer !== null || pages.older !== null) &&
      h(
        "div",
        { class: "button-row" },
        pager(t("Newer"), pages.newer),
        pager(t("Older"), pages.older),
      ),
  ];
}

/** By campaign, the last played first. @param {Games["games"]} games */
const groups = (games) =>
  [...new Set(games.map((it) => it.campaign?.id))].map((id) =>
    games.filter((it) => it.campaign?.id === id),
  );

/** @param {GameResult} game */
export function startedAt({ started }) {
  return dateOf(started);
}

/** @param {GameResult} game */
export const damageNote = ({ id }) => t("Plays may be missing from game {games}.", { games: id });

/** @param {number} epidemics */
export const difficulty = (epidemics) => tn("{n} epidemic", "{n} epidemics", epidemics);

/**
 * @param {GameResult} game
 * @param {boolean} current
 */
export function headline(game, current) {
  const result = game.ending[0] ?? (current ? t("In play") : t("Unfinished"));
  return game.copy > 1 ? `${t("Copy {number}", { number: game.copy })} · ${result}` : result;
}

/** @param {Outcome | null} outcome */
export function outcomeBadge(outcome) {
  const kind = outcome === "won" ? "won" : outcome ? "lost" : "open";
  const picture = /** @type {const} */ ({ won: "check", lost: "close", open: "history" });
  return h("span", { class: `history-badge ${kind}` }, icon(picture[kind]));
}

/** @param {Games["games"][number]} game */
function row(game) {
  const facts = [
    t("Turn {turn}", { turn: game.turn }),
    difficulty(game.epidemics),
    list(game.players),
  ];
  return h(
    "li",
    null,
    h(
      "a",
      { href: `#history/${game.id}`, "data-key": game.id },
      outcomeBadge(game.outcome),
      h(
        "span",
        null,
        h("strong", null, headline(game, game.current)),
        game.date_name !== "" && h("span", { class: "history-note" }, game.date_name),
        game.campaign
          ? game.campaign.note !== "" && h("span", { class: "history-note" }, game.campaign.note)
          : game.box && h("span", { class: "muted" }, game.box),
        h("span", { class: "muted" }, facts.join(" · ")),
        h("span", { class: "muted" }, startedAt(game)),
        game.damaged && h("span", { class: "problem history-damage" }, damageNote(game)),
      ),
      icon("next"),
    ),
  );
}

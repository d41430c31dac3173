// What a game leaves to talk over, and its deal. Whatever would spoil it waits for a tap.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { explain, mayPlay, postForState } from "../core/play.js";
import { confirm, openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { row } from "../forms/fields.js";
import { fileButton } from "./files.js";
import { headline, outcomeBadge, startedAt } from "./games.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Recap } from "./recap.js" */
/** @typedef {{deal: string, set_up: string, own_box: boolean, topics: Topic[]}} Shown */

/** @param {Topic[]} topics */
export const topicList = (topics) =>
  h(
    "dl",
    { class: "recap-topics" },
    topics.map(({ title, headline, lines }) =>
      h(
        "div",
        null,
        h("dt", { class: "eyebrow" }, title),
        h(
          "dd",
          null,
          h("b", null, headline),
          lines.map((line) => h("span", { class: "muted" }, line)),
        ),
      ),
    ),
  );

/** @param {Recap} game */
export function dealCard(game) {
  if (!(game.has_deal && game.deals_cards)) return null;
  return h(
    "div",
    { class: "card stack" },
    h("h2", null, t("The deal")),
    h(
      "div",
      null,
      row(icon("redo"), t("Play this deal again"), t("The same set-up and shuffles"), () =>
        playAgain(game),
      ),
      row(icon("decks"), t("What would have come"), t("The next cards in the deck"), () =>
        openSecret(game, t("What would have come"), toCome),
      ),
      row(icon("code"), t("Show the deal"), t("A code for another table"), () =>
        openSecret(game, t("The deal"), (shown) => code(shown, game)),
      ),
    ),
    game.same_deal.length > 1 && [h("h3", null, t("Games of this deal")), compared(game)],
  );
}

/** @param {Recap} game */
function compared({ id, same_deal: games }) {
  /** @param {GameResult} it */
  const facts = (it) => {
    const cures = Object.values(it.cures).filter((status) => status !== "none").length;
    return [
      t("Turn {turn}", { turn: it.turn }),
      it.marker_name
        ? `${it.marker_name} ${it.outbreaks}`
        : tn("{n} outbreak", "{n} outbreaks", it.outbreaks),
      ...(it.marker_name && cures === 0 ? [] : [tn("{n} cure", "{n} cures", cures)]),
    ].join(" · ");
  };
  const item = (/** @type {GameResult} */ it) =>
    h(
      "a",
      { href: `#history/${it.id}`, "aria-current": it.id === id && "page" },
      outcomeBadge(it.outcome),
      h(
        "span",
        null,
        h("strong", null, headline(it, false)),
        h("span", null, facts(it)),
        h("span", { class: "muted" }, it.set_up),
        h("span", { class: "muted" }, it.id === id ? t("This game") : startedAt(it)),
      ),
    );
  return h(
    "div",
    { class: "history-games same-deal" },
    h(
      "ul",
      null,
      games.map((it) => h("li", null, item(it))),
    ),
  );
}

/**
 * @param {Recap} game
 * @param {string} title
 * @param {(shown: Shown) => Child} draw
 */
async function openSecret({ id }, title, draw) {
  const shown = mayPlay() && (await get(`/api/games/${id}/to-come`).catch(explain));
  if (!shown || document.querySelector(".secret")) return;
  openSheet(title, () => draw(shown)).element.classList.add("secret");
}

/**
 * @param {Shown} shown
 * @param {Recap} game
 */
const code = ({ deal, set_up: setUp, own_box: ownBox }, { id }) => [
  h("p", { class: "deal-code" }, deal),
  h("p", null, t("On any companion, type it into New game, under More.")),
  h("p", { class: "note" }, t("Choose the same: {choices}.", { choices: setUp })),
  ownBox &&
    fileButton(t("Download this game's box"), (files) => files.download(`/api/games/${id}/box`)),
];

/** @param {Shown} shown */
const toCome = ({ topics }) =>
  topics.length > 0 ? topicList(topics) : h("p", null, t("Nothing was left to deal."));

/** @param {Recap} game */
async function playAgain({ id }) {
  if (!mayPlay()) return;
  const [title, stays] = [
    t("Play this deal again"),
    t("The game in play stays in History, where you can take it up again."),
  ];
  const interrupts = !store.state?.outcome;
  if (interrupts && !(await confirm(title, stays, t("Start"), { plays: true }))) return;
  if (await postForState(`/api/games/${id}/again`)) location.hash = "#now";
}

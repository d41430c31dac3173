// The infection deck as the players know it: groups from the top down, then the discards.

import { cityButton } from "../city/sheet.js";
import { h } from "../core/dom.js";
import { copiesIn, goneCards, heldCards } from "../core/marks.js";
import { store } from "../core/store.js";
import { percent, t, tn } from "../core/words.js";
import { aside, byName, figures, fold, redrawWithFigures } from "../forms/panels.js";
import { openRealCards } from "../sheets/real_cards.js";
import { copiesTable } from "./copies.js";

// The untouched cards at the bottom would push the discards out of sight.
const MOST_UNFOLDED = 12;

/**
 * @param {HTMLElement} body
 * @param {State} state
 */
export function infectionPage(body, state) {
  redrawWithFigures(body, state, () => piles(state), { oddsSuffice: true });
}

/** @param {State} state */
function piles(state) {
  const { groups, discard } = state.infection;
  const removed = goneCards(state);
  const returning = state.phase === "intensify";
  const discards = pile(
    t("Discards"),
    discard,
    returning ? t("These are about to be shuffled and put on top.") : t("Newest first."),
    newestFirst(state, [...discard].reverse()),
  );
  const all = [...groups.flat(), ...discard];
  const assisted = state.settings.assistance !== "off" && !state.outcome;
  return [
    assisted && copiesTable(state),
    assisted &&
      new Set(all).size < all.length &&
      aside(t("Each chance is of at least one copy of the card, from any pile.")),
    assisted &&
      store.lookAhead &&
      lacksLookAhead() &&
      aside(store.odds?.shown.why_no_cards || whyNoLookAhead(state)),
    groups.length === 0 && aside(t("The infection deck has run out.")),
    returning && discards,
    state.settings.assistance === "off"
      ? pile(t("Deck"), groups.flat(), t("Its order is left to your memory."), [])
      : h("div", { class: "deck-groups" }, deckGroups(state)),
    !returning && discards,
    ...heldCards(state).map(({ card, effect }) =>
      pile(effect, [card], t("Set aside until that ends."), [cardList([card], "held")]),
    ),
    removed.length > 0 &&
      pile(t("Removed"), removed, t("Out of the game."), [cardList(removed, "removed")]),
    state.settings.infection_deck === "dealt" &&
      h(
        "button",
        { class: "button", "data-key": "real", onclick: openRealCards },
        t("Continue with real cards"),
      ),
  ];
}

const lacksLookAhead = () => Object.keys(store.lookAhead?.cities ?? {}).length === 0;

/** @param {State} state */
const whyNoLookAhead = ({ settings }) =>
  settings.challenges.length > 0
    ? t("This deck can go too many ways to look past this turn.")
    : t("This box is too large to look past this turn.");

/** @param {State} state */
function deckGroups(state) {
  const { groups } = state.infection;
  let above = 0;
  return groups.map((cards, index) => {
    const place = { first: above + 1, last: above + cards.length };
    above = place.last;
    const folded = index === groups.length - 1 && new Set(cards).size > MOST_UNFOLDED;
    const listed = cardsWithChances(state, byName(cards), `group ${index}`, folded);
    if (cards.length === 1) {
      const title = index === 0 ? t("Top card") : t("Card {first}", place);
      return pile(title, null, "", listed);
    }
    const title = groupTitle(index, groups.length, place);
    return pile(title, cards, t("In an order that nobody knows."), listed);
  });
}

/**
 * @param {number} index
 * @param {number} count
 * @param {{first: number, last: number}} place
 */
function groupTitle(index, count, place) {
  if (count === 1) return t("Deck");
  if (index === 0) return t("On top");
  return index === count - 1 ? t("At the bottom") : t("Cards {first} to {last}", place);
}

/**
 * @param {string} title
 * @param {string[] | null} counted
 * @param {string} note
 * @param {HTMLElement[]} content
 */
function pile(title, counted, note, content) {
  const count = counted && tn("{n} card", "{n} cards", counted.length);
  return h(
    "div",
    {
      class: counted ? "card stack deck-pile" : "card deck-single",
      role: "group",
      "aria-label": title,
    },
    h(
      "header",
      null,
      h("h2", null, title),
      count && h("span", { class: "muted" }, count),
      note !== "" && counted?.length !== 0 && aside(note),
    ),
    content,
  );
}

/**
 * Each copy in its place. Where the chances differ, a card shows its own for this turn.
 * @param {State} state
 * @param {string[]} cards
 */
function newestFirst(state, cards) {
  const differ = new Set(cards.map((card) => JSON.stringify(chances(state, card)))).size > 1;
  const shared = chances(state, cards[0]);
  const items = cards.map((card, at) => {
    const own = differ && h("b", null, chances(state, card)[0]?.value);
    return h("li", null, cityButton(card, `discard ${copiesIn(cards.slice(at), card)}`, own));
  });
  const each = new Set(cards).size > 1 && h("p", { class: "eyebrow" }, t("Each card's chance"));
  const heading = differ
    ? h("p", { class: "eyebrow" }, t("Each card's chance: {when}", { when: shared[0]?.label }))
    : h("div", null, each, figures(shared));
  return [...(shared.length > 0 ? [heading] : []), h("ul", { class: "deck-cards" }, items)];
}

/**
 * Cards with the same chances share them. That is a whole group, unless a card has copies.
 * @param {State} state
 * @param {string[]} cards
 * @param {string} where
 */
function cardsWithChances(state, cards, where, folded = false) {
  /** @type {Map<string, string[]>} */
  const alike = new Map();
  for (const card of cards) {
    const key = JSON.stringify(chances(state, card));
    alike.set(key, [...(alike.get(key) ?? []), card]);
  }
  return [...alike.values()].flatMap((same) => {
    const shown = chances(state, same[0]);
    const each = h("p", { class: "eyebrow" }, t("Each card's chance"));
    const heading =
      shown.length > 0 ? [h("div", null, new Set(same).size > 1 && each, figures(shown))] : [];
    const listed = cardList(same, where);
    // A few cards with chances of their own mean nothing without their names.
    const long = folded && new Set(same).size > MOST_UNFOLDED;
    return [...heading, long ? fold("bottom cards", t("List them"), listed) : listed];
  });
}

/**
 * @param {State} state
 * @param {string} card
 */
function chances(state, card) {
  const [now, round] = [store.odds?.cities[card], store.lookAhead?.cities[card]];
  if (!now || state.outcome || state.settings.assistance === "off") return [];
  const name = state.narration.seats[state.active];
  return [
    {
      label: state.prompt.type === "setup" ? t("in set-up") : t("this turn"),
      value: percent(now.drawn),
    },
    ...(store.lookAhead && !round
      ? []
      : [
          {
            label: t("before {name} plays again", { name }),
            value: round ? percent(round.drawn) : "…",
          },
        ]),
    ...(now.epidemic > 0 ? [{ label: t("epidemic city"), value: percent(now.epidemic) }] : []),
    ...(now.bottom ? [{ label: t("from the bottom"), value: percent(now.bottom) }] : []),
  ];
}

/**
 * @param {string[]} cards
 * @param {string} where
 */
function cardList(cards, where) {
  const items = [...new Set(cards)].map((card) => {
    const copies = copiesIn(cards, card);
    return h("li", null, cityButton(card, where, copies > 1 && h("b", null, `×${copies}`)));
  });
  return h("ul", { class: "deck-cards" }, items);
}

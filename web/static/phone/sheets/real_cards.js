// How to build the real infection deck from the last state seen. It needs nothing from the companion.

import { h, redraw } from "../core/dom.js";
import { cityChip, goneCards, heldCards } from "../core/marks.js";
import { send } from "../core/play.js";
import { catchUpSheets, openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { aside, byName, fold } from "../forms/panels.js";

/** @import { Child } from "../core/dom.js" */

export function openRealCards() {
  openSheet(t("Continue with real cards"), ({ close, watch }) => {
    const [steps, ending] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
    const moved = h("p", { class: "real-moved", role: "alert", hidden: true });
    let sorted = JSON.stringify(store.state?.infection);

    async function switchDeck() {
      if (!(await send({ type: "use-real-deck" }))) return;
      close();
      toast(t("The companion now follows the real cards. Name each one as you turn it."));
    }

    watch(() => {
      const [{ state }, online] = [store, store.online && !store.silent];
      if (!state) return close();
      if (sorted !== JSON.stringify(state.infection)) {
        sorted = JSON.stringify(state.infection);
        moved.hidden = false;
        moved.textContent = t("The deck changed while this was open. Check your piles again.");
        catchUpSheets();
      }
      // While the companion answers, it goes on giving the instructions itself.
      const dealt = state.settings.infection_deck === "dealt";
      redraw(steps, [state, online], () => [
        dealt && building(state),
        !online && store.full?.layingOut(state),
        !online && playingOn(state),
      ]);
      redraw(ending, [online, dealt], () => {
        if (!dealt && online) return aside(t("The companion already follows the real cards."));
        if (!online) {
          return aside(
            t(
              "This is the last state that this phone saw. Check the last card against the board, and keep this page open.",
            ),
          );
        }
        const props = { class: "button primary", "data-key": "switch", onclick: switchDeck };
        return h("button", props, t("Switch to this deck"));
      });
    });
    return [moved, steps, ending];
  });
}

/** @param {State} state */
function building(state) {
  const { groups, discard } = state.infection;
  const removed = goneCards(state);
  const layers = stacked(groups);
  const steps = [
    removed.length > 0 &&
      step(t("Set these aside: they are out of the game."), chips(byName(removed))),
    ...heldCards(state).map(({ card, effect }) =>
      step(
        t("Keep this aside for {effect}. It is discarded when that ends.", { effect }),
        chips([card]),
      ),
    ),
    discard.length > 0 &&
      step(
        tn(
          "Lay this card face up as the discard pile.",
          "Lay these {n} cards face up as the discard pile.",
          discard.length,
        ),
        chips(discard),
      ),
    // The bottom layer is whatever is left, so picking out the others first saves a search.
    ...layers.map((layer, index) => layerStep(layer, index + 1, index === layers.length - 1)),
    layers.length > 1 &&
      step(
        t("Stack the piles face down, with pile 1 on top and pile {last} at the bottom.", {
          last: layers.length,
        }),
      ),
  ];
  return h("ol", { class: "real-steps" }, steps);
}

/**
 * Groups of one join into one pile whose order is known.
 * @param {string[][]} groups
 */
function stacked(groups) {
  /** @type {{cards: string[], ordered: boolean}[]} */
  const layers = [];
  for (const cards of groups) {
    const [last, ordered] = [layers.at(-1), cards.length === 1];
    if (ordered && last?.ordered) last.cards.push(...cards);
    else layers.push({ cards: [...cards], ordered });
  }
  return layers;
}

/**
 * @param {{cards: string[], ordered: boolean}} layer
 * @param {number} pile
 * @param {boolean} last
 */
function layerStep({ cards, ordered }, pile, last) {
  const n = cards.length;
  if (ordered) {
    return step(
      tn(
        "Pile {pile}: this card alone.",
        "Pile {pile}: these {n} cards in this order, the first on top. Do not shuffle.",
        n,
        { pile },
      ),
      h(
        "ol",
        { class: "advice-order" },
        cards.map((card) => h("li", null, cityChip(card))),
      ),
    );
  }
  if (!last)
    return step(t("Pile {pile}: shuffle these {n} cards.", { pile, n }), chips(byName(cards)));
  return step(
    t("Pile {pile}: shuffle the other {n} cards.", { pile, n }),
    fold("other cards", t("List them"), chips(byName(cards))),
  );
}

/** @param {State} state */
const playingOn = ({ narration }) => [
  h("h3", null, t("Then play on")),
  h(
    "ul",
    { class: "real-notes" },
    narration.playing_on.map((line) => h("li", null, line)),
  ),
];

/**
 * @param {string} text
 * @param {Child} [cards]
 */
const step = (text, cards) => h("li", null, h("p", null, text), cards);

/** @param {string[]} cards */
const chips = (cards) => h("div", { class: "chips" }, cards.map(cityChip));

// Putting Forecast's cards in order, by dragging or by buttons.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityName, copiesIn } from "../core/marks.js";
import { send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store, want } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { footer } from "../forms/fields.js";
import { cityLabel, pickCards } from "../forms/picker.js";
import { owedShuffle } from "./last_card.js";

// Kept while the sheet is closed: players look at the map before they settle on an order.
let draft = { of: "", cards: /** @type {string[]} */ ([]) };

/** @param {State} state */
const identity = ({ game, prompt, infection }) => JSON.stringify([game, prompt, infection]);

/** @param {Param} param */
export async function openOrder({ asks, choices, others, count }) {
  const { state, box } = store;
  if (!state || !box) return;
  const cities = others.length > 0 ? [] : choices;
  if (draft.of !== identity(state)) draft = { of: identity(state), cards: [...cities] };
  const name = async () => {
    const title = tn("Name the top card", "Name the top {n} cards", count);
    const shuffle = owedShuffle(state);
    const how = t("Tap them in the order you want, the next to be drawn first.");
    const hint = shuffle ? t("{first}. {next}", { first: shuffle.text, next: how }) : how;
    draft.cards = await pickCards(title, {
      box,
      hint,
      count,
      chosen: draft.cards,
      likely: choices,
      allowed: others,
      copies: (card) => copiesIn(state.infection.groups.flat(), card),
    });
    if (draft.cards.length === count) openList(asks, box, name);
  };
  if (draft.cards.length < count) await name();
  else openList(asks, box, cities.length > 0 ? null : name);
}

/**
 * @param {string} title
 * @param {Box} box
 * @param {(() => unknown) | null} rename Only real cards can have been named wrongly.
 */
function openList(title, box, rename) {
  openSheet(title, ({ close, watch }) => {
    const list = h("ol", { class: "forecast" });
    const note = h("p", { class: "note", role: "status" });
    const suggest = h(
      "button",
      { class: "button quiet", onclick: () => arrange(advice() ?? draft.cards) },
      t("Use the safest order"),
    );
    const save = async () =>
      (await send({ type: "forecast-order", cities: draft.cards })) && close();
    const done = h("button", { class: "button primary", onclick: save }, t("Put them back"));
    const change = () => {
      close();
      rename?.();
    };

    /** @param {string[]} cards */
    function arrange(cards, held = -1) {
      draft.cards = [...cards];
      redraw(list, [cards, held], () => cards.map((city, at) => line(box, city, at, held, move)));
    }

    /**
     * @param {number} from
     * @param {number} to
     */
    function move(from, to, held = -1) {
      const cards = [...draft.cards];
      if (to >= 0 && to < cards.length) cards.splice(to, 0, ...cards.splice(from, 1));
      arrange(cards, held);
    }

    arrange(draft.cards);
    allowDragging(list, move);
    watch(() => {
      done.disabled = !store.state || identity(store.state) !== draft.of;
      const words = done.disabled
        ? t("Someone else has finished this Forecast or taken it back.")
        : t("The first is drawn next. Drag a card by its handle, or use the arrows.");
      redraw(note, words, () => words);
      if (store.state?.settings.assistance === "all") want("advice");
      suggest.hidden = done.disabled || !advice();
    });
    return [
      note,
      list,
      suggest,
      footer(rename && h("button", { class: "button", onclick: change }, t("Change cards")), done),
    ];
  });
}

function advice() {
  const allowed = store.state?.settings.assistance === "all";
  const options = store.advice?.tips.flatMap((tip) => tip.options) ?? [];
  return allowed ? options.find(({ cities }) => cities.length > 0)?.cities : null;
}

/**
 * @param {Box} box
 * @param {string} city
 * @param {number} at
 * @param {number} held
 * @param {(from: number, to: number) => void} move
 */
function line(box, city, at, held, move) {
  /**
   * @param {"up" | "down"} way
   * @param {number} to
   * @param {string} label
   */
  const arrow = (way, to, label) => {
    const stuck = to < 0 || to >= draft.cards.length;
    const props = {
      class: "icon-button",
      "data-key": `${way}-${city}${"+".repeat(copiesIn(draft.cards.slice(0, at), city))}`,
      "aria-label": label,
      "aria-disabled": stuck,
    };
    return h("button", { ...props, onclick: () => move(at, to) }, icon(way));
  };
  const name = { city: cityName(city) };
  return h(
    "li",
    { class: at === held && "held" },
    h("span", { class: "forecast-handle", "data-at": at }, icon("grip"), at + 1),
    cityLabel(box, city),
    arrow("up", at - 1, t("Draw {city} sooner", name)),
    arrow("down", at + 1, t("Draw {city} later", name)),
  );
}

/**
 * @param {HTMLElement} list
 * @param {(from: number, to: number, held?: number) => void} move
 */
function allowDragging(list, move) {
  let held = -1;
  list.addEventListener("pointerdown", (event) => {
    const handle = event.target instanceof Element && event.target.closest("[data-at]");
    if (!handle) return;
    held = Number(handle.getAttribute("data-at"));
    // The lines are rebuilt as they move, so the list holds the pointer.
    list.setPointerCapture(event.pointerId);
  });
  list.addEventListener("pointermove", (event) => {
    if (held < 0) return;
    const { top, height } = list.getBoundingClientRect();
    const count = list.children.length;
    const to = Math.max(
      0,
      Math.min(count - 1, Math.floor(((event.clientY - top) / height) * count)),
    );
    move(held, to, to);
    held = to;
  });
  list.addEventListener("lostpointercapture", (event) => {
    if (event.target !== list) return;
    held = -1;
    move(0, 0);
  });
}

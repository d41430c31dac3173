// The ways to mend one entry.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityColour, cityName, colourMark, colourName } from "../core/marks.js";
import { explain } from "../core/play.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { playLines, turnTitle } from "../entries/plays.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { displaced, renamed, rewriteOf, turnOf, turnsACard } from "./draft.js";

/** @import { Entered } from "./draft.js" */
/** @import { Log } from "../entries/plays.js" */
/** @import { Edit } from "./draft.js" */

// Besides those that turn a card, these name an infection card rather than a place.
const DECK_CHANGES = ["add-card", "remove-card"];

let picking = false;

/**
 * @param {Log} log
 * @param {LogPlay} play
 * @param {Edit[]} edits Those made so far.
 * @param {(edit: Edit) => void} chosen
 */
export function choices(log, play, edits, chosen) {
  const [rewrite, commands] = [rewriteOf(edits, play), commandsOf(edits, play)];
  const spare = displaced(edits.filter((edit) => edit !== rewrite));

  /**
   * @param {Entered} command
   * @param {number} at
   */
  function changes(command, at) {
    const { type, force: _, ...fields } = command;
    /** @param {Entered} next */
    const put = (next) =>
      chosen({ action: "change", play, commands: commands.map((it, n) => (n === at ? next : it)) });
    if (type === "choose" && command.colour && !command.city) {
      // The first epidemic's name is logged here, since it acts once the strain is named.
      const first = log.turns.flatMap((it) => it.plays).find((it) => it.commands.some(isEpidemic));
      const colours = (store.box?.strain_colours ?? [])
        .filter((colour) => colour !== command.colour)
        .map((colour) =>
          row(
            colourMark(colour),
            t("The strain was {colour}", { colour: colourName(colour) }),
            null,
            () => put({ type, colour }),
          ),
        );
      return [...colours, first && anotherEpidemic(first, edits, chosen)];
    }
    const field = type === "take" ? "card" : "city";
    const old = command[field];
    if (typeof old !== "string") return [];
    const cause = type === "outbreak" ? causeAfter(edits, command) : {};
    /** @param {string | null} card */
    const name = (card) => card && put({ type, ...fields, ...cause, [field]: card });
    const isCard = turnsACard(command) || DECK_CHANGES.includes(type) || type === "take";
    const title = t("Instead of {card}", { card: cityName(old) });
    const swaps = turnsACard(command) ? spare.filter((card) => card !== old) : [];
    const follows = cause.card && (old === command.card ? cause.card : old);
    return [
      follows &&
        row(
          icon("redo"),
          t("It was {card}", { card: cityName(follows) }),
          t("From the {city} card", { city: cityName(cause.card ?? "") }),
          () => name(follows),
        ),
      ...swaps.map((card) =>
        row(
          icon("redo"),
          t("It was {card}", { card: cityName(card) }),
          t("The two were swapped"),
          () => name(card),
        ),
      ),
      row(icon("edit"), isCard ? t("It was another card") : t("It was another city"), title, () =>
        pick(title, play, type).then(name),
      ),
      type === "epidemic" && anotherEpidemic(play, edits, chosen),
    ];
  }

  /** @param {...Entered} commands */
  const insert = (...commands) => chosen({ action: "insert", play, commands });
  /** With the bottom cards that it takes. @param {Entered} first @param {number} count */
  async function insertWithBottom(first, count) {
    const commands = [first];
    while (commands.length <= count) {
      const city = await pick(t("Which bottom card?"), play, "draw-bottom");
      if (!city) return;
      commands.push({ type: "draw", city });
    }
    insert(...commands);
  }
  async function insertEpidemic() {
    const card = drawnCards(true).length > 0 ? await pickDrawn(true) : undefined;
    const city = card !== null && (await pick(t("The epidemic's bottom card"), play, "epidemic"));
    if (city) insert({ type: "epidemic", city, card });
  }
  async function insertSpecial() {
    const card = await pickDrawn(false);
    const count = store.box?.drawn_cards[card ?? ""]?.bottom_cards ?? 0;
    if (card) await insertWithBottom({ type: "event", card }, count);
  }
  async function insertCard() {
    const city = await pick(t("The forgotten card"), play, "draw");
    if (city)
      await insertWithBottom(
        { type: "draw", city },
        Number(store.box?.takes_bottom.includes(city)),
      );
  }
  const remove = () => chosen({ action: "remove", play, commands: [] });

  return [
    h(
      "div",
      { class: "log-earliest" },
      h("p", { class: "eyebrow" }, turnTitle(turnOf(log, play))),
      playLines(play),
    ),
    h("div", null, commands.flatMap(changes), row(icon("minus"), t("Remove it"), null, remove)),
    h(
      "div",
      null,
      h("h3", { class: "eyebrow" }, t("Forgotten just before it")),
      row(icon("plus"), t("An infection card"), null, insertCard),
      row(icon("up"), t("An epidemic"), null, insertEpidemic),
      !store.full &&
        drawnCards(false).length > 0 &&
        row(icon("event"), t("A special card"), null, insertSpecial),
      store.state?.settings.tracking !== "full" &&
        row(icon("outbreak"), t("An outbreak"), null, () => insert({ type: "outbreak" })),
    ),
  ];
}

/**
 * @param {Edit[]} edits
 * @param {LogPlay} play
 * @returns {Entered[]}
 */
function commandsOf(edits, play) {
  const rewrite = rewriteOf(edits, play);
  return rewrite?.action === "change" ? rewrite.commands : play.commands;
}

/**
 * An outbreak's card and colour, if the edits have changed that card.
 * @param {Edit[]} edits
 * @param {Entered} outbreak
 * @returns {{card?: string, colour?: string | null}}
 */
function causeAfter(edits, { card: old, colour }) {
  const card = renamed(edits, old);
  if (card === old) return {};
  return { card, colour: colour && colour === cityColour(old) ? cityColour(card) : colour };
}

/** @param {Entered} command */
const isEpidemic = ({ type }) => type === "epidemic";

/**
 * @param {LogPlay} play
 * @param {Edit[]} edits
 * @param {(edit: Edit) => void} chosen
 */
function anotherEpidemic(play, edits, chosen) {
  const old = commandsOf(edits, play);
  const named = old.find(isEpidemic)?.card;
  async function change() {
    const card = await pickDrawn(true);
    const commands = old.map((it) => (isEpidemic(it) ? { ...it, card } : it));
    if (card) chosen({ action: "change", play, commands });
  }
  const instead = named && t("Instead of {card}", { card: cityName(named) });
  return instead && row(icon("edit"), t("It was another epidemic"), instead, change);
}

/** @param {boolean} epidemics */
const drawnCards = (epidemics) =>
  Object.entries(store.box?.drawn_cards ?? {}).flatMap(([id, it]) =>
    it.is_epidemic === epidemics ? id : [],
  );

/** @param {boolean} epidemics */
async function pickDrawn(epidemics) {
  const { box } = store;
  return box && pickCard(t("Which card came?"), { box, allowed: drawnCards(epidemics) });
}

/**
 * Any card of the box, those that could have come at that point being shown first.
 * @param {string} title
 * @param {LogPlay} play
 * @param {string} type Of the command that will name it.
 */
async function pick(title, play, type) {
  const { box } = store;
  if (!box || picking) return null;
  const end = { draw: "top", epidemic: "bottom", "draw-bottom": "bottom" }[type];
  if (!end && !DECK_CHANGES.includes(type)) {
    return pickCard(title, { box, allowed: Object.keys(box.cities) });
  }
  picking = true;
  /** @type {Record<string, string[]> | false} */
  const cards = await get(`/api/mend/cards?play=${play.revision}`).catch(explain);
  picking = false;
  if (!cards) return null;
  const likely = end && cards[end].length > 0 ? cards[end] : cards.all;
  return pickCard(title, { box, likely, allowed: cards.all });
}

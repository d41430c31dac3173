// A deck that is pasted or chosen as a file, shown as it was understood.

import { LONG_PATIENCE_MS, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { colourMark } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { t, tn } from "../core/words.js";
import { dropdown, footer } from "../forms/fields.js";
import { attempt, reportArea } from "../forms/saving.js";
import { questionRow } from "./questions.js";

/** @param {PastedCard} card @returns {DeckCard} */
const asCard = ({ names: _names, unsure: _unsure, near: _near, coloured: _coloured, ...card }) =>
  card;

/**
 * The deck's cards after a list. One that it had keeps its links, and a name of its own.
 * @param {DeckCard[]} had
 * @param {DeckCard[]} listed
 * @param {boolean} adding The list joins the deck, instead of taking its place.
 */
export function merged(had, listed, adding) {
  const cards = new Map(adding ? had.map((it) => [it.id, it]) : []);
  for (const card of listed) {
    const old = had.find((it) => it.name === card.name) ?? had.find((it) => it.id === card.id);
    const { id, name, links, discarded } = old ?? card;
    const copies = card.copies + (cards.get(id)?.copies ?? 0);
    cards.set(id, { ...card, id, name, discarded, copies, links: card.colour ? links : [] });
  }
  return [...cards.values()];
}

/**
 * Resolves to the cards, or null if the sheet was closed.
 * @param {Record<string, string>} colours
 * @param {DeckCard[]} had The deck's own.
 * @param {File} [first]
 */
export async function openPaste(colours, had, first) {
  /** @type {{cards: DeckCard[], adding: boolean} | null} */
  let result = null;
  const report = reportArea();
  const [preview, buttons] = [h("div", { class: "stack paste-preview" }), footer()];
  const text = h("textarea", {
    rows: 6,
    placeholder: t("Lagos x3; 2 London; Oslo, blue").replaceAll("; ", "\n"),
    autocapitalize: "none",
    spellcheck: "false",
    oninput: () => show(null),
  });
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, onchange: () => read(input.files?.[0]) });

  /** @type {Record<string, string | undefined>} */
  let answers = {};
  /** @type {Map<string, number>} The option that was chosen for each unknown name. */
  const named = new Map();
  /** @type {File | undefined} */
  let source;
  /** Each answer waits for the one before, so that none is dropped. */
  let reading = Promise.resolve();

  function ask() {
    const name = source?.name ?? t("The list");
    const query = new URLSearchParams({ name, answers: JSON.stringify(answers) });
    const body = source ?? new Blob([text.value]);
    const request = () => post(`/api/decks/read?${query}`, body, LONG_PATIENCE_MS);
    return attempt(request, report, t("The list was not read."), false);
  }

  /** @param {File} [file] */
  async function read(file) {
    [source, answers] = [file, {}];
    show(await ask());
    input.value = "";
    preview.scrollIntoView({ block: "start" });
  }

  /** @param {string} key @param {string | undefined} given */
  function answer(key, given) {
    // Another sheet has other lines.
    answers = { ...(key !== "sheet" && answers), [key]: given };
    buttons.inert = true;
    const sent = answers;
    reading = reading.then(async () => {
      const deck = await ask();
      if (deck && sent === answers) show(deck);
    });
  }

  /** @param {PastedDeck | null} deck */
  function show(deck) {
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick, primary = false) =>
      h("button", { class: primary ? "button primary" : "button", onclick }, label);
    buttons.inert = false;
    if (!deck) {
      put(preview);
      put(
        buttons,
        button(t("Choose a file"), () => input.click()),
        button(t("Read it"), () => read(), true),
      );
      return;
    }
    const unknown = deck.cards.filter((it) => it.unsure && !ownCard(it));
    /** @type {(DeckCard | null | undefined)[]} Null is left out, and undefined is still open. */
    const cards = deck.cards.map((it) =>
      it.unsure ? (ownCard(it) ?? meanings(it)[named.get(it.id) ?? 0][0]) : knownCard(it),
    );
    const understoodCards = cards.flatMap((it) => it ?? []);
    const problem = h("p", { class: "problem", role: "alert" });
    /** @param {boolean} adding */
    const use = (adding) => () => {
      const open = preview.querySelector(".paste-question.open");
      if (open) {
        open.prepend(problem);
        put(problem, t("First answer this."));
        return open.scrollIntoView({ block: "center" });
      }
      result = { cards: understoodCards, adding };
      sheet.close();
    };
    const count = understoodCards.reduce((sum, it) => sum + it.copies, 0);
    put(
      preview,
      deck.questions.map((it) =>
        questionRow(it, answers[it.key], (given) => answer(it.key, given)),
      ),
      unknown.map((it) => unknownName(it, () => show(deck))),
      count > 0 && h("h3", null, tn("Understood: {n} card", "Understood: {n} cards", count)),
      deck.notes.map((note) => h("p", { class: "note" }, note)),
      h("ul", { class: "paste-cards" }, understoodCards.map(understood)),
    );
    put(
      buttons,
      had.length > 0 && button(t("Add to the deck"), use(true)),
      button(had.length > 0 ? t("Replace the cards") : t("Use these"), use(false), true),
    );
  }

  /** A city that this deck has recoloured stays so, unless the list says. @param {PastedCard} card */
  function knownCard(card) {
    const own = card.coloured ? null : had.find((it) => it.id === card.id);
    return own ? { ...asCard(card), colour: own.colour, counts: own.counts } : asCard(card);
  }

  /** A name that only this deck knows. @param {PastedCard} card */
  function ownCard({ id, name, copies }) {
    const own = had.find((it) => it.id === id || it.name.toLowerCase() === name.toLowerCase());
    return own && { ...own, copies };
  }

  /** @param {PastedCard} card @param {() => void} changed */
  function unknownName(card, changed) {
    const label = t("{name} ×{count} is not a known city", { name: card.name, count: card.copies });
    /** @type {[number, string][]} */
    const options = meanings(card).map(([, meaning], at) => [at, meaning]);
    const chosen = named.get(card.id) ?? 0;
    const field = dropdown(label, options, chosen, (at) => {
      named.set(card.id, at);
      changed();
    });
    return h("div", { class: chosen ? "paste-question" : "paste-question open" }, field);
  }

  /** @param {PastedCard} card */
  function meanings(card) {
    const plain = asCard(card);
    /** @type {[DeckCard | null | undefined, string][]} */
    const options = [[undefined, "…"]];
    if (card.near) options.push([card.near, t("It is {name}", { name: card.near.name })]);
    for (const [colour, name] of Object.entries(colours))
      options.push([{ ...plain, colour }, t("A new city: {colour}", { colour: name })]);
    options.push([plain, t("A special card")], [null, t("Leave it out")]);
    return options;
  }

  /** @param {DeckCard} card */
  const understood = ({ name, colour, copies }) =>
    h(
      "li",
      null,
      colourMark(colour),
      h(
        "span",
        null,
        name,
        " ",
        h("small", { class: "muted" }, colour ? (colours[colour] ?? colour) : t("special")),
      ),
      h("b", null, `×${copies}`),
    );

  const sheet = openSheet(t("Paste a list"), () => [
    h("label", { class: "labelled" }, t("A city on each line, or cells from a spreadsheet"), text),
    report,
    preview,
    input,
    buttons,
  ]);
  sheet.element.classList.add("tall");
  show(null);
  if (first) read(first);
  await sheet.closed;
  return /** @type {{cards: DeckCard[], adding: boolean} | null} */ (result);
}

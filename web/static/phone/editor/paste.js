// A deck that is pasted or chosen as a file, shown as it was understood.

import { post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { colourMark } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { t, tn } from "../core/words.js";
import { dropdown, footer } from "../forms/fields.js";
import { attempt, reportArea } from "../forms/saving.js";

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

  /** @param {File} [file] */
  async function read(file) {
    const name = encodeURIComponent(file?.name ?? t("The list"));
    const request = () => post(`/api/decks/read?name=${name}`, file ?? new Blob([text.value]));
    show(await attempt(request, report, t("The list was not read.")));
    input.value = "";
    preview.scrollIntoView({ block: "start" });
  }

  /** @param {PastedDeck | null} deck */
  function show(deck) {
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick, primary = false) =>
      h("button", { class: primary ? "button primary" : "button", onclick }, label);
    if (!deck) {
      put(preview);
      put(
        buttons,
        button(t("Choose a file"), () => input.click()),
        button(t("Read it"), () => read(), true),
      );
      return;
    }
    /** @type {(DeckCard | null | undefined)[]} Null is left out, and undefined is still open. */
    const cards = deck.cards.map((it) => (it.unsure ? ownCard(it) : knownCard(it)));
    const problem = h("p", { class: "problem", role: "alert" });
    /** @param {boolean} adding */
    const use = (adding) => () => {
      if (cards.includes(undefined)) {
        put(problem, t("First say what each unknown name is."));
        return problem.scrollIntoView({ block: "center" });
      }
      result = { cards: cards.flatMap((it) => it ?? []), adding };
      sheet.close();
    };
    const count = deck.cards.reduce((sum, it) => sum + it.copies, 0);
    put(
      preview,
      h("h3", null, tn("Understood: {n} card", "Understood: {n} cards", count)),
      deck.notes.map((note) => h("p", { class: "note" }, note)),
      problem,
      deck.cards.map((it, at) => !cards[at] && question(it, (card) => cards.splice(at, 1, card))),
      h(
        "ul",
        { class: "paste-cards" },
        cards.map((it) => it && understood(it)),
      ),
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

  /** @param {PastedCard} card @param {(card: DeckCard | null | undefined) => void} answer */
  function question(card, answer) {
    const plain = asCard(card);
    /** @type {[DeckCard | null | undefined, string][]} */
    const options = [[undefined, "…"]];
    if (card.near) options.push([card.near, t("It is {name}", { name: card.near.name })]);
    for (const [colour, name] of Object.entries(colours))
      options.push([{ ...plain, colour }, t("A new city: {colour}", { colour: name })]);
    options.push([plain, t("A special card")], [null, t("Leave it out")]);
    const label = t("{name} ×{count} is not a known city", { name: card.name, count: card.copies });
    return dropdown(label, options, undefined, answer);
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

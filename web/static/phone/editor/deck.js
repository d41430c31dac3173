// The deck editor. What is not yet saved stays on this phone, so closing the sheet loses nothing.

import { get, LONG_PATIENCE_MS, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { colourMark } from "../core/marks.js";
import { explain, mayPlay } from "../core/play.js";
import { confirm, openSheet, toast } from "../core/sheet.js";
import { recall, remember } from "../core/store.js";
import { language, list as listed, t, tn } from "../core/words.js";
import { form, stepper, textField, tick } from "../forms/fields.js";
import { attempt, NAME, reportArea } from "../forms/saving.js";
import { blankCard, MOST_COPIES, openCard, withCard } from "./card.js";
import { merged, openPaste } from "./paste.js";
import { rebased } from "./rebase.js";
import { trackFields } from "./tracks.js";

/**
 * Resolves, once closed, to the box if it was saved.
 * @param {string | null} base The box to start from.
 * @param {File} [list] To read first.
 */
export async function openEditor(base, list) {
  if (!mayPlay()) return null;
  const path = base ? `/api/boxes/${encodeURIComponent(base)}/deck` : "/api/deck";
  /** @type {OpenDeck | false} */
  const first = await get(path).catch(explain);
  if (!first || document.querySelector(".deck-editor")) return null;
  let opened = first;
  const fresh = () => ({
    ...structuredClone(opened.deck),
    ...(!opened.is_own && { name: list?.name.replace(/\.\w+$/, "") ?? t("Our campaign") }),
    ...(!opened.is_own && { campaign: opened.deck.campaign || !base }),
  });
  const isKept = opened.is_own && opened.deck.campaign;
  const unsaved = `unsaved-deck ${base} ${language}`;
  const kept = recall(unsaved);
  /** @type {Deck} */
  let deck = kept ? rebased(kept.deck, kept.was, fresh()) : fresh();
  /** @type {BoxChoices | null} */
  let saved = null;
  const [body, cards, total] = [h("div", { class: "sheet-form" }), h("ul"), h("p")];
  const report = reportArea();
  const colours = () => ({
    ...Object.fromEntries(deck.cards.flatMap((it) => (it.colour ? [[it.colour, it.colour]] : []))),
    ...opened.colours,
  });

  function changed() {
    const count = deck.cards.reduce((sum, it) => sum + (it.copies || 0), 0);
    total.textContent = tn("{n} infection card", "{n} infection cards", count);
    const isChanged = JSON.stringify(deck) !== JSON.stringify(fresh());
    remember(unsaved, isChanged ? { deck, was: fresh() } : null);
  }

  /** @param {Partial<Deck>} changes */
  function set(changes) {
    Object.assign(deck, changes);
    changed();
  }

  /** @param {DeckCard[] | null} next */
  function setCards(next) {
    if (!next) return;
    set({ cards: next });
    showCards();
  }

  /** @param {DeckCard} card */
  async function edit(card) {
    const others = deck.cards.filter((it) => it !== card);
    const result = await openCard(card, others, colours());
    if (result) setCards(withCard(deck.cards, card, result === "removed" ? null : result));
  }

  /** @param {File} [file] */
  async function paste(file) {
    const read = await openPaste(colours(), deck.cards, file);
    if (read) setCards(merged(deck.cards, read.cards, read.adding));
  }

  function showCards() {
    const order = [...Object.keys(colours()), null];
    const sorted = [...deck.cards].sort(
      (a, b) =>
        order.indexOf(a.colour) - order.indexOf(b.colour) || a.name.localeCompare(b.name, language),
    );
    put(cards, sorted.map(cardRow));
  }

  /** @param {DeckCard} card */
  function cardRow(card) {
    const copies = stepper(card.name, card.copies, MOST_COPIES, (count) => {
      card.copies = count;
      changed();
    });
    const props = { type: "button", "aria-label": t("Change {name}", { name: card.name }) };
    const name = h(
      "button",
      { ...props, class: "editor-name", onclick: () => edit(card) },
      colourMark(card.colour),
      h("span", null, card.name),
    );
    copies.firstElementChild?.replaceWith(name);
    return h("li", null, copies);
  }

  /** @param {boolean} restored */
  function show(restored) {
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick) =>
      h("button", { type: "button", class: "button small", onclick }, icon("plus"), label);
    const startOver = () => {
      deck = fresh();
      show(false);
    };
    put(
      body,
      restored &&
        h(
          "div",
          { class: "editor-restored" },
          h("p", { class: "note" }, t("These changes are not saved yet.")),
          h(
            "button",
            { type: "button", class: "button small", onclick: startOver },
            t("Drop them"),
          ),
        ),
      textField(t("Name of the box"), deck.name, (name) => set({ name }), NAME),
      isKept
        ? h(
            "p",
            { class: "note" },
            t("This is the deck for the next game. The game in play keeps its own."),
          )
        : tick(t("A campaign: every game's changes carry to the next"), deck.campaign, (campaign) =>
            set({ campaign }),
          ),
      h(
        "div",
        { class: "editor-adding" },
        button(t("Paste a list"), () => paste()),
        button(t("A city"), () => edit(blankCard(Object.keys(colours())[0]))),
        button(t("A special card"), () => edit(blankCard(null))),
      ),
      h("div", { class: "editor-cards" }, total, cards),
      trackFields(deck, set),
    );
    showCards();
    changed();
  }

  /** Whether there was anything to take in. */
  async function catchUp() {
    const [was, { version }] = [fresh(), opened];
    opened = opened.is_own ? await get(path).catch(() => opened) : opened;
    if (opened.version === version) return false;
    deck = rebased(deck, was, fresh());
    show(false);
    const told = t("The deck changed meanwhile. That is now here too: check it and save again.");
    put(report, h("p", { class: "problem" }, told));
    report.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** On a board, an outbreak in a city without links would seem to spread nowhere. */
  async function settleLinks() {
    const linked = new Set(deck.cards.flatMap((it) => it.links.flatMap((to) => [it.id, to])));
    const isNew = (/** @type {DeckCard} */ card) =>
      !opened.deck.cards.some((it) => it.id === card.id);
    const alone = deck.cards.filter((it) => it.colour && isNew(it) && !linked.has(it.id));
    if (linked.size === 0 || alone.length === 0) return true;
    const told = t(
      "Not linked yet: {cities}. Tap each to link it, or save the deck with no links: only the decks are then tracked.",
      { cities: listed(alone.map((it) => it.name)) },
    );
    if (!(await confirm(t("Save without links?"), told, t("Drop all links")))) return false;
    setCards(deck.cards.map((it) => ({ ...it, links: [] })));
    return true;
  }

  show(Boolean(kept));
  const sheet = openSheet(t("Deck editor"), ({ close }) => {
    const save = async () => {
      if ((await catchUp()) || !(await settleLinks())) return;
      const edited = { deck, base, ...(opened.is_own && { version: opened.version }) };
      saved = await attempt(
        (force) => post("/api/decks", { ...edited, force }, LONG_PATIENCE_MS),
        report,
      );
      if (!saved) return;
      remember(unsaved, null);
      close();
      toast(t("Saved {name}. Choose it in a new game.", { name: saved.name }));
    };
    return form(t("Save"), save, body, report);
  });
  sheet.element.classList.add("deck-editor", "tall");
  if (list) paste(list);
  await sheet.closed;
  return /** @type {BoxChoices | null} */ (saved);
}

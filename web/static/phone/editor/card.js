// One city or special card: its name, colour, copies and links.

import { get } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { colourMark } from "../core/marks.js";
import { explain } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { language, t } from "../core/words.js";
import { choice, dropdown, form, stepper, textField, tick } from "../forms/fields.js";
import { NAME } from "../forms/saving.js";

/** @import { Child } from "../core/dom.js" */
/** @typedef {Pick<DeckCard, "id" | "name" | "colour" | "links">} Other */

export const MOST_COPIES = 50;

/** @param {string | null} colour @returns {DeckCard} */
export const blankCard = (colour) => ({
  id: "",
  name: "",
  colour,
  copies: 1,
  counts: true,
  discarded: 0,
  links: [],
  latitude: null,
  longitude: null,
});

/** @param {string} name @returns {Promise<PastedCard>} */
export const lookUp = (name) => get(`/api/city?name=${encodeURIComponent(name)}`);

/**
 * The cards with one changed, added or removed. Its links go both ways.
 * @param {DeckCard[]} cards
 * @param {DeckCard} old
 * @param {DeckCard | null} card
 */
export function withCard(cards, old, card) {
  const others = cards
    .filter((it) => it !== old)
    .map((it) => {
      const links = it.links.filter((other) => other !== old.id);
      return { ...it, links: card?.links.includes(it.id) ? [...links, card.id] : links };
    });
  if (card) others.splice(cards.includes(old) ? cards.indexOf(old) : cards.length, 0, card);
  return others;
}

/**
 * @param {string} label
 * @param {Record<string, string>} colours
 * @param {string | null | undefined} chosen
 * @param {(colour: string | null) => void} choose
 */
export function colourChoice(label, colours, chosen, choose) {
  /** @type {[string | null, Child][]} */
  const options = Object.entries(colours).map(([id, name]) => [id, [colourMark(id), name]]);
  options.push([null, [colourMark(null), t("special")]]);
  return choice(label, options, /** @type {string | null} */ (chosen), choose);
}

/**
 * A new card whose name is a known city's takes its colour, until one is chosen.
 * @param {DeckCard} card Edited in place.
 * @param {Other[]} linkable Empty where the box has no links.
 * @param {Record<string, string>} colours
 * @param {() => Node | null} forACity
 */
export function cardFields(card, linkable, colours, forACity = () => null) {
  const [colour, rest] = [h("div"), h("div", { class: "sheet-form" })];
  let chosen = card.id !== "" || card.colour === null;
  /** @param {Partial<DeckCard>} changes */
  const set = (changes) => Object.assign(card, changes);

  function showColour() {
    put(
      colour,
      colourChoice(t("Colour"), colours, card.colour, (picked) => {
        [chosen, card.colour] = [true, picked];
        showRest();
      }),
    );
    showRest();
  }

  function showRest() {
    const counts = tick(t("It counts against the rate"), card.counts, (counts) => set({ counts }));
    put(rest, card.colour ? [forACity(), linkable.length > 0 && links()] : counts);
  }

  function links() {
    /** @param {string[]} links */
    const relink = (links) => set({ links }) && showRest();
    const cities = linkable
      .filter((it) => it.colour)
      .sort((a, b) => a.name.localeCompare(b.name, language));
    const ticks = cities
      .filter(({ id }) => card.links.includes(id))
      .map(({ id, name }) => tick(name, true, () => relink(card.links.filter((it) => it !== id))));
    /** @type {[string, string][]} */
    const more = cities.filter(({ id }) => !card.links.includes(id)).map((it) => [it.id, it.name]);
    const add = dropdown(t("Link to a city"), [["", "…"], ...more], "", (id) =>
      relink([...card.links, id]),
    );
    return h("div", null, ticks, add);
  }

  /** @param {string} name */
  async function named(name) {
    set({ name });
    const known = chosen ? null : await lookUp(name).catch(() => null);
    if (chosen || card.name !== name || !known?.colour || !(known.colour in colours)) return;
    set({ colour: known.colour });
    showColour();
  }

  showColour();
  return [
    textField(t("Name"), card.name, named, NAME),
    colour,
    stepper(t("Infection cards"), card.copies, MOST_COPIES, (copies) => set({ copies })),
    rest,
  ];
}

/**
 * Resolves to the card as it is to be, or null if the sheet was closed.
 * @param {DeckCard} old
 * @param {DeckCard[]} others
 * @param {Record<string, string>} colours
 */
export async function openCard(old, others, colours) {
  const card = structuredClone(old);
  /** @type {DeckCard | "removed" | null} */
  let result = null;
  const problem = h("p", { class: "problem", role: "alert" });
  const isLinked = [old, ...others].some((it) => it.links.length > 0);
  const title = old.name || (old.colour ? t("A city") : t("A special card"));
  await openSheet(title, ({ close }) => {
    const done = async () => {
      const known = await lookUp(card.name).catch(explain);
      if (!known) return;
      const id = old.id || known.id;
      const twin = others.find((it) => it.name === known.name || (!old.id && it.id === id));
      if (twin) return put(problem, t("The deck has {name} already.", { name: twin.name }));
      if (isLinked && card.colour && card.links.length === 0 && !old.id)
        return put(problem, t("Link it to a city, so that outbreaks can spread."));
      const name = old.id || known.unsure ? card.name.trim() : known.name;
      result = { ...card, id, name, links: card.colour ? card.links : [] };
      close();
    };
    const remove = () => {
      result = "removed";
      close();
    };
    return form(
      t("Done"),
      done,
      ...cardFields(card, isLinked ? others : [], colours),
      problem,
      old.id !== "" &&
        h(
          "button",
          { type: "button", class: "button danger", onclick: remove },
          t("Remove from the deck"),
        ),
    );
  }).closed;
  return /** @type {DeckCard | "removed" | null} */ (result);
}

// A city or a special card that joins the game in play.

import { h, put } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { dropdown, form, stepper } from "../forms/fields.js";
import { correct } from "../plays/following.js";
import { blankCard, cardFields, lookUp, MOST_COPIES } from "./card.js";

export function openNewcomer() {
  const { state, box } = store;
  if (!state || !box || !mayPlay() || document.querySelector(".newcomer")) return;
  const card = blankCard(Object.keys(box.city_colours)[0]);
  /** @type {{group: number | null, player_cards: number}} */
  const chosen = { group: null, player_cards: 0 };
  const cities = Object.entries(box.cities).map(([id, city]) => ({ id, ...city }));
  const isLinked = box.levels.includes("cubes");
  const [where, problem] = [h("div"), h("p", { class: "problem", role: "alert" })];
  const playerCards = () =>
    stepper(t("Player cards, from the next game"), chosen.player_cards, MOST_COPIES, (count) =>
      Object.assign(chosen, { player_cards: count }),
    );

  function showPiles() {
    const add = store.corrections?.offered.decks.find(({ id }) => id === "add");
    /** @type {[number | null, string][]} */
    const piles = (add?.options ?? []).map(({ label, commands: [it] }) => [
      ("group" in it ? it.group : null) ?? null,
      label,
    ]);
    // A shuffle renumbers the piles.
    chosen.group = null;
    if (piles.length === 0) piles.push([null, t("The discards")]);
    put(
      where,
      dropdown(t("Where does it go?"), piles, null, (group) => Object.assign(chosen, { group })),
    );
  }

  const sheet = openSheet(t("A new city or special card"), ({ close, refreshing }) => {
    refreshing(showPiles);
    const add = async () => {
      const { colour, copies, counts, links } = card;
      if (colour && links.length === 0 && isLinked)
        return put(problem, t("Link it to a city, so that outbreaks can spread."));
      const known = await lookUp(card.name).catch(explain);
      if (!known) return;
      const { en: name, ...names } = known.names;
      const { id, latitude, longitude } = known;
      const own = colour
        ? { ...chosen, colour, links, latitude, longitude }
        : { group: chosen.group, counts };
      if (await correct([{ type: "new-card", id, name, names, copies, ...own }])) close();
    };
    const fields = cardFields(card, isLinked ? cities : [], box.city_colours, playerCards);
    return form(t("Add it"), add, ...fields, where, problem);
  });
  sheet.element.classList.add("newcomer");
}

// A deck's tracks, its player deck and its own words.

import { h, put } from "../core/dom.js";
import { t } from "../core/words.js";
import { stepper, textField, tick } from "../forms/fields.js";

const MOST_CARDS = 1000;
const MOST_OUTBREAKS = 100;
// Where a deck that begins to follow its size starts from.
const STEPS = { epidemics: [5, 6, 7, 8, 9, 10], up_to_city_cards: [36, 44, 51, 57, 62] };
const USUAL_EVENTS = 5;

/**
 * @param {Deck} deck
 * @param {(changes: Partial<Deck>) => void} set
 */
export function trackFields(deck, set) {
  const players = h("div", { class: "sheet-form" });

  /** @param {string} label @param {"rate_track" | "setup_draw" | "epidemics" | "up_to_city_cards"} key */
  function numbers(label, key) {
    /** @param {string} text */
    const typed = (text) =>
      set({ [key]: (text.normalize("NFKC").match(/\d{1,4}/g) ?? []).map(Number) });
    const title = t("Numbers, with spaces between them");
    return textField(label, deck[key].join(" "), typed, {
      required: true,
      pattern: "[\\p{Nd}\\s,;，、]+",
      title,
    });
  }

  /** @param {string} label @param {keyof Deck["wording"]} what @param {number} maxlength @param {string} placeholder */
  const wording = (label, what, maxlength, placeholder) =>
    textField(
      label,
      deck.wording[what],
      (text) => set({ wording: { ...deck.wording, [what]: text } }),
      { maxlength, placeholder },
    );

  /** @param {boolean} follows */
  function follow(follows) {
    const cities = Math.max(deck.player_cards - USUAL_EVENTS, 0);
    set(follows ? { ...STEPS, city_cards: cities } : { up_to_city_cards: [], city_cards: null });
    showPlayers();
  }

  function showPlayers() {
    const cities = deck.up_to_city_cards.length > 0 ? deck.city_cards : null;
    let others = deck.player_cards - (cities ?? 0);
    const total = () => set({ player_cards: (deck.city_cards ?? 0) + others });
    put(
      players,
      cities === null
        ? stepper(
            t("Player cards, with 5 events"),
            deck.player_cards,
            MOST_CARDS,
            (count) => set({ player_cards: count }),
            2,
          )
        : [
            stepper(t("City cards in the player deck"), cities, MOST_CARDS, (count) => {
              set({ city_cards: count });
              total();
            }),
            stepper(t("Other player cards, with 5 events"), others, MOST_CARDS, (count) => {
              others = count;
              total();
            }),
          ],
      tick(t("The epidemics follow the city cards"), cities !== null, follow),
      numbers(cities === null ? t("Epidemics to choose from") : t("Epidemics"), "epidemics"),
      cities !== null && numbers(t("Each for up to so many city cards"), "up_to_city_cards"),
    );
  }

  /** @param {string} title @param {...import("../core/dom.js").Child} fields */
  function section(title, ...fields) {
    const details = h(
      "details",
      null,
      h("summary", null, title),
      h("div", { class: "sheet-form" }, ...fields),
    );
    // A browser cannot point at a wrong value that is folded away.
    details.addEventListener("invalid", () => details.toggleAttribute("open", true), true);
    return details;
  }

  showPlayers();
  return h(
    "div",
    null,
    section(t("Player deck and epidemics"), players),
    section(
      t("Rate, set-up and limits"),
      numbers(t("Rate track"), "rate_track"),
      numbers(t("Cubes for each set-up card"), "setup_draw"),
      stepper(
        t("The outbreak that loses"),
        deck.outbreak_limit,
        MOST_OUTBREAKS,
        (count) => set({ outbreak_limit: count }),
        1,
      ),
      tick(t("The last cure wins"), deck.last_cure_wins, (wins) => set({ last_cure_wins: wins })),
    ),
    section(
      t("Its own words"),
      h(
        "p",
        { class: "note" },
        t("They are shown in place of cubes, and only the decks are then tracked."),
      ),
      wording(t("An infection"), "infection", 100, t("As usual")),
      wording(t("An epidemic's city"), "epidemic", 100, t("As usual")),
      wording(t("What the Outbreak key counts"), "outbreak", 20, t("Outbreaks")),
    ),
  );
}

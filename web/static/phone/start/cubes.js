// Copying the board's cubes: a colour at a time, a tap a cube.

import { h, put } from "../core/dom.js";
import { colourMark } from "../core/marks.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/words.js";
import { choice, footer } from "../forms/fields.js";
import { cityLabel, inOrder } from "../forms/picker.js";

const COUNTS = 4;

/**
 * @param {Box} box
 * @param {Record<string, Record<string, number>>} cubes Edited in place.
 */
export function enterCubes(box, cubes) {
  const cities = h("div");

  /**
   * @param {string} city
   * @param {string} colour
   */
  function button(city, colour) {
    const tally = h("b");
    const made = h(
      "button",
      { class: "city-button", "data-city": city },
      cityLabel(box, city),
      tally,
    );
    const count = () => cubes[city]?.[colour] ?? 0;
    const show = () => {
      put(tally, count());
      made.classList.toggle("filled", count() > 0);
    };
    made.addEventListener("click", () => {
      cubes[city] = { ...cubes[city], [colour]: (count() + 1) % COUNTS };
      show();
    });
    show();
    return made;
  }

  /** @param {string} colour */
  function showColour(colour) {
    /** @param {boolean} own */
    const grid = (own) => {
      const some = Object.keys(box.cities).filter(
        (city) => (box.cities[city]?.colour === colour) === own,
      );
      return h(
        "div",
        { class: "city-grid" },
        inOrder(box, some).map((city) => button(city, colour)),
      );
    };
    put(
      cities,
      grid(true),
      h("details", null, h("summary", null, t("This colour in other cities")), grid(false)),
    );
  }

  const colours = Object.entries(box.colours);
  const first = colours[0]?.[0] ?? "";
  showColour(first);
  return openSheet(t("Cubes on the board"), ({ close }) => [
    choice(
      t("Each tap adds a cube. A fourth clears them."),
      colours.map(([colour, name]) => [colour, [colourMark(colour), name]]),
      first,
      showColour,
    ),
    cities,
    footer(h("button", { class: "button primary", onclick: close }, t("Done"))),
  ]).closed;
}

// The board check: which cities hold 3 cubes?

import { countOf } from "../city/counts.js";
import { h, put } from "../core/dom.js";
import { cityColour, cityName, colourMark, colourName } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { footer, row } from "../forms/fields.js";
import { inOrder, pickCard } from "../forms/picker.js";
import { checkButtons } from "../plays/checks.js";
import { openPlays } from "../plays/following.js";

/** @typedef {Three & {full: boolean}} Tick */

/** @param {Tick[]} ticks @returns {Command} */
function command(ticks) {
  const threes = ticks.filter(({ full }) => full).map(({ city, colour }) => ({ city, colour }));
  return { type: "check-board", threes };
}

/** @param {Tick[]} ticks */
function doneLabel(ticks) {
  const n = ticks.filter(({ full }) => full).length;
  return n > 0 ? t("Done: {n} full", { n }) : t("None of them");
}

/** @param {Three} one @param {Three} other */
const isSame = (one, other) => one.city === other.city && one.colour === other.colour;

/**
 * What may be full now, keeping what was ticked before the game moved on.
 * @param {State} state
 * @param {Box} box
 * @param {Tick[]} earlier
 */
function offered(state, box, earlier) {
  const fresh = state.may_be_full
    .filter((spot) => !earlier.some((it) => isSame(it, spot)))
    .map((spot) => ({ ...spot, full: countOf(state, spot.city, spot.colour).exact }));
  const ticks = [...earlier, ...fresh];
  const order = inOrder(box, Object.keys(box.cities));
  return ticks.sort((a, b) => order.indexOf(a.city) - order.indexOf(b.city));
}

export function openCheck() {
  const { box } = store;
  if (!box || !mayPlay()) return;
  /** @type {Tick[]} */
  let ticks = [];
  openSheet(t("Which cities hold 3 cubes?"), ({ close, refreshing }) => {
    const list = h("div", { class: "ticks" });
    const save = async () => (await send(command(ticks))) && close();
    const done = h("button", { class: "button primary", onclick: save });
    const count = () => put(done, doneLabel(ticks));
    const draw = () => {
      if (store.state) ticks = offered(store.state, box, ticks);
      put(
        list,
        ticks.map((tick) => tickBox(tick, count)),
      );
      count();
    };
    const another = async () => {
      const spot = await pickSpot(box);
      if (!spot) return;
      ticks = [...ticks.filter((it) => !isSame(it, spot)), { ...spot, full: true }];
      draw();
    };
    refreshing(draw);
    return [
      h("p", { class: "note" }, t("Look at the board. Only these can be full.")),
      list,
      row(null, t("Another city"), null, another),
      footer(done),
    ];
  });
}

/**
 * @param {Tick} tick
 * @param {() => void} changed
 */
function tickBox(tick, changed) {
  const input = h("input", { type: "checkbox", checked: tick.full });
  input.addEventListener("change", () => {
    tick.full = input.checked;
    changed();
  });
  const visiting = tick.colour !== cityColour(tick.city);
  const colour = visiting && h("small", null, ` ${colourName(tick.colour)}`);
  return h(
    "label",
    null,
    input,
    colourMark(tick.colour),
    h("span", null, cityName(tick.city), colour),
  );
}

/**
 * @param {Box} box
 * @returns {Promise<Three | null>}
 */
async function pickSpot(box) {
  const city = await pickCard(t("Which city?"), { box });
  if (city === null) return null;
  const own = cityColour(city);
  const colours = Object.keys(box.colours).sort((a, b) => Number(b === own) - Number(a === own));
  /** @type {Three | null} */
  let spot = null;
  await openSheet(cityName(city), ({ close }) =>
    h(
      "div",
      null,
      colours.map((colour) =>
        row(colourMark(colour), colourName(colour), null, () => {
          spot = { city, colour };
          close();
        }),
      ),
    ),
  ).closed;
  return spot;
}

export function openTreated() {
  openPlays(t("Treated a full city?"), (state) =>
    h("div", { class: "chips" }, checkButtons(state, openCheck)),
  );
}

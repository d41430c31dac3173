// The board check: which cities hold 3 cubes? By ticks in a list, or by taps on the map.

import { countOf } from "../city/counts.js";
import { hasMap } from "../city/places.js";
import { h, put } from "../core/dom.js";
import { cityColour, cityName, colourMark, colourName } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { openSheet, toast } from "../core/sheet.js";
import { change, store, subscribe } from "../core/store.js";
import { t } from "../core/words.js";
import { footer, row } from "../forms/fields.js";
import { inOrder, pickCard } from "../forms/picker.js";

/** @import { Tick } from "../core/store.js" */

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
    const toMap = () => {
      close();
      onTheMap(ticks);
    };
    refreshing(draw);
    return [
      h("p", { class: "note" }, t("Look at the board. Only these can be full.")),
      list,
      row(null, t("Another city"), null, another),
      footer(
        hasMap(box) && h("button", { class: "button", onclick: toMap }, t("On the map")),
        done,
      ),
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

/** @param {Tick[]} ticks */
function onTheMap(ticks) {
  const revision = store.state?.revision;
  const cameFrom = location.hash || "#now";
  let saving = false;
  const end = () => {
    stop();
    change({ checking: null });
  };
  const stop = subscribe(() => {
    if (store.state?.revision === revision) return;
    end();
    if (!saving) toast(t("The game moved on, so the board was not checked."));
  });
  const save = async () => {
    saving = true;
    if (await send(command(ticks), revision)) location.assign(cameFrom);
    saving = false;
  };
  const done = h("button", { class: "button primary", onclick: save });
  const bar = h(
    "div",
    { class: "check-bar" },
    h("strong", null, t("Tap each city that holds 3 cubes")),
    h("button", { class: "button quiet", onclick: end }, t("Cancel")),
    done,
  );
  const show = () => {
    put(done, doneLabel(ticks));
    change({ checking: { ticks, bar, tap } });
  };
  /** A city with several colours that may be full goes through every choice of them.
   * @param {string} city */
  const tap = (city) => {
    const own = ticks.filter((it) => it.city === city);
    if (own.length === 0) ticks.push({ city, colour: cityColour(city) ?? "", full: true });
    for (const tick of own) {
      tick.full = !tick.full;
      if (tick.full) break;
    }
    show();
  };
  show();
  location.assign("#map");
}

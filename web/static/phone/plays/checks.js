// The ways into the board check, and afterwards the one tap that says a full city was treated.

import { h } from "../core/dom.js";
import { cityName, colourMark } from "../core/marks.js";
import { send } from "../core/play.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";

/** @param {State} state */
export const mayCheck = ({ settings, phase, outcome }) =>
  settings.tracking === "cubes" && phase !== "setup" && !outcome && store.joined;

/** @param {State} state */
export const treatable = (state) => (mayCheck(state) && state.checked ? state.may_be_full : []);

/**
 * How many cubes came off is not asked, so the city is only no longer full.
 * @param {State} state
 * @param {Three} spot
 */
export function treat({ may_be_full: full, revision }, spot) {
  return send({ type: "check-board", threes: full.filter((it) => it !== spot) }, revision);
}

/** @param {State} state @param {() => unknown} openCheck */
export function checkButtons(state, openCheck) {
  const props = { class: "button small", "data-key": "check", onclick: openCheck };
  return [
    ...treatable(state).map((spot) =>
      h(
        "button",
        { class: "button small", onclick: () => treat(state, spot) },
        colourMark(spot.colour, { spoken: true }),
        t("{city} treated", { city: cityName(spot.city) }),
      ),
    ),
    h("button", props, t("Check the board")),
  ];
}

// The actions that move no pawn.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cityName, colourMark, colourName } from "../core/marks.js";
import { list, t, tn } from "../core/words.js";
import { row } from "../forms/fields.js";
import { cardMark, cardName, seatName } from "./cards.js";
import { grouped, legal, openPlays, playOne } from "./legal.js";

/** @import { Play, State } from "../core/types.js" */

export const actions = () => legal("cure", "treat", "build", "share", "store-event", "pass");

/** @param {State} state */
const here = ({ players, active }) => players[active]?.city ?? "";

export const cureRows = () =>
  grouped(legal("cure"), ({ colour }) => colour ?? "").map(([colour, plays]) =>
    row(
      icon("cure"),
      t("Cure {colour}", { colour: colourName(colour) }),
      plays.length > 1 ? t("Choose the cards") : list((plays[0].cards ?? []).map(cardName)),
      () => playOne(plays),
    ),
  );

/** @param {State} state */
const treatRows = (state) =>
  legal("treat").map((play) => {
    const colour = play.colour ?? "";
    const cubes = state.cubes[here(state)]?.[colour] ?? 0;
    return row(
      colourMark(colour),
      t("Treat {colour}", { colour: colourName(colour) }),
      tn("{n} cube in {city}", "{n} cubes in {city}", cubes, { city: cityName(here(state)) }),
      () => playOne([play]),
    );
  });

/** @param {Play} play */
function shareRow(play) {
  const names = {
    card: cardName(play.card),
    giver: seatName(play.giver),
    receiver: seatName(play.receiver),
  };
  return row(cardMark(play.card), t("{giver} gives {card} to {receiver}", names), null, () =>
    playOne([play]),
  );
}

/** @param {State} state */
export function actionRows(state) {
  const builds = legal("build");
  return [
    ...cureRows(),
    ...treatRows(state),
    builds.length > 0 &&
      row(
        icon("station"),
        t("Build a station in {city}", { city: cityName(here(state)) }),
        builds[0].relocate && t("All are on the board, so one moves here"),
        () => playOne(builds),
      ),
    ...legal("share").map(shareRow),
    ...legal("store-event").map((play) =>
      row(
        icon("event"),
        t("Store {card}", { card: cardName(play.card) }),
        t("From the player discards"),
        () => playOne([play]),
      ),
    ),
  ].filter((made) => made !== false);
}

export function openActions() {
  openPlays(t("Act"), (state) => [
    h(
      "div",
      null,
      actionRows(state),
      legal("pass").map((play) =>
        row(icon("minus"), t("Pass"), t("Spends one action"), () => playOne([play])),
      ),
    ),
    actionRows(state).length === 0 &&
      h("p", { class: "note" }, t("This phone has nothing to treat, build, share or cure here.")),
    state.settings.hands === "private" &&
      h("p", { class: "note" }, t("A private card is spent or given from its holder's phone.")),
  ]);
}

/** With one colour in the city, there is nothing to ask. */
export function treat() {
  const plays = legal("treat");
  if (plays.length === 1) return playOne(plays);
  return openPlays(t("Treat"), (state) => h("div", null, treatRows(state)));
}

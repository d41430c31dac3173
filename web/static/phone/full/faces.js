// What Now's buttons say and do with `full` tracking. Null leaves a button as it always is.

import { t } from "../core/words.js";
import { turnCard } from "../plays/cards.js";
import { cardOffer, offered, take } from "../plays/offers.js";
import { actionsOf, openActions, treat as treatHere } from "./actions.js";
import { seatName } from "./cards.js";
import { discardable, drawPlayerCards, nameCards, naming, openDiscards } from "./hands.js";
import { openMoves } from "./moves.js";
import { needsSeat, openSeats } from "./seats.js";

/** @import { Face } from "../now/controls.js" */

/** @returns {Face} */
export const move = () => ({ label: t("Move"), act: offered("moves").length > 0 && openMoves });

/** @returns {Face} */
export const treat = () => ({ label: t("Treat"), act: actionsOf("treat").length > 0 && treatHere });

/** @returns {Face} */
export const act = () => ({
  label: t("Act"),
  act: offered("actions", "role").length > 0 && openActions,
});

/**
 * An epidemic can only follow the draw, so until then its place is Pass's.
 * @param {State} state
 * @returns {Face | null}
 */
export function epidemic({ prompt }) {
  if (prompt.type === "turn") {
    const [pass] = actionsOf("pass");
    return {
      label: t("Pass"),
      picture: "minus",
      act: Boolean(pass) && (() => take(pass)),
    };
  }
  if (prompt.type === "over") return null;
  return {
    label: t("Epidemic"),
    act: Boolean(cardOffer("epidemic")) && (() => turnCard("epidemic")),
  };
}

/**
 * @param {State} state
 * @returns {Face | null}
 */
export function draw(state) {
  const { type, seat = state.active } = state.prompt;
  const name = seatName(seat);
  if (type === "turn") {
    const { label, detail } = state.narration.keys.draw;
    return { label, detail, subdued: Boolean(state.actions_left), act: drawPlayerCards };
  }
  if (type === "take" && naming(seat))
    return { label: t("Name cards"), act: () => void nameCards(seat) };
  if (type === "discard" && discardable().length > 0)
    return { label: t("Discard"), act: openDiscards };
  if (type !== "take" && type !== "discard") return null;
  return {
    label: needsSeat(state) ? t("Take a seat") : t("Waiting"),
    detail: t("{name} is next", { name }),
    subdued: true,
    act: openSeats,
  };
}

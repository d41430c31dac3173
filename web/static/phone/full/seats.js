// Private hands: taking a seat, taking one over, and learning that one was lost.

import { ApiError, get, post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { confirm, openSheet } from "../core/sheet.js";
import { recall, remember, store, subscribe } from "../core/store.js";
import { list, t } from "../core/words.js";
import { footer, row } from "../forms/fields.js";
import { roleName, seatMark, seatName } from "./cards.js";

/** @typedef {{claimed: number[], mine: number[]}} Claims */

const HELD = "seats-held";

/** @param {State} state */
export const needsSeat = ({ settings, seats, outcome }) =>
  settings.hands === "private" && seats.length === 0 && !outcome;

export async function openSeats() {
  if (!mayPlay()) return;
  /** @type {Claims | false} */
  const claims = await get("/api/seats").catch(explain);
  if (!claims || document.querySelector(".seat-claims")) return;
  openSheet(t("Seats"), ({ close }) => {
    const rows = h("div", { class: "seat-claims" });
    /** @param {Claims} now */
    const show = (now) =>
      redraw(rows, now, () =>
        store.state?.players.map((_, seat) => {
          const [mine, taken] = [now.mine.includes(seat), now.claimed.includes(seat)];
          const elsewhere = taken ? t("On another phone") : t("Free");
          const detail = list(
            [roleName(seat), mine ? t("On this phone") : elsewhere].filter(Boolean),
          );
          const take = async () => show((await claim(seat, taken).catch(explain)) || now);
          return row(seatMark(seat), seatName(seat), detail, !mine && take);
        }),
      );
    show(claims);
    return [
      h(
        "p",
        { class: "note" },
        t("Tap your seat to see and play its cards. One phone can hold several."),
      ),
      rows,
      footer(h("button", { class: "button primary", onclick: close }, t("Done"))),
    ];
  });
}

/**
 * @param {number} seat
 * @param {boolean} force
 * @returns {Promise<Claims | false>}
 */
async function claim(seat, force) {
  const title = t("Take over {name}'s seat?", { name: seatName(seat) });
  const effect = t("The phone that has it loses this hand, and is told.");
  if (force && !(await confirm(title, effect, t("Take it over")))) return false;
  try {
    const { claimed, mine } = await post("/api/seats", { seat, force });
    // The open stream began without the cookie, and would go on hiding the hand.
    dispatchEvent(new Event("out-of-date"));
    return { claimed, mine };
  } catch (error) {
    if (!force && error instanceof ApiError && error.code === "seat-is-taken")
      return claim(seat, true);
    throw error;
  }
}

let held = recall(HELD);

async function noticeLostSeats() {
  const { state, online } = store;
  if (!online || state?.settings.hands !== "private") return;
  /** @type {number[]} */
  const before = held?.game === state.game ? held.seats : [];
  const lost = before.filter((seat) => !state.seats.includes(seat));
  held = { game: state.game, seats: state.seats };
  remember(HELD, held);
  if (lost.length === 0) return;
  const what = t("Another phone now holds the cards of {names}.", {
    names: list(lost.map(seatName)),
  });
  if (await confirm(t("Your seat was taken over"), what, t("See the seats"))) openSeats();
}

subscribe(noticeLostSeats);

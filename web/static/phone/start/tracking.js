// How much a new game tracks, and the choices that only `full` has.

import { h, put, redraw } from "../core/dom.js";
import { t } from "../core/words.js";
import { choice } from "../forms/fields.js";

/** @param {SettingsView | undefined} settings */
export function lastTracking(settings) {
  const full = settings?.tracking === "full";
  return {
    tracking: /** @type {string} */ (settings?.tracking ?? "cubes"),
    player_deck: full ? settings.player_deck : "real",
    hands: /** @type {string | null} */ (settings?.chosen_hands ?? null),
    first: /** @type {number | null} */ (null),
  };
}

/**
 * @param {ReturnType<typeof lastTracking>} table Edited in place.
 * @param {() => void} levelChanged
 */
export function trackingFields(table, levelChanged) {
  const level = h("div");
  // A box that lacks this level must not lose it for the next box.
  let wanted = table.tracking;
  let offered = false;
  /** @type {Record<string, [name: string, note: string]>} */
  const levels = {
    decks: [t("Decks"), t("No cubes are counted, so there is no watch list or risk.")],
    cubes: [t("Cubes"), t("You act on the board, and enter only infections, epidemics and cures.")],
    full: [
      t("Everything"),
      t("Pawns and hands too. You enter every action, and the companion referees."),
    ],
  };
  const deck = choice(
    t("Player deck"),
    [
      ["dealt", t("Dealt for you")],
      ["real", t("Real cards")],
    ],
    table.player_deck,
    (player_deck) => {
      Object.assign(table, { player_deck });
      levelChanged();
    },
    (kind) =>
      kind === "dealt"
        ? t("Leave the player cards aside: the hands are on the phones.")
        : t("You hold the cards, and name each one that you draw."),
  );
  const hands = choice(
    t("Hands"),
    [
      [null, t("By the rules")],
      ["open", t("Open")],
      ["private", t("Private")],
    ],
    table.hands,
    (hands) => Object.assign(table, { hands }),
    (kind) => {
      if (kind === null) return t("Open in the easiest game, and otherwise private.");
      return kind === "open"
        ? t("Every phone sees and plays every hand.")
        : t("Each phone takes a seat, and sees only that hand.");
    },
  );
  const first = h("select");
  first.addEventListener("change", () => {
    table.first = first.value ? Number(first.value) : null;
  });
  const starts = h("label", { class: "labelled" }, t("Who starts"), first);
  const details = h("div", { class: "sheet-form" }, deck, hands, starts);
  return {
    level,
    details,
    /** @param {string[]} allowed */
    offer(allowed) {
      // The only level of the last game's box was not a choice either.
      if (!offered && allowed.length === 1) wanted = "cubes";
      offered = true;
      table.tracking = [wanted, "cubes"].find((it) => allowed.includes(it)) ?? allowed[0];
      /** @param {string} tracking */
      const choose = (tracking) => {
        table.tracking = tracking;
        wanted = tracking;
        levelChanged();
      };
      put(
        level,
        choice(
          t("The companion tracks"),
          allowed.map((it) => [it, levels[it][0]]),
          table.tracking,
          choose,
          (it) => levels[it][1],
        ),
      );
    },
    /** @param {string[]} seats */
    update(seats) {
      details.hidden = table.tracking !== "full";
      if ((table.first ?? 0) >= seats.length) table.first = null;
      redraw(first, seats, () => [
        h("option", { value: "" }, t("By the rules")),
        seats.map((name, at) => h("option", { value: at, selected: at === table.first }, name)),
      ]);
    },
  };
}

// A new game's expansions, their challenges and the number of events.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/words.js";
import { dropdown, tick } from "../forms/fields.js";

// Only a bound for the list: the companion checks the number against the game.
const MOST_EVENTS = 30;

/** @param {SettingsView | undefined} settings */
export const lastExpansions = (settings) => ({
  expansions: [...(settings?.expansions ?? [])],
  challenges: [...(settings?.challenges ?? [])],
  events: settings?.chosen_events ?? null,
});

/** @typedef {ReturnType<typeof lastExpansions>} Added */

/** @param {Box} box @param {Added} added */
const owned = (box, added) => box.expansions.filter(({ id }) => added.expansions.includes(id));

/** @param {Box} box @param {Pick<Added, "challenges">} added */
export const playedChallenges = (box, added) =>
  box.expansions.flatMap((it) => it.challenges).filter(({ id }) => added.challenges.includes(id));

/** The names of what was chosen, for a summary. @param {Box} box @param {Added} added */
export const addedNames = (box, added) =>
  [...owned(box, added), ...playedChallenges(box, added)].map(({ name }) => name);

/** The tracking that all of it can be played at. @param {Box} box @param {Added} added */
export function levelsWith(box, added) {
  const parts = [...owned(box, added), ...playedChallenges(box, added)];
  return box.levels.filter((level) => parts.every((it) => it.levels.includes(level)));
}

/**
 * By id, the name of each role that can be played.
 * @param {Box} box
 * @param {Added} added
 * @param {string} tracking
 */
export function rolesWith(box, added, tracking) {
  const roles = { ...box.roles };
  for (const [id, role] of owned(box, added).flatMap((it) => Object.entries(it.roles))) {
    const fits = !role.needs_challenge || added.challenges.includes(role.needs_challenge);
    if (fits && (role.refereed || tracking !== "full")) roles[id] = role.name;
  }
  return roles;
}

/**
 * @param {Added} added Edited in place.
 * @param {() => void} changed
 */
export function expansionFields(added, changed) {
  const [element, events] = [h("div"), h("div")];
  /** @param {ExpansionView} expansion @param {boolean} on */
  function own({ id, challenges }, on) {
    added.expansions = added.expansions.filter((it) => it !== id).concat(on ? id : []);
    added.challenges = added.challenges.filter((it) => !challenges.some((own) => own.id === it));
    changed();
  }
  /** One that comes takes the place of any that it cannot be played with.
   * @param {ChallengeView} challenge @param {boolean} on */
  function play({ id, clashes_with: clashes }, on) {
    const kept = added.challenges.filter((it) => it !== id && !(on && clashes.includes(it)));
    added.challenges = kept.concat(on ? id : []);
    changed();
  }
  /** @param {ExpansionView} it */
  function fields(it) {
    const isOwned = added.expansions.includes(it.id);
    const challenges = it.challenges.map((challenge) =>
      tick(challenge.name, added.challenges.includes(challenge.id), (on) => play(challenge, on)),
    );
    return [
      tick(it.name, isOwned, (on) => own(it, on)),
      isOwned && h("div", { class: "ticks-within" }, challenges),
    ];
  }
  return {
    element,
    events,
    /** @param {Box} box @param {string} tracking */
    update(box, tracking) {
      const inBox = Object.keys(box.events).length;
      const pool = owned(box, added).reduce((sum, it) => sum + it.events, inBox);
      const most = tracking === "full" ? pool : MOST_EVENTS;
      if ((added.events ?? 0) > most) added.events = null;
      const usual = added.expansions.length > 0 ? t("2 a player") : String(inBox);
      /** @type {[number | null, string][]} */
      const counts = Array.from({ length: most + 1 }, (_, count) => [count, String(count)]);
      counts.unshift([null, box.campaign ? usual : t("By the rules: {count}", { count: usual })]);
      const limited = levelsWith(box, added).length < box.levels.length;
      const facts = [box.id, added.expansions, added.challenges, most];
      redraw(element, facts, () => [
        h(
          "fieldset",
          null,
          h("legend", null, t("Expansions")),
          box.expansions.map(fields),
          limited && h("p", { class: "note" }, t("With these, the companion tracks less.")),
        ),
      ]);
      redraw(events, facts, () =>
        dropdown(t("Event cards"), counts, added.events, (count) =>
          Object.assign(added, { events: count }),
        ),
      );
    },
  };
}

/** The query for a box as a game with these would have it. @param {Added} added */
export const asQuery = ({ expansions, challenges }) =>
  new URLSearchParams([
    ...expansions.map((id) => ["expansion", id]),
    ...challenges.map((id) => ["challenge", id]),
  ]);

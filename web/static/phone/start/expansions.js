// A new game's expansions, their challenges and the number of events.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { dropdown, tick } from "../forms/fields.js";
import { added, levels, mostEvents } from "./choices.js";

/** @import { Change, Choices } from "./choices.js" */

/** @param {Choices} choices */
export const addedNames = (choices) => added(choices).map(({ name }) => name);

/** @param {Choices} choices @param {Change} set */
export function expansionsField(choices, set) {
  const { box, expansions, challenges } = choices;
  /** One that comes takes the place of any that it cannot be played with.
   * @param {ChallengeView} challenge */
  const challengeField = ({ id, name, clashes_with: clashes }) =>
    tick(name, challenges.includes(id), (on) => {
      const kept = challenges.filter((it) => it !== id && !(on && clashes.includes(it)));
      set({ challenges: kept.concat(on ? id : []) });
    });
  /** @param {ExpansionView} expansion */
  const fields = ({ id, name, challenges: own }) => [
    tick(name, expansions.includes(id), (on) =>
      set({
        expansions: expansions.filter((it) => it !== id).concat(on ? id : []),
        challenges: challenges.filter((it) => !own.some(({ id }) => id === it)),
      }),
    ),
    expansions.includes(id) && h("div", { class: "ticks-within" }, own.map(challengeField)),
  ];
  return h(
    "fieldset",
    null,
    h("legend", null, t("Expansions")),
    box.expansions.map(fields),
    levels(choices).length < box.levels.length &&
      h("p", { class: "note" }, t("With these, the companion tracks less.")),
  );
}

/** @param {Choices} choices @param {Change} set */
export function eventsField(choices, set) {
  const { box, expansions } = choices;
  const usual = expansions.length > 0 ? t("2 a player") : String(Object.keys(box.events).length);
  /** @type {[number | null, string][]} */
  const counts = Array.from({ length: mostEvents(choices) + 1 }, (_, it) => [it, String(it)]);
  // A Legacy campaign's number is its funding, which nothing else can tell.
  const isFunded = box.dates.length > 0;
  if (!isFunded) counts.unshift([null, t("By the rules: {count}", { count: usual })]);
  else if (choices.events === null) counts.unshift([null, ""]);
  const field = dropdown(t("Event cards"), counts, choices.events, (events) => set({ events }));
  field.querySelector("select")?.toggleAttribute("required", isFunded);
  return field;
}

/** The query for a box as a game with these would have it. @param {Choices} choices */
export const asQuery = ({ expansions, challenges }) =>
  new URLSearchParams([
    ...expansions.map((id) => ["expansion", id]),
    ...challenges.map((id) => ["challenge", id]),
  ]);

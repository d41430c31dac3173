// The habits that both the menu and a new game offer.

import { t } from "../core/words.js";
import { choice } from "../forms/fields.js";

/**
 * Questions and a step a press exclude each other, so they are one choice.
 * @param {Habits} habits
 * @param {(changes: Partial<Habits>) => unknown} choose
 */
export function habitFields({ questions, pace, hints }, choose) {
  /** @type {Record<string, string>} */
  const ways = {
    card: t("A tap turns one card. You tap Outbreak when its city is full."),
    step: t("A tap turns all of a turn's cards, where the companion deals them."),
    questions: t("A tap turns one card, and the companion asks about each city that may be full."),
  };
  return [
    choice(
      t("Infections"),
      [
        ["card", t("By card")],
        ["step", t("By step")],
        ["questions", t("With questions")],
      ],
      questions ? "questions" : pace,
      (way) => choose({ questions: way === "questions", pace: way === "step" ? "step" : "card" }),
      (way) => ways[way],
    ),
    choice(
      t("Hints"),
      [
        [true, t("On")],
        [false, t("Off")],
      ],
      hints,
      (on) => choose({ hints: on }),
      (on) => (on ? t("Each rule, when it first matters.") : t("Just the city, colour and cubes.")),
    ),
  ];
}

// What a picker must repeat, since it hides the instruction.

import { t } from "../core/words.js";

/**
 * A shuffle, or else the card before.
 * @param {State} state
 */
export function beforeTheCard(state) {
  const { latest } = state.narration;
  const shuffle = owedShuffle(state);
  if (shuffle) return shuffle.text;
  return state.prompt.type === "turn" || !latest ? "" : t("Last: {play}", { play: latest });
}

/** @param {State} state */
export const owedShuffle = ({ narration }) => narration.beats.find((beat) => beat.do === "shuffle");

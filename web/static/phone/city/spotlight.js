// The cities that the leading instruction is about.

/** @param {State} state */
export function spotlight({ narration: { showing }, lost_to: lostTo, outcome }) {
  const { kind, city, listed } = showing.instructions[showing.focus];
  const named = kind === "turn" ? showing.on_top.flat() : listed.map((it) => it.city);
  return { kind, centre: outcome ? lostTo : city, others: [...new Set(named)] };
}

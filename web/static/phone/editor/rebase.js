// Unsaved changes to a deck that has itself changed meanwhile, in a game or on another phone.

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Each field from whoever changed it. Where both changed a count, the changes add up.
 * @template {object} Fields
 * @param {Fields} mine
 * @param {Fields} was
 * @param {Fields} now
 * @param {string[]} counts
 */
function joined(mine, was, now, counts) {
  const fields = { ...now };
  for (const key of /** @type {(keyof Fields & string)[]} */ (Object.keys(mine))) {
    if (same(mine[key], was[key])) continue;
    const [a, b, c] = [mine[key], was[key], now[key]];
    const adds = counts.includes(key) && [a, b, c].every(Number.isInteger);
    Object.assign(fields, { [key]: adds ? Math.max(Number(a) - Number(b) + Number(c), 0) : a });
  }
  return fields;
}

/**
 * @param {Deck} mine
 * @param {Deck} was As it stood when the editing began.
 * @param {Deck} now
 * @returns {Deck}
 */
export function rebased(mine, was, now) {
  /** @param {Deck} deck @param {DeckCard} card */
  const within = (deck, card) => deck.cards.find((it) => it.id === card.id);
  const kept = mine.cards.flatMap((card) => {
    const [old, present] = [within(was, card), within(now, card)];
    return old ? (present ? joined(card, old, present, ["copies"]) : []) : card;
  });
  const came = now.cards.filter((card) => !within(was, card) && !within(mine, card));
  const fields = joined(mine, was, now, ["player_cards", "city_cards"]);
  return structuredClone({ ...fields, cards: [...kept, ...came] });
}

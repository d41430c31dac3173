// Unsaved changes to a deck that has itself changed meanwhile, in a game or on another phone.

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Deck} deck */
const counted = ({ cards, player_cards, city_cards }) => [
  cards.map((it) => `${it.name} ${it.copies}`).sort(),
  player_cards,
  city_cards,
];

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
  // A save whose reply was lost has made these changes already, and they must not add up again.
  const areMade = same(counted(replayed(mine, was, now, false)), counted(now));
  return structuredClone(replayed(mine, was, now, !areMade));
}

/** @param {Deck} mine @param {Deck} was @param {Deck} now @param {boolean} adding */
function replayed(mine, was, now, adding) {
  const counts = adding ? ["copies", "player_cards", "city_cards"] : [];
  /** @param {Deck} deck @param {DeckCard} card */
  const within = (deck, card) => deck.cards.find((it) => it.id === card.id);
  const kept = mine.cards.flatMap((card) => {
    const [old, present] = [within(was, card), within(now, card)];
    if (old) return present ? joined(card, old, present, counts) : [];
    // A new card has no id until it is saved.
    return now.cards.some((it) => it.name === card.name && it.id !== card.id) ? [] : card;
  });
  const came = now.cards.filter((card) => !within(was, card) && !within(mine, card));
  return { ...joined(mine, was, now, counts), cards: [...kept, ...came] };
}

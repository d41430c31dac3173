// What the page knows. The last state and box outlive the page, in case the companion dies.

import { build, get, LONG_PATIENCE_MS } from "./api.js";
import { unsettle } from "./taps.js";
import { language } from "./words.js";

/**
 * @typedef {typeof import("../full/index.js")} Full
 * @typedef {{tips: TipView[], too_large: boolean}} Advice
 */

const SAVED = "last-game";
// What another build or language saved may have another shape, or other names.
const MADE_BY = `${build} ${language}`;
// Each costs the companion some work, so a view asks only for those that it will show.
const FIGURES = {
  odds: "card-odds",
  lookAhead: "look-ahead",
  risk: "odds",
  advice: "advice",
  corrections: "corrections",
};
const NO_FIGURES = { odds: null, lookAhead: null, risk: null, advice: null, corrections: null };

export const store = {
  /** Null before the first game. Whenever there is a state, `box` is its box. */
  state: /** @type {State | null} */ (null),
  box: /** @type {Box | null} */ (null),
  /** Null unless they belong to the state's revision: see `want`. */
  odds: /** @type {Odds | null} */ (null),
  lookAhead: /** @type {LookAhead | null} */ (null),
  risk: /** @type {Odds | null} */ (null),
  advice: /** @type {Advice | null} */ (null),
  corrections: /** @type {{offered: Record<CorrectionGroup, Offer[]>} | null} */ (null),
  /** The page's part for `full` tracking, in such a game. */
  full: /** @type {Full | null} */ (null),
  /** False until the companion has answered, and whenever the state may be out of date. */
  online: false,
  /** It has said nothing for a few seconds. Taps are still tried, in case it is only slow. */
  silent: false,
  joined: document.body.dataset.joined === "true",
};

/** @type {Set<() => void>} */
const subscribers = new Set();
/** @type {Set<string>} */
const asked = new Set();
let arrivals = Promise.resolve();
/** @type {() => Promise<Full>} */
let loadFull;

/**
 * Calls back after each change. Returns the way to stop.
 * @param {() => void} subscriber
 */
export function subscribe(subscriber) {
  subscribers.add(subscriber);
  return () => void subscribers.delete(subscriber);
}

/** @param {Partial<typeof store>} changes */
export function change(changes) {
  const before = /** @type {Record<string, unknown>} */ (store);
  if (Object.entries(changes).every(([name, value]) => before[name] === value)) return;
  Object.assign(store, changes);
  for (const subscriber of [...subscribers]) {
    try {
      subscriber();
    } catch (fault) {
      // One broken view must not freeze the others.
      reportError(fault);
    }
  }
}

/**
 * Call from a view's `update`: fetches the figures once a revision, if assistance allows any.
 * @param {keyof typeof FIGURES} name
 */
export function want(name) {
  const { state } = store;
  const allowed = name === "corrections" || state?.settings.assistance !== "off";
  if (!state || !store.online || !allowed || asked.has(name)) return;
  asked.add(name);
  get(`/api/${FIGURES[name]}`, LONG_PATIENCE_MS).then(
    (figures) =>
      state === store.state && figures.revision === state.revision && change({ [name]: figures }),
    () => state === store.state && asked.delete(name),
  );
}

/**
 * Takes in a state, unless a newer one overtook it. Rejects if its box cannot be fetched.
 * @param {State | null} state
 * @param {State | null} [replaces] What was shown when this was asked for. If that is still shown,
 *   even a lower revision replaces it: the companion may have restarted with other data.
 * @param {boolean} [streamed] The stream also tells of a change of seats, at the same revision.
 */
export function receive(state, replaces, streamed = false) {
  const arrival = arrivals.then(() => admit(state, replaces, streamed));
  arrivals = arrival.catch(() => {});
  return arrival;
}

/**
 * @param {State | null} state
 * @param {State | null | undefined} replaces
 * @param {boolean} streamed
 */
async function admit(state, replaces, streamed) {
  const later = (state?.revision ?? 0) - (store.state?.revision ?? 0);
  const aside = asideOf(state) - asideOf(store.state);
  const newer = (later || paceOf(state) - paceOf(store.state) || aside) > 0;
  const differs = () =>
    JSON.stringify(state) !== JSON.stringify(store.state) || (isFull(state) && !store.full);
  const reseated =
    streamed &&
    state?.revision === store.state?.revision &&
    String(state?.seats) !== String(store.state?.seats);
  if (!newer && !reseated && !(replaces === store.state && differs())) return;
  // A box can be replaced under the same id between two games, and a game by a restore.
  const game = (/** @type {State | null} */ it) => `${it?.game} ${it?.history_changes}`;
  const known = game(state) === game(store.state) && isItsBox(state, store.box);
  const box = state && (known ? store.box : await get("/api/box"));
  // Another game began or a city joined meanwhile, and that state is on the way.
  if (state && !isItsBox(state, box)) return;
  const full = isFull(state) ? await loadFull() : null;
  asked.clear();
  if (momentOf(state) !== momentOf(store.state)) unsettle();
  // Going on changes no figure.
  const onlyWentOn = newer && later === 0;
  change({ state, box, full, ...(!onlyWentOn && NO_FIGURES) });
  // This also wipes a private hand of an earlier game, or of a seat since lost.
  remember(SAVED, { madeBy: MADE_BY, state, box });
}

/** @param {State | null} state */
const paceOf = (state) => state?.narration.showing.moves ?? 0;

/** The changes that leave the game as it is. @param {State | null} state */
const asideOf = (state) => (state?.habit_changes ?? 0) + (state?.history_changes ?? 0);

/** @param {State | null} state @param {Box | null} box */
const isItsBox = (state, box) =>
  state?.settings.box === box?.id &&
  JSON.stringify(state?.newcomers) === JSON.stringify(box?.newcomers);

/** Differs whenever the table is shown something else. @param {State | null} state */
export const momentOf = (state) => `${state?.revision}/${paceOf(state)}`;

/** @param {State} state */
export const tracksCubes = (state) => state.settings.tracking !== "decks";

/** @param {State | null} state */
const isFull = (state) => state?.settings.tracking === "full";

/**
 * Storage can be full or forbidden. The page then works without it.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Starts from what was last shown.
 * @param {() => Promise<Full>} loader Fetches the page's part for `full` tracking.
 */
export function restore(loader) {
  loadFull = loader;
  const saved = recall(SAVED);
  if (saved?.madeBy === MADE_BY) change({ state: saved.state, box: saved.box });
  if (isFull(store.state))
    loadFull().then(
      (full) => isFull(store.state) && change({ full }),
      () => {},
    );
}

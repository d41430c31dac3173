// Taking what the companion offers: a picker for each thing that an offer can ask.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { cardMark, cityName, colourMark } from "../core/marks.js";
import { mayPlay, send } from "../core/play.js";
import { closeSheets, confirm, openSheet, toastMovedOn, upToDate } from "../core/sheet.js";
import { store } from "../core/store.js";
import { list, t } from "../core/words.js";
import { footer, form, row, stepper } from "../forms/fields.js";
import { pickCard, sorted } from "../forms/picker.js";
import { correct, following } from "./following.js";
import { openOrder } from "./forecast.js";
import { beforeTheCard } from "./last_card.js";

/** @import { IconName } from "../core/icons.js" */
/**
 * @typedef {object} Taking
 * @property {string[]} [within] The ids of the offers whose option this is.
 * @property {(commands: Command[]) => Promise<boolean>} [play] In place of `send`.
 */

/** @param {...PlayGroup} groups */
export const offered = (...groups) => groups.flatMap((it) => store.state?.offered[it] ?? []);

/** @param {string} id */
export const cardOffer = (id) => offered("cards").find((it) => it.id === id);

/** @type {Record<string, IconName>} */
const ICONS = {
  cure: "cure",
  build: "station",
  pass: "minus",
  event: "event",
  "role-action": "seat",
  epidemic: "outbreak",
  "none-left": "cure",
};

/** @param {Offer} offer @returns {Command} */
const commandOf = ({ commands, options = [] }) => commands[0] ?? commandOf(options[0]);

/**
 * @param {Offer} offer
 * @param {Taking & {label?: string}} [how]
 */
export function offerRow(offer, how = {}) {
  const { seat, colour, card, city } = offer.about ?? {};
  const picture = ICONS[commandOf(offer).type];
  const mark =
    (seat !== undefined && store.full?.seatMark(seat)) ||
    ((card ?? city) && cardMark(card ?? city)) ||
    (colour && colourMark(colour)) ||
    (picture && icon(picture));
  return row(mark, how.label ?? offer.label, offer.detail ?? offer.value, () => take(offer, how));
}

/**
 * Asks for whatever is still open, and then plays. False if nothing was played.
 * @param {Offer} offer
 * @param {Taking} [how]
 * @returns {Promise<boolean>}
 */
export async function take(offer, { within = [], play = send } = {}) {
  const { id, label, options, params = [], warning } = offer;
  if (!mayPlay()) return false;
  const first = offer.first && cardOffer(offer.first);
  if (first) return take(first, { play: correct });
  const now = follow(offer, within);
  if (options) return chooseOption(offer, now, { within: [...within, id], play });
  if (params[0]?.kind === "order") return openOrder(params[0]).then(() => false);
  const lines = warning?.map((line) => h("p", null, line));
  if (lines && !(await confirm(label, lines, t("Yes"), { plays: true }))) return false;
  /** @param {Offer} done */
  const finish = async (done) => {
    if (!(await play(done.commands))) return false;
    closeSheets();
    const next = done.then && cardOffer(done.then);
    if (next) take(next);
    return true;
  };
  if (params[0]?.kind === "count") return askCounts(offer, now, finish);
  let filled = offer;
  for (const param of params) {
    const value = await pick(param, filled === offer ? now : null, commandOf(offer).type);
    if (value === null) return false;
    filled = given(filled, param, value);
  }
  return finish(filled);
}

/**
 * The offer with one param filled in.
 * @param {Offer} offer
 * @param {Param} param
 * @param {unknown} value
 * @returns {Offer}
 */
function given(offer, param, value) {
  const commands = offer.commands.map((command, at) =>
    at === (offer.fills ?? 0) ? { ...command, [param.field]: value } : command,
  );
  return { ...offer, commands, params: offer.params?.filter((it) => it !== param) };
}

/**
 * What is left of an offer once this is its city: nothing, if it cannot be.
 * @param {Offer} offer
 * @param {string} city
 * @returns {Offer[]}
 */
export function toCity(offer, city) {
  const options = offer.options?.flatMap((it) => toCity(it, city));
  if (options) return options.length > 0 ? [{ ...offer, options }] : [];
  const param = offer.params?.find((it) => it.field === "city" && it.choices.includes(city));
  return param ? [given(offer, param, city)] : [];
}

/**
 * Gives the same offer in the game as it is then shown, if that still has it.
 * @param {Offer} offer
 * @param {string[]} within
 * @returns {() => Offer | undefined}
 */
function follow(offer, within) {
  /** @param {Record<string, Offer[]>} [groups] */
  const find = (groups = {}) =>
    within
      .reduce(
        (among, id) => among.find((it) => it.id === id)?.options ?? [],
        Object.values(groups).flat(),
      )
      .find((it) => it.id === offer.id);
  const [revision, isPlay] = [store.state?.revision, find(store.state?.offered)];
  return () => {
    // Corrections arrive a moment after their state.
    const groups = (isPlay ? store.state : store.corrections)?.offered;
    return groups && store.state?.revision !== revision ? find(groups) : offer;
  };
}

/** For a sheet whose offer the game no longer has. @param {() => void} close */
function outrun(close) {
  close();
  toastMovedOn();
}

/**
 * @param {Offer} offer
 * @param {() => Offer | undefined} now
 * @param {Taking} how
 */
async function chooseOption({ label, asks, detail, options = [] }, now, how) {
  const [only, other] = options;
  if (!other && (only.options || only.params)) return take(only, how);
  await openSheet(asks ?? label, ({ element, close, watch }) => {
    element.addEventListener("refresh", () => now() ?? outrun(close));
    return following(watch, () => {
      const rows = now()?.options?.map((it) => offerRow(it, how));
      const note = rows ? asks && detail : t("That no longer applies.");
      return [note && h("p", null, note), h("div", null, rows)];
    });
  }).closed;
  return false;
}

/**
 * @param {Param} param
 * @param {(() => Offer | undefined) | null} now Only an offer's first question is asked afresh.
 * @param {string} type Of its command.
 */
async function pick(param, now, type) {
  const { state, box } = store;
  if (!state || !box) return null;
  if (param.kind === "cards") return spendCards(param);
  if (!now && param.choices.length === 1) return param.choices[0];
  return pickCard(param.asks, (latest = state) => {
    const moved = latest.revision !== state.revision;
    const asked = moved ? now?.()?.params?.find(({ field }) => field === param.field) : param;
    const { choices = [], others = [] } = asked ?? {};
    const key = (type === "draw" || type === "epidemic") && latest.narration.keys[type];
    return {
      box,
      likely: choices,
      allowed: [...choices, ...others],
      title: asked?.asks,
      gone: !asked || (moved && key && key.does !== "play"),
      hint: key || others.length > 0 ? beforeTheCard(latest) : "",
    };
  });
}

/**
 * A number that nobody has touched follows the game.
 * @param {Offer} offer
 * @param {() => Offer | undefined} now
 * @param {(offer: Offer) => Promise<boolean>} save
 */
async function askCounts(offer, now, save) {
  /** @type {Record<string, number>} */
  const entered = {};
  await openSheet(offer.label, ({ close, watch }) => {
    const fields = (offer.params ?? []).flatMap(({ field, asks, count: opened }, at) => {
      const [input, note] = [h("div"), h("p", { class: "note" })];
      const enter = (/** @type {number} */ number) => Object.assign(entered, { [field]: number });
      watch(() => {
        const { count = opened, choices = [] } = (now() ?? offer).params?.[at] ?? {};
        note.hidden = !(field in entered) || count === opened;
        note.textContent = t("The companion now has {count}.", { count });
        const [least, most] = [Math.min(...choices), Math.max(...choices)];
        if (!(field in entered))
          redraw(input, count, () => stepper(asks, count, most, enter, least));
      });
      return [input, note];
    });
    const submit = () => {
      const latest = now();
      if (!latest?.params) return outrun(close);
      const filled = latest.params.reduce((it, param) => {
        const [[first, last], number] = [param.choices, entered[param.field] ?? param.count];
        return given(it, param, first > last ? first - number : number);
      }, latest);
      return save(filled);
    };
    return form(t("Save"), submit, fields);
  }).closed;
  return false;
}

/** So many cards, from a hand that holds more than enough. @param {Param} param */
async function spendCards({ asks, choices, count: needed, least, among }) {
  const wanted = choices.slice(0, among);
  const cards = sorted(choices);
  const spent = new Set(choices.slice(0, needed));
  let agreed = false;
  await openSheet(asks, ({ close }) => {
    const note = h("p", { class: "note", role: "status" });
    const agree = () => {
      if (!upToDate()) return;
      agreed = true;
      close();
    };
    const done = h("button", { class: "button primary", onclick: agree }, t("Spend them"));
    const show = () => {
      const fits = wanted.filter((it) => spent.has(it)).length >= least;
      done.disabled = spent.size !== needed || !fits;
      if (!fits) {
        const cards = list(wanted.map(cityName));
        note.textContent = t("At least {least} must be of these: {cards}.", { least, cards });
        return;
      }
      note.textContent = done.disabled
        ? t("Choose {needed} cards. You have chosen {count}.", { needed, count: spent.size })
        : t("You keep {cards}.", {
            cards: list(cards.filter((it) => !spent.has(it)).map(cityName)),
          });
    };
    const buttons = cards.map((card) => {
      const props = { class: "city-button", "data-city": card, "aria-pressed": spent.has(card) };
      const button = h(
        "button",
        props,
        cardMark(card),
        h("span", { class: "city-label" }, cityName(card)),
      );
      button.addEventListener("click", () => {
        if (!spent.delete(card)) spent.add(card);
        button.setAttribute("aria-pressed", String(spent.has(card)));
        show();
      });
      return button;
    });
    show();
    return [h("div", { class: "city-grid" }, buttons), note, footer(done)];
  }).closed;
  return agreed ? choices.filter((it) => spent.has(it)) : null;
}

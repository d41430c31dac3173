// The stage's last row: plays whose chance is passing, and whatever a tap explains.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openSheet } from "../core/sheet.js";
import { store, tracksCubes } from "../core/store.js";
import { list, t } from "../core/words.js";
import { openCheck, openEditor, openKeepDeck, openTreated } from "../lazy/features.js";
import { mayCheck, treatable } from "../plays/checks.js";
import { offered, take } from "../plays/offers.js";
import { toDo } from "./instructions.js";

/** @import { IconName } from "../core/icons.js" */

/**
 * @param {string} key
 * @param {IconName} picture
 * @param {string} label
 * @param {() => unknown} onclick
 */
const pill = (key, picture, label, onclick) =>
  h(
    "button",
    { class: "stage-pill", "data-key": key, onclick },
    icon(picture),
    h("span", null, label),
  );

/**
 * @param {State} state
 * @param {Instruction[]} earlier
 * @param {import("./view.js").Guard} guarded
 */
export function extras(state, earlier, guarded) {
  const { in_force: inForce, in_force_explained: explained } = state.narration;
  const before = t("Shown before: {what}", { what: list(earlier.map(({ title }) => title)) });
  const explain = () => openSheet(t("In force"), () => explained.map((it) => h("p", null, it)));
  return [
    ...(store.joined ? replies(state, guarded) : []),
    showsRiskNow(state) && risk(state),
    earlier.length > 0 && pill("before", "check", before, () => openEarlier(earlier)),
    inForce.length > 0 && !state.outcome && pill("in-force", "event", inForce.join(" · "), explain),
  ];
}

/** @param {State} state @param {import("./view.js").Guard} guarded */
function replies({ outcome, campaign, campaign_id: id, narration: { showing } }, guarded) {
  if (outcome && id)
    return [pill("deck", "decks", t("The next game's deck"), () => openEditor(id))];
  if (outcome && campaign) return [pill("deck", "decks", t("Keep this game's deck"), openKeepDeck)];
  /** @param {Offer} offer @param {string} label */
  const reply = (offer, label) =>
    showing.lapsing.includes(offer.id) &&
    pill(
      offer.id,
      "event",
      label,
      guarded(() => take(offer)),
    );
  return [
    ...offered("role").map((it) => showing.waits && reply(it, it.label)),
    ...offered("events").map((it) => reply(it, t("First play {event}", { event: it.label }))),
  ];
}

/** @param {Instruction[]} earlier */
function openEarlier(earlier) {
  openSheet(t("Shown before"), () =>
    earlier.map((it) => h("div", { class: "stage-earlier" }, h("h3", null, it.title), toDo(it))),
  );
}

/** With everything tracked, the figure stays exact in mid-turn too. @param {State} state */
export function showsRiskNow(state) {
  const { settings, prompt, narration } = state;
  const planning = prompt.type === "turn" && narration.showing.waits && tracksCubes(state);
  const fits = store.full ? ["turn", "infect", "intensify"].includes(prompt.type) : planning;
  return fits && settings.assistance === "all";
}

/** @param {State} state */
function risk(state) {
  const check = mayCheck(state) && t("Check the board");
  if (store.risk?.shown.offers_check) return check && pill("risk", "chance", check, openCheck);
  const mayTreat = treatable(state).length > 0;
  const words = riskText(store.risk) || (mayTreat && check);
  const open = mayTreat ? openTreated : () => location.assign("#decks/risk");
  return words !== false && pill("risk", "chance", words, open);
}

/** @param {Odds | null} odds */
function riskText(odds) {
  if (!odds) return t("Working out this turn's risk…");
  const { outbreak, loss, loss_label: label, supposes, why_no_cards: whyNone } = odds.shown;
  if (!outbreak) return whyNone;
  if (odds.outbreak === 0 && odds.loss === 0) return t("No outbreak can come this turn");
  const losing = loss && loss !== "0%" && `${label} ${loss}`;
  return [`${t("Outbreak")} ${outbreak}`, losing, supposes].filter(Boolean).join(" · ");
}

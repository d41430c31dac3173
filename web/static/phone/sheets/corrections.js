// Setting anything that the companion tracks, because the players are always right.

import { openCity } from "../city/sheet.js";
import { h } from "../core/dom.js";
import { mayPlay, rewindForEpidemic } from "../core/play.js";
import { closeSheets, openSheet } from "../core/sheet.js";
import { store, tracksCubes, want } from "../core/store.js";
import { t } from "../core/words.js";
import { row } from "../forms/fields.js";
import { pickCard } from "../forms/picker.js";
import { openCheck, openEditor, openKeepDeck, openNewcomer } from "../lazy/features.js";
import { mayCheck } from "../plays/checks.js";
import { correct, following } from "../plays/following.js";
import { cardOffer, offerRow } from "../plays/offers.js";
import { openSuspects } from "../plays/outbreaks.js";

/** @import { Child } from "../core/dom.js" */
const RETRY_MS = 1000;

/**
 * @param {string} title
 * @param {(state: State, offered: Record<CorrectionGroup, Offer[]>) => Child} rows
 */
function open(title, rows) {
  if (!mayPlay()) return;
  openSheet(title, ({ watch, closed }) => {
    const ask = () => want("corrections");
    const retrying = setInterval(ask, RETRY_MS);
    closed.then(() => clearInterval(retrying));
    watch(ask);
    return following(
      watch,
      (state) => store.corrections && h("div", null, rows(state, store.corrections.offered)),
    );
  });
}

export const openCorrections = () => open(t("Corrections"), corrections);

export const openDeckChanges = () =>
  open(t("Change the decks"), ({ settings, campaign_id: campaign }, { decks }) => [
    settings.tracking !== "full" && row(null, t("A new city or special card"), null, openNewcomer),
    decks.concat(cardOffer("reshuffle") ?? []).map((it) => offerRow(it, { play: changeDecks })),
    campaign
      ? row(null, t("The next game's deck"), t("It has this game's changes"), () =>
          openEditor(campaign),
        )
      : row(null, t("Keep this game's deck"), null, openKeepDeck),
  ]);

/** A card that is turned gives an instruction, which must be in sight. @param {Command[]} commands */
async function changeDecks(commands) {
  const played = await correct(commands);
  if (played && ["draw-bottom", "look"].includes(commands[0].type)) location.assign("#now");
  return played;
}

/** @param {State} state @param {Record<CorrectionGroup, Offer[]>} offered */
function corrections(state, { counters, pieces, game }) {
  const { box, full } = store;
  if (!box) return null;
  /** @param {Offer} offer */
  const offerOf = (offer) =>
    full && offer.id === "only-cubes"
      ? row(null, offer.label, null, full.openDrop)
      : offerRow(offer, { play: correct });
  /** @param {() => unknown} other */
  const instead = (other) => () => {
    closeSheets();
    other();
  };
  const late = state.narration.keys.late_epidemic;
  return [
    late &&
      row(
        null,
        t("An epidemic we missed"),
        `${late.label}. ${late.detail}`,
        instead(rewindForEpidemic),
      ),
    state.narration.keys.outbreak.suspects.length > 0 &&
      row(null, t("An outbreak we missed"), null, instead(openSuspects)),
    mayCheck(state) &&
      row(null, t("Check the board"), t("Which cities hold 3 cubes?"), instead(openCheck)),
    tracksCubes(state) && row(null, t("Cubes in a city"), null, () => correctCity(state, box)),
    ...[...pieces, ...counters].map(offerOf),
    row(null, t("Change the decks"), t("Cards, the rate and epidemics"), openDeckChanges),
    ...game.map(offerOf),
  ];
}

/**
 * @param {State} state
 * @param {Box} box
 */
async function correctCity(state, box) {
  const infected = Object.keys(state.cubes);
  const city = await pickCard(t("Which city?"), {
    box,
    ...(infected.length > 0 && { likely: infected }),
  });
  if (city) openCity(city);
}

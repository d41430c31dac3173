// Openers for the sheets that load on demand.

import { loadCampaign, loadHabits, loadStart } from "../core/on_demand.js";
import { explain } from "../core/play.js";

export const openNewGame = () => loadStart().then((it) => it.openNewGame(), explain);
export const openUnderWay = () => loadStart().then((it) => it.openUnderWay(), explain);
export const openHabits = () => loadHabits().then((it) => it.openHabits(), explain);
export const openShelf = () => loadCampaign().then((it) => it.openShelf(), explain);
export const openSaveDeck = () => loadCampaign().then((it) => it.openSaveDeck(), explain);
export const openDeckChanges = () => loadCampaign().then((it) => it.openDeckChanges(), explain);
/** @param {import("../core/types.js").State} state */
export const openReshuffle = (state) =>
  loadCampaign().then((it) => it.openReshuffle(state), explain);

// The features that the first load leaves out, and the sheets that they open.

import { load } from "../core/on_demand.js";
import { explain } from "../core/play.js";

export const loadFull = () => load("phone/full/", import("../full/index.js"));
export const loadMend = () => load("phone/mend/", import("../mend/index.js"));
export const loadHistory = () => load("phone/history/", import("../history/view.js"));
export const loadRisk = () => load("phone/risk/", import("../risk/index.js"));
export const loadHabits = () => load("phone/habits/", import("../habits/index.js"));
const loadStart = () => load("phone/start/", import("../start/new_game.js"));
const loadCampaign = () => load("phone/campaign/", import("../campaign/shelf.js"));
const loadEditing = () => load("phone/campaign/", import("../campaign/editing.js"));
const loadRules = () => load("phone/reference/", import("../reference/rules.js"));

export const openNewGame = () => loadStart().then((it) => it.openNewGame(), explain);
export const openUnderWay = () => loadStart().then((it) => it.openNewGame(true), explain);
export const openSettings = () => loadHabits().then((it) => it.openSettings(), explain);
export const openRules = () => loadRules().then((it) => it.openRules(), explain);
export const openCheck = () => loadRisk().then((it) => it.openCheck(), explain);
export const openTreated = () => loadRisk().then((it) => it.openTreated(), explain);
export const openShelf = () => loadCampaign().then((it) => it.openShelf(), explain);
export const openKeepDeck = () => loadCampaign().then((it) => it.openKeepDeck(), explain);
export const openNewcomer = () => loadEditing().then((it) => it.openNewcomer(), explain);
/** @param {string | null} box */
export const openEditor = (box) => loadEditing().then((it) => it.openEditor(box), explain);

// The deck editor, which is fetched when it is first wanted.

import { load } from "../core/on_demand.js";
import { explain } from "../core/play.js";

const loadEditor = () => load("phone/editor/", import("../editor/index.js"));

export const openNewcomer = () => loadEditor().then((it) => it.openNewcomer(), explain);

/**
 * Resolves, once closed, to the box if it was saved.
 * @param {string | null} box
 * @param {File} [list] To read first.
 * @returns {Promise<BoxChoices | null | false>}
 */
export const openEditor = (box, list) =>
  loadEditor().then((it) => it.openEditor(box, list), explain);

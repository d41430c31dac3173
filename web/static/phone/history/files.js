// The buttons for games as files. What they do is fetched at the first tap.

import { h } from "../core/dom.js";
import { load } from "../core/on_demand.js";
import { explain } from "../core/play.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";

const loadMend = () => load("phone/mend/", import("../mend/index.js"));

/**
 * @param {string} label
 * @param {(files: Awaited<ReturnType<typeof loadMend>>) => unknown} act
 */
export function fileButton(label, act) {
  const onclick = () => loadMend().then(act, explain);
  return h("button", { class: "button", "data-key": label, onclick }, label);
}

/** @param {number | null} replaced The number of the last Replace. */
export function filesCard(replaced) {
  const game = store.state?.game;
  return h(
    "div",
    { class: "card stack" },
    h("h2", null, t("Files")),
    game && fileButton(t("Download the game in play"), (files) => files.downloadGame(game)),
    fileButton(t("Import a game"), (files) => files.openImport()),
    game && fileButton(t("Export the history as CSV"), (files) => files.downloadHistory()),
    fileButton(t("Back up everything"), (files) => files.openBackup()),
    fileButton(t("Restore a backup"), (files) => files.openRestore()),
    replaced && fileButton(t("Take back the last Replace"), (files) => files.openRestore(replaced)),
  );
}

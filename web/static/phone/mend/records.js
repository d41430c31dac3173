// Games as files: downloading one, importing one, and the history as a spreadsheet.

import { ApiError, get, LONG_PATIENCE_MS, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { confirm, openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { footer } from "../forms/fields.js";

// Safari reads the file only once its user has agreed to the download.
const KEEP_FILE_MS = 300_000;

/** @param {number} game */
export const downloadGame = (game) => download(`/api/games/${game}/record`);

export function downloadHistory() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return download(`/api/games.csv?zone=${encodeURIComponent(zone)}`);
}

/**
 * Not a plain link, which would save a refusal as the file.
 * @param {string} path
 */
export async function download(path, patience = LONG_PATIENCE_MS) {
  try {
    const { content, headers } = await get(path, patience);
    const name = /filename="?([^";]+)/.exec(headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    const href = URL.createObjectURL(content);
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
    return /** @type {Headers} */ (headers);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "no-code") return void explain(error);
    openSheet(t("Not downloaded"), ({ close }) => [
      h("p", null, error.message),
      error.code === "hands-are-private" &&
        h(
          "p",
          { class: "note" },
          t("The file would show every player's cards. The game stays saved on the companion."),
        ),
      footer(h("button", { class: "button", onclick: close }, t("OK"))),
    ]);
  }
}

export function openImport() {
  if (!mayPlay() || document.querySelector("dialog[open]")) return;
  openSheet(t("Import a game"), ({ close }) => {
    const result = h("div", { class: "stack", role: "status" });
    // With no `accept`, since phones grey out files whose type they do not know.
    const input = h("input", { type: "file", hidden: true, onchange: upload });
    const choose = h(
      "button",
      { class: "button primary", onclick: () => input.click() },
      t("Choose a file"),
    );

    async function upload() {
      const file = input.files?.[0];
      if (!file) return;
      choose.disabled = true;
      put(result, h("p", { class: "muted" }, t("Reading {file}…", { file: file.name })));
      try {
        if (!(await send(file))) return put(result);
        close();
        location.hash = "#now";
        toast(t("The game was imported, and is now in play."));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        put(result, faults(error));
        if (error.code === "no-code") explain(error);
      } finally {
        // So that the same file can be chosen again, once it is put right.
        input.value = "";
        choose.disabled = false;
      }
    }

    return [
      h(
        "p",
        null,
        t("Choose a game that was downloaded from a companion. It goes on from where it stopped."),
      ),
      store.state &&
        h(
          "p",
          { class: "note" },
          t(
            "It replaces the game on the panel and on every phone. That game stays in the history.",
          ),
        ),
      result,
      input,
      footer(choose),
    ];
  });
}

/** False if it is in the history already, and the player lets it be. @param {File} file */
async function send(file) {
  const path = `/api/records?name=${encodeURIComponent(file.name)}`;
  try {
    return await post(`${path}&once`, file, LONG_PATIENCE_MS);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "already-imported")) throw error;
    const agreed = await confirm(t("Import it again?"), error.message, t("Import again"));
    return agreed && post(path, file, LONG_PATIENCE_MS);
  }
}

/** @param {ApiError} error */
function faults({ status, code, message }) {
  if (code === "offline") {
    const text = t("The companion did not answer. Once it does, look for the game in the history.");
    return h("p", { class: "mend-flag" }, text);
  }
  const text = status === 413 ? t("That file is too large to be a game.") : message;
  return [
    h("h3", { class: "problem" }, t("Nothing was imported")),
    h(
      "ul",
      { class: "mend-changes" },
      text.split("\n").map((line) => h("li", null, line)),
    ),
  ];
}

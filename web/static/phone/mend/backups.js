// Every game, box and campaign as one file, out and in.

import { ApiError, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { confirm, openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { t, tn } from "../core/words.js";
import { footer } from "../forms/fields.js";
import { download } from "./records.js";

const PATIENCE_MS = 600_000;
const LARGEST_MB = 64;

export function openBackup() {
  if (!mayPlay() || document.querySelector("dialog[open]")) return;
  openSheet(t("Back up everything"), ({ close }) => {
    const go = h("button", { class: "button primary", onclick: start }, t("Download"));
    async function start() {
      go.disabled = true;
      const count = Number((await download("/api/backup", PATIENCE_MS))?.get("X-Games-Left-Out"));
      close();
      if (count > 0)
        toast(
          tn(
            "{n} game with private hands was left out.",
            "{n} games with private hands were left out.",
            count,
          ),
        );
    }
    return [
      h("p", null, t("One file holds your games, boxes and campaigns, for any companion.")),
      h(
        "p",
        { class: "note" },
        t(
          "It gives no card away. A game under way travels without its deal, so elsewhere its unseen cards are shuffled anew. One with private hands is left out until it ends.",
        ),
      ),
      footer(go),
    ];
  });
}

export function openRestore() {
  if (!mayPlay() || document.querySelector("dialog[open]")) return;
  openSheet(t("Restore a backup"), ({ close }) => {
    const [said, buttons] = [h("div", { class: "stack", role: "status" }), footer()];
    // With no `accept`, since phones grey out files whose type they do not know.
    const input = h("input", { type: "file", hidden: true, onchange: chosen });
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick, kind = "primary") =>
      h("button", { class: `button ${kind}`, onclick }, label);

    /** @param {string} [problem] */
    function ask(problem) {
      put(
        said,
        problem
          ? [h("h3", { class: "problem" }, t("Nothing was changed")), h("p", null, problem)]
          : h("p", null, t("Choose a backup from this companion or another.")),
      );
      put(
        buttons,
        button(t("Choose a file"), () => input.click()),
      );
    }

    /** @returns {unknown} */
    function chosen() {
      const file = input.files?.[0];
      // So that the same file can be chosen again.
      input.value = "";
      if (!file) return;
      if (file.size > LARGEST_MB * 2 ** 20) {
        const values = { file: file.name, size: LARGEST_MB };
        return ask(t("{file} is over {size} MB. Restore it from a terminal.", values));
      }
      if (!store.state) return send(file, false);
      put(
        said,
        h("h3", { class: "file-name" }, file.name),
        h("p", null, t("Adding it keeps all that is here, and the game in play goes on.")),
      );
      put(
        buttons,
        button(t("Replace everything"), () => replace(file), "danger"),
        button(t("Add it"), () => send(file, false)),
      );
    }

    /** @param {File} file */
    async function replace(file) {
      const effect = t(
        "The backup takes the place of every game, box and campaign here, and of the game in play. The companion keeps a copy of them.",
      );
      const title = t("Replace everything?");
      if (await confirm(title, effect, t("Replace"), { danger: true })) await send(file, true);
    }

    /** @param {File} file @param {boolean} replacing */
    async function send(file, replacing) {
      put(said, h("p", { class: "muted" }, t("Reading {file}…", { file: file.name })));
      put(buttons);
      const path = `/api/restore?name=${encodeURIComponent(file.name)}${replacing ? "&replace" : ""}`;
      try {
        /** @type {{lines: string[]}} */
        const { lines } = await post(path, file, PATIENCE_MS);
        put(
          said,
          lines.map((line) => h("p", null, line)),
        );
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.code === "no-code") explain(error);
        if (error.code !== "offline") return ask(error.message);
        put(
          said,
          h("p", null, t("The companion did not answer. Once it does, look in the history.")),
        );
      }
      put(buttons, button(t("OK"), close));
    }

    ask();
    return [said, input, buttons];
  });
}

// Every game, box and campaign as one file, out and in.

import { ApiError, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { confirm, openSheet, toast } from "../core/sheet.js";
import { unsettle } from "../core/taps.js";
import { dateOf, t, tn } from "../core/words.js";
import { footer } from "../forms/fields.js";
import { download } from "./records.js";

/** @import { Child } from "../core/dom.js" */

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

/** @param {number} [replaced] The number of a Replace to take back, in the place of a file. */
export function openRestore(replaced) {
  if (!mayPlay() || document.querySelector("dialog[open]")) return;
  openSheet(replaced ? t("Take back the last Replace") : t("Restore a backup"), ({ close }) => {
    const [said, buttons] = [h("div", { class: "stack", role: "status" }), footer()];
    // With no `accept`, since phones grey out files whose type they do not know.
    const input = h("input", { type: "file", hidden: true, onchange: chosen });
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick, kind = "primary") =>
      h("button", { class: `button ${kind}`, onclick }, label);

    /** @param {Child} text @param {Child} keys */
    function show(text, keys) {
      put(said, text);
      put(buttons, keys);
      // A second tap must not land on the button that has just appeared.
      unsettle();
    }

    /** @param {string} [problem] */
    function ask(problem) {
      show(
        problem
          ? [h("h3", { class: "problem" }, t("Nothing was changed")), h("p", null, problem)]
          : h("p", null, t("Choose a backup from this companion or another.")),
        replaced ? button(t("OK"), close) : button(t("Choose a file"), () => input.click()),
      );
    }

    /** @returns {unknown} */
    function chosen() {
      const file = input.files?.[0];
      // So that the same file can be chosen again.
      input.value = "";
      if (!file) return;
      if (file.size <= LARGEST_MB * 2 ** 20) return preview(file);
      const values = { file: file.name, size: LARGEST_MB };
      return ask(t("{file} is over the limit of {size} MB.", values));
    }

    /** @param {File} [file] */
    async function preview(file) {
      /** @type {RestorePreview | undefined} */
      const found = await send("/api/restore/preview?", file);
      if (!found) return;
      const { holds, last_played, add, replace } = found;
      const last = last_played ? [t("Last played: {date}", { date: dateOf(last_played) })] : [];
      const contents = part(file?.name ?? t("What was here before"), [...holds, ...last]);
      if (replaced && replace) {
        const takeBack = button(t("Take it back"), () => restore("replace&"), "danger");
        return show([contents, part(t("If you take it back"), replace)], takeBack);
      }
      show(
        [
          contents,
          part(t("If you add it"), add),
          replace && part(t("If you replace everything"), replace),
        ],
        [
          replace && button(t("Replace everything"), () => askToReplace(replace, file), "danger"),
          button(t("Add it"), () => restore("", file)),
        ],
      );
    }

    /** @param {string[]} lines @param {File} [file] */
    async function askToReplace(lines, file) {
      const effect = [...lines, t("You can take this back in History.")].join(" ");
      if (await confirm(t("Replace everything?"), effect, t("Replace"), { danger: true }))
        await restore("replace&", file);
    }

    /** @param {string} how @param {File} [file] */
    async function restore(how, file) {
      /** @type {{lines: string[]} | undefined} */
      const done = await send(`/api/restore?${how}`, file);
      if (done)
        show(
          done.lines.map((line) => h("p", null, line)),
          button(t("OK"), close),
        );
    }

    /** Gives the reply, or says why there is none. @param {string} path @param {File} [file] */
    async function send(path, file) {
      const name = file?.name ?? t("What was here before");
      show(h("p", { class: "muted" }, t("Reading {file}…", { file: name })), null);
      const which = `name=${encodeURIComponent(name)}${file ? "" : `&replaced=${replaced}`}`;
      try {
        return await post(path + which, file ?? {}, PATIENCE_MS);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.code === "no-code") explain(error);
        if (error.code !== "offline") return ask(error.message);
        const silent = t("The companion did not answer. Once it does, look in the history.");
        show(h("p", null, silent), button(t("OK"), close));
      }
    }

    if (replaced) void preview();
    else ask();
    return [said, input, buttons];
  });
}

/** @param {string} heading @param {string[]} lines */
const part = (heading, lines) =>
  h(
    "div",
    null,
    h("h3", { class: "file-name" }, heading),
    h(
      "ul",
      { class: "restore-lines" },
      lines.map((line) => h("li", null, line)),
    ),
  );

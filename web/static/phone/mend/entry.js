// What can be done with an entry of the log that was tapped.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/words.js";
import { openGoingBack } from "../entries/going_back.js";
import { row } from "../forms/fields.js";
import { openPreview } from "./preview.js";
import { choices } from "./ways.js";

/** @import { Log } from "../entries/plays.js" */

/**
 * @param {Log} log
 * @param {LogPlay} play
 */
export function openEntry(log, play) {
  // A second tap while this module was on its way.
  if (document.querySelector("dialog[open]")) return;
  openSheet(t("Mend this entry"), ({ close }) => {
    function goBack() {
      close();
      openGoingBack(play.revision);
    }
    return [
      ...choices(log, play, [], (edit) => {
        close();
        openPreview(log, edit);
      }),
      h(
        "div",
        { class: "mend-apart" },
        row(icon("undo"), t("Go back to before it"), t("Undoes every later play too"), goBack),
      ),
    ];
  });
}

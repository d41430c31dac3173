// Keeps every instruction in sight: smaller type first, then less map, and at last several pages.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { unsettle } from "../core/taps.js";
import { t } from "../core/words.js";

// From the roomiest to the tightest. See `[data-fit]` in the styles.
const FITS = ["large", "medium", "small", "smallest", "no-map", "bare"];

export class Pages {
  /**
   * @param {HTMLElement} stage
   * @param {HTMLElement} text Its `.stage-part`s hold `[data-line]`s, and a page ends between those.
   * @param {() => void} changed
   */
  constructor(stage, text, changed) {
    this.stage = stage;
    this.text = text;
    this.changed = changed;
    /** The first line of each page so far, and the line after this page's last. */
    this.starts = [0];
    this.end = 0;
    this.hasMore = false;
    /** @type {Set<string>} */
    this.unread = new Set();
    const onclick = () => (this.hasMore ? this.next() : this.turnTo([0]));
    this.button = h("button", { class: "stage-pager", hidden: true, onclick });
  }

  get hasEarlier() {
    return this.starts.length > 1;
  }

  /** Whether the table moved on before this instruction had been shown whole. @param {string} name */
  skipped(name) {
    return this.unread.has(name);
  }

  /** For new text. */
  begin() {
    this.starts = [0];
  }

  next() {
    this.turnTo([...this.starts, this.end]);
  }

  back() {
    this.turnTo(this.starts.slice(0, -1));
  }

  /** @param {number[]} starts */
  turnTo(starts) {
    this.starts = starts;
    unsettle();
    this.fit();
  }

  fit() {
    const { stage, text, button } = this;
    if (!stage.clientHeight) return;
    const lines = /** @type {HTMLElement[]} */ ([...text.querySelectorAll("[data-line]")]);
    const overflows = () =>
      text.scrollHeight > text.clientHeight + 1 || text.scrollWidth > text.clientWidth + 1;
    button.hidden = true;
    this.show(lines, 0, lines.length);
    const isWhole = FITS.some((fit) => {
      stage.dataset.fit = fit;
      return !overflows();
    });
    if (isWhole) this.starts = [0];
    button.hidden = isWhole;
    const start = this.starts.at(-1) ?? 0;
    this.show(lines, start, lines.length);
    while (!isWhole && overflows() && this.end > start + 1) {
      // An instruction is split only if it has the page to itself.
      const part = lines[this.end - 1].closest(".stage-part");
      const first = lines.findIndex((it) => part?.contains(it));
      this.show(lines, start, first > start ? first : this.end - 1);
    }
    this.hasMore = this.end < lines.length;
    for (const [at, line] of lines.entries()) {
      const name = line.closest(".stage-part")?.getAttribute("data-name") ?? "";
      if (at < this.end) this.unread.delete(name);
      else this.unread.add(name);
    }
    button.ariaLabel = this.hasMore ? t("Next page") : t("First page");
    button.replaceChildren(icon(this.hasMore ? "down" : "up"));
    this.changed();
  }

  /** @param {HTMLElement[]} lines @param {number} start @param {number} end */
  show(lines, start, end) {
    this.end = end;
    for (const [at, line] of lines.entries()) line.hidden = at < start || at >= end;
    for (const part of this.text.querySelectorAll(".stage-part"))
      part.toggleAttribute("hidden", !part.querySelector("[data-line]:not([hidden])"));
  }
}

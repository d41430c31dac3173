// The boxes that a new game can use: uploading, saving, downloading and deleting them.

import { ApiError, del, get, inLanguage, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { explain, mayPlay } from "../core/play.js";
import { confirm, openSheet, toast } from "../core/sheet.js";
import { remember, store } from "../core/store.js";
import { list, t } from "../core/words.js";
import { footer, form, row } from "../forms/fields.js";

const LONGEST_NAME = 60;

/** Resolves, once closed, to the id of the last box that was added, if any was. */
export async function openShelf() {
  /** @type {string | null} */
  let added = null;
  const rows = h("div", { class: "stack" });
  const report = h("div", { class: "box-report stack", role: "alert" });
  // No `accept`: iOS greys out a kind of file that it does not know.
  const input = h("input", { type: "file", hidden: true, onchange: upload });

  async function show() {
    /** @type {{boxes: ShelfEntry[]} | false} */
    const shelf = await get("/api/boxes").catch(explain);
    if (!shelf) return false;
    /** @param {string} title @param {boolean} shipped */
    const section = (title, shipped) => {
      const some = shelf.boxes.filter((box) => box.shipped === shipped);
      const lines = some.map((box) =>
        row(null, nameOf(box), summary(box), () => openBox(box).then(show)),
      );
      return some.length > 0 && h("div", null, h("h3", { class: "eyebrow" }, title), lines);
    };
    put(rows, section(t("Yours"), false), section(t("Included"), true));
    return true;
  }

  /** @param {BoxChoices | null} box */
  function stored(box) {
    if (!box) return;
    added = box.id;
    show();
  }

  async function upload() {
    const file = input.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if (!file) return;
    const path = `/api/boxes?name=${encodeURIComponent(file.name)}`;
    stored(await shelve((force) => post(force ? `${path}&force` : path, file), report));
  }

  if (!(await show())) return null;
  const choose = () => mayPlay() && input.click();
  await openSheet(t("Boxes"), () => [
    h("p", { class: "note" }, t("A box is a file that lists a game's cities, cards and tracks.")),
    report,
    store.state &&
      h(
        "button",
        { class: "button", onclick: () => openSaveDeck().then(stored) },
        t("Save this game's deck as a box"),
      ),
    rows,
    input,
    footer(
      h("button", { class: "button primary", onclick: choose }, icon("plus"), t("Upload a box")),
    ),
  ]).closed;
  return /** @type {string | null} */ (added);
}

/** Resolves, once closed, to the box if it was saved. */
export async function openSaveDeck() {
  const { state, box } = store;
  if (!state || !box || !mayPlay()) return null;
  /** @type {BoxChoices | null} */
  let saved = null;
  const name = h("input", {
    type: "text",
    value: box.shipped ? t("Our campaign") : box.name,
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
  });
  const report = h("div", { class: "box-report stack", role: "alert" });
  await openSheet(t("Save this game's deck as a box"), ({ close }) => {
    const request = (force = false) =>
      post("/api/box/save", { name: name.value, force, game: state.game });
    const save = async () => {
      saved = await shelve(request, report);
      if (!saved) return;
      remember("next-box", { after: state.game, id: saved.id });
      close();
    };
    return form(
      t("Save"),
      save,
      h(
        "p",
        { class: "note" },
        t(
          "For your next game: with the cards that you added, and without those that you destroyed.",
        ),
      ),
      h("label", { class: "labelled" }, t("Name of the box"), name),
      report,
    );
  }).closed;
  return /** @type {BoxChoices | null} */ (saved);
}

/**
 * Puts a box on the shelf, asking before it replaces one. Faults go into `report`.
 * @param {(force: boolean) => Promise<BoxChoices>} request
 * @param {HTMLElement} report
 * @returns {Promise<BoxChoices | null>}
 */
async function shelve(request, report, force = false) {
  put(report);
  try {
    const box = await request(force);
    toast(t("Saved {name}. Choose it in a new game.", { name: box.name }));
    return box;
  } catch (error) {
    if (!(error instanceof ApiError) || error.code === "no-code") return explain(error) || null;
    if (error.forceable && !force) {
      const agreed = await confirm(t("Replace the box?"), error.message, t("Replace"));
      return agreed ? shelve(request, report, true) : null;
    }
    put(
      report,
      h("p", { class: "problem" }, t("The box was not saved.")),
      faultList(error.message),
    );
    report.scrollIntoView({ block: "nearest" });
    return null;
  }
}

/** @param {string} faults A line each. */
function faultList(faults) {
  const lines = faults.split("\n").map((line) => h("li", null, line));
  return h("ul", { class: "box-faults" }, lines);
}

/** @param {ShelfEntry} box */
const nameOf = (box) => ("name" in box ? box.name : box.id);

/** @param {ShelfEntry} box */
function summary(box) {
  if ("faults" in box) return t("Cannot be read");
  const counts = { players: span(box.players), epidemics: span(box.epidemics) };
  return box.levels.includes("cubes")
    ? t("Players: {players}. Epidemics: {epidemics}.", counts)
    : t("Players: {players}. Epidemics: {epidemics}. Decks only.", counts);
}

/** @param {number[]} counts */
function span(counts) {
  const [low, high] = [Math.min(...counts), Math.max(...counts)];
  return high > low && high - low === counts.length - 1
    ? `${low}–${high}`
    : list(counts.map(String));
}

/** @param {ShelfEntry} box */
function openBox(box) {
  const path = `/api/boxes/${encodeURIComponent(box.id)}`;
  return openSheet(nameOf(box), ({ close }) => {
    const discard = async () => {
      const title = t("Delete {name}?", { name: nameOf(box) });
      const effect = t("Games that use it keep their own copy.");
      if (!mayPlay() || !(await confirm(title, effect, t("Delete"), { danger: true }))) return;
      if (await del(path).catch(explain)) close();
    };
    const download = { class: "button", href: inLanguage(`${path}/file`), download: true };
    return [
      "faults" in box ? faultList(box.faults) : h("p", null, summary(box)),
      h(
        "div",
        { class: "button-row" },
        !("faults" in box) && h("a", download, t("Download")),
        !box.shipped && h("button", { class: "button danger", onclick: discard }, t("Delete")),
      ),
    ];
  }).closed;
}

// The campaigns and boxes that a new game can use: making, uploading and deleting them.

import { del, get, inLanguage, LONG_PATIENCE_MS, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { explain, mayPlay } from "../core/play.js";
import { confirm, openSheet, toast } from "../core/sheet.js";
import { store } from "../core/store.js";
import { list, t } from "../core/words.js";
import { footer, form, row, textField, tick } from "../forms/fields.js";
import { attempt, faultList, NAME, reportArea } from "../forms/saving.js";
import { openEditor } from "./editing.js";

/** Resolves, once closed, to the id of the last box that was saved, if any was. */
export async function openShelf() {
  /** @type {string | null} */
  let added = null;
  const rows = h("div", { class: "stack" });
  const report = reportArea();
  // No `accept`: iOS greys out a kind of file that it does not know.
  const input = h("input", { type: "file", hidden: true, onchange: upload });

  async function show() {
    /** @type {{boxes: ShelfEntry[], next: string | null} | false} */
    const shelf = await get("/api/boxes", LONG_PATIENCE_MS).catch(explain);
    if (!shelf) return false;
    /** @param {string} title @param {(box: ShelfEntry) => boolean} belongs */
    const section = (title, belongs) => {
      const lines = shelf.boxes
        .filter((box) => belongs(box) && (box.listed || box.id === shelf.next))
        .map((box) => row(null, nameOf(box), summary(box), () => openBox(box).then(stored)));
      return lines.length > 0 && h("div", null, h("h3", { class: "eyebrow" }, title), lines);
    };
    put(
      rows,
      section(t("Campaigns"), (box) => box.campaign === "kept"),
      section(t("Yours"), (box) => !box.shipped && box.campaign !== "kept"),
      section(t("Included"), (box) => box.shipped),
      store.state && !store.state.campaign_id && keepButton,
    );
    return true;
  }

  /** @param {BoxChoices | null | false} box */
  function stored(box) {
    if (box) {
      added = box.id;
      put(report);
    }
    show();
  }

  /** @returns {Promise<void>} */
  async function upload() {
    const file = input.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if (!file) return;
    put(report);
    // A list is shown as it was understood before anything is saved.
    if (await isAList(file)) return stored(await openEditor(null, file));
    const path = `/api/boxes?name=${encodeURIComponent(file.name)}`;
    /** @type {BoxChoices | null} */
    const box = await attempt(
      (force) => post(force ? `${path}&force` : path, file, LONG_PATIENCE_MS),
      report,
    );
    if (box) toast(t("Saved {name}. Choose it in a new game.", { name: box.name }));
    stored(box);
  }

  const keepButton = h(
    "button",
    { class: "button", onclick: () => openKeepDeck().then(stored) },
    t("Keep this game's deck"),
  );
  if (!(await show())) return null;
  const choose = () => mayPlay() && input.click();
  const make = () => openEditor(null).then(stored);
  await openSheet(t("Boxes and campaigns"), () => [
    h(
      "p",
      { class: "note" },
      t(
        "A box holds a game's cities, cards and tracks. A campaign's deck carries from game to game.",
      ),
    ),
    report,
    rows,
    input,
    footer(
      h("button", { class: "button", onclick: choose }, t("Upload a file")),
      h("button", { class: "button primary", onclick: make }, icon("plus"), t("New deck")),
    ),
  ]).closed;
  return /** @type {string | null} */ (added);
}

/** @param {File} file */
const isAList = (file) =>
  post(`/api/decks/read?name=${encodeURIComponent(file.name)}`, file, LONG_PATIENCE_MS).then(
    () => true,
    () => false,
  );

/** Resolves, once closed, to the box if it was saved. */
export async function openKeepDeck() {
  const { state, box } = store;
  if (!state || !box || !mayPlay()) return null;
  /** @type {BoxChoices | null} */
  let saved = null;
  const wanted = { name: box.shipped ? t("Our campaign") : box.name, campaign: true };
  const report = reportArea();
  await openSheet(t("Keep this game's deck"), ({ close }) => {
    const save = async () => {
      saved = await attempt(
        (force) => post("/api/box/save", { ...wanted, force, game: state.game }),
        report,
      );
      if (!saved) return;
      toast(
        wanted.campaign
          ? t("The next game goes on with {name}.", { name: saved.name })
          : t("Saved {name}. Choose it in a new game.", { name: saved.name }),
      );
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
      textField(t("Name of the box"), wanted.name, (name) => Object.assign(wanted, { name }), NAME),
      tick(t("A campaign: every game's changes carry to the next"), true, (campaign) =>
        Object.assign(wanted, { campaign }),
      ),
      report,
    );
  }).closed;
  return /** @type {BoxChoices | null} */ (saved);
}

/** @param {ShelfEntry} box */
const nameOf = (box) => ("name" in box ? box.name : box.id);

/** @param {ShelfEntry} box */
function summary(box) {
  if ("faults" in box) return t("Cannot be read");
  if (box.warnings) return t("It plays, but its file has a slip");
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

/** Resolves, once closed, to the box if the editor saved one. @param {ShelfEntry} box */
async function openBox(box) {
  const path = `/api/boxes/${encodeURIComponent(box.id)}`;
  /** @type {BoxChoices | null | false} */
  let saved = null;
  await openSheet(nameOf(box), ({ close }) => {
    const discard = async () => {
      const title = t("Delete {name}?", { name: nameOf(box) });
      const effect =
        box.campaign === "kept"
          ? t("Its deck and its notes go for good. Its games stay in History.")
          : t("Games that use it keep their own copy.");
      if (!mayPlay() || !(await confirm(title, effect, t("Delete"), { danger: true }))) return;
      if (await del(path).catch(explain)) close();
    };
    const edit = async () => {
      saved = await openEditor(box.id);
      if (saved) close();
    };
    const download = { class: "button", href: inLanguage(`${path}/file`), download: true };
    const editLabel = box.shipped ? t("Start a deck from this") : t("Edit the deck");
    return [
      "faults" in box ? faultList(box.faults) : h("p", null, summary(box)),
      box.unconfirmed !== "" && h("p", { class: "note" }, box.unconfirmed),
      box.warnings !== "" && faultList(box.warnings),
      !("faults" in box) && h("button", { class: "button primary", onclick: edit }, editLabel),
      h(
        "div",
        { class: "button-row" },
        !("faults" in box) && h("a", download, t("Download")),
        !box.shipped && h("button", { class: "button danger", onclick: discard }, t("Delete")),
      ),
    ];
  }).closed;
  return /** @type {BoxChoices | null | false} */ (saved);
}

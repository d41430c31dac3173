// The settings. A choice holds at once, and for later games.

import { get, post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { recall, remember, store } from "../core/store.js";
import { language, languages, switchLanguage, t } from "../core/words.js";
import { choice } from "../forms/fields.js";
import { oddsField } from "../table/assistance.js";
import { attend, isCaller, volunteer } from "./caller.js";

export async function openSettings() {
  /** @type {Habits & {why_mute: string | null} | false} */
  const found = await get("/api/habits").catch(explain);
  if (!found || document.querySelector(".settings")) return;
  let kept = found;
  let refusals = 0;
  openSheet(t("Settings"), (sheet) => {
    const fields = h("div", { class: "sheet-form" });
    /** @param {Partial<Habits>} changes */
    const choose = async (changes) => {
      const reply = mayPlay() && (await post("/api/habits", changes).catch(explain));
      if (reply) kept = reply;
      else refusals += 1;
      draw();
    };
    const draw = () => {
      const habits = { ...kept, ...store.state?.habits };
      redraw(fields, [habits, refusals], () => [
        ...habitFields(habits, choose),
        voiceField(habits, choose),
      ]);
    };
    sheet.watch(draw);
    const all = [fields, oddsField(sheet), languageField(), awakeField()];
    return h("div", { class: "sheet-form settings" }, all);
  });
}

/**
 * @param {Habits} habits
 * @param {(changes: Partial<Habits>) => unknown} choose
 */
const habitFields = ({ pace, hints }, choose) => [
  choice(
    t("Pace"),
    [
      ["card", t("By card")],
      ["step", t("By step")],
    ],
    pace,
    (/** @type {Habits["pace"]} */ pace) => choose({ pace }),
    (pace) =>
      pace === "card"
        ? t("A tap turns one card. You tap Outbreak when its city is full.")
        : t("A tap turns all of a turn's cards, where the companion deals them."),
  ),
  choice(
    t("Hints"),
    [
      [true, t("on")],
      [false, t("off")],
    ],
    hints,
    (hints) => choose({ hints }),
    (on) => (on ? t("Each rule, when it first matters.") : t("Just the city, colour and cubes.")),
  ),
];

/**
 * @param {Habits & {why_mute: string | null}} habits
 * @param {(changes: Partial<Habits>) => unknown} choose
 */
function voiceField(habits, choose) {
  const elsewhere = habits.voice === "caller" && !isCaller(habits);
  /** @type {Record<string, string>} */
  const notes = {
    off: t("Nothing is spoken."),
    companion: habits.why_mute
      ? t("The companion cannot speak: {why}.", { why: habits.why_mute })
      : t("The companion speaks through its own sound card."),
    caller: t("This device speaks, and stays awake. Keep this page in front."),
    elsewhere: t("Another device is the caller."),
  };
  return choice(
    t("Voice"),
    [
      ["off", t("off")],
      ["companion", t("The companion")],
      ["caller", t("This device")],
    ],
    elsewhere ? "elsewhere" : habits.voice,
    (voice) =>
      choose(
        voice === "caller"
          ? { voice, caller: volunteer() }
          : { voice: voice === "off" ? "off" : "companion" },
      ),
    (voice) => notes[voice],
  );
}

const languageField = () =>
  choice(
    t("Language"),
    Object.entries(languages).map(([code, name]) => [code, h("bdi", { lang: code }, name)]),
    language,
    switchLanguage,
  );

function awakeField() {
  return choice(
    t("This screen"),
    [
      [false, t("May sleep")],
      [true, t("Stays awake")],
    ],
    recall("awake") === true,
    (awake) => {
      remember("awake", awake);
      attend();
    },
  );
}

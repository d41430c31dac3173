// The table's habits. A choice holds at once, for every screen and for later games.

import { get, post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { openSheet } from "../core/sheet.js";
import { recall, remember, store } from "../core/store.js";
import { t } from "../core/words.js";
import { choice } from "../forms/fields.js";
import { attend, isCaller, volunteer } from "./caller.js";
import { habitFields } from "./fields.js";

export async function openHabits() {
  /** @type {Habits & {why_mute: string | null} | false} */
  const found = await get("/api/habits").catch(explain);
  if (!found) return;
  let kept = found;
  let refusals = 0;
  openSheet(t("Voice and habits"), ({ watch }) => {
    const fields = h("div", { class: "sheet-form" });
    /** @param {Partial<Habits>} changes */
    const choose = async (changes) => {
      const reply = mayPlay() && (await post("/api/habits", changes).catch(explain));
      if (reply) kept = reply;
      else refusals += 1;
      draw();
    };
    const draw = () => {
      const { state } = store;
      // A program or an undo may have given this game another choice.
      const own = state && !state.outcome && { questions: state.settings.questions };
      const habits = { ...kept, ...state?.habits, ...own };
      redraw(fields, [habits, refusals], () => [
        voiceField(habits, choose),
        ...habitFields(habits, choose),
        awakeField(),
      ]);
    };
    watch(draw);
    return fields;
  });
}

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
    t("Who calls the cards"),
    [
      ["off", t("Nobody")],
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

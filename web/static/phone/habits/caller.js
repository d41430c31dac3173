// The one device that speaks for the table: each fresh instruction, once.

import { h } from "../core/dom.js";
import { toast } from "../core/sheet.js";
import { recall, remember, store, subscribe } from "../core/store.js";
import { t } from "../core/words.js";
import { stayAwake } from "./awake.js";
import { play, unlockSound } from "./sounds.js";
import { hush, say } from "./speech.js";

// Safari drops words that follow a cancel at once.
const AFTER_A_CUT_MS = 60;

// Kept in memory too, for a browser that stores nothing.
let ownId = String(recall("caller") ?? "");
let calling = false;
let heard = { revision: store.state?.revision, online: store.online };
let silence = () => {};
let unlocked = false;
const reminder = h(
  "div",
  { class: "banner caller-locked" },
  h("p", null, t("This device is the caller. Tap anywhere to let it speak.")),
);

/** @param {Habits} habits */
export const isCaller = ({ voice, caller }) => voice === "caller" && caller === ownId;

/** Call within a tap, which is when a browser lets a page begin to speak. Returns a new id. */
export function volunteer() {
  ownId = crypto.getRandomValues(new Uint32Array(3)).join("-");
  remember("caller", ownId);
  unlock(t("I will call the cards."));
  return ownId;
}

/** @param {string} words */
function unlock(words) {
  unlocked = true;
  reminder.remove();
  unlockSound();
  say(words);
}

/** Brings the voice and the screen's sleep into line with the game. */
export function attend() {
  const { state, online } = store;
  const [was, before] = [calling, heard];
  calling = Boolean(state && isCaller(state.habits));
  heard = { revision: state?.revision, online };
  stayAwake(calling || recall("awake") === true);
  if (calling && !unlocked) document.querySelector(".banners")?.after(reminder);
  else reminder.remove();
  if (was && !calling) {
    cutOff();
    if (state?.habits.voice === "caller") toast(t("Another device is the caller."));
  }
  if (!calling || !state || state.revision === before.revision) return;
  cutOff();
  // What happened while the page was away may have been done long ago.
  if (!before.online || state.change.kind === "resume") return;
  const { cue, speech } = state.narration;
  const sound = cue && play(cue);
  const timer = setTimeout(() => speech && say(speech), sound ? sound.ms : AFTER_A_CUT_MS);
  silence = () => {
    clearTimeout(timer);
    if (sound) sound.stop();
  };
}

function cutOff() {
  silence();
  hush();
}

subscribe(attend);
addEventListener("click", () => calling && !unlocked && unlock(""));

// The browser's speech, in the page's language. Whatever is wrong with it is said once.

import { toast } from "../core/sheet.js";
import { language, t } from "../core/words.js";

/** @type {Record<string, string>} */
const REGIONS = { zh: "zh-CN" };
/** @type {Record<string, string>} */
const USUAL = { en: "en-US", it: "it-IT", zh: "zh-CN" };
// Apple's bells, bubbles and robots.
const NOVELTY = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./i;
// Being cut off is no fault, and a tap cures "not-allowed".
const HARMLESS = ["interrupted", "canceled", "not-allowed"];

let hasComplained = false;
// Some browsers load their voices only once asked.
globalThis.speechSynthesis?.getVoices();

/** @param {string} words */
export function say(words) {
  if (!globalThis.speechSynthesis) return complain();
  const utterance = new SpeechSynthesisUtterance(words);
  const tag = REGIONS[language] ?? language;
  const voices = speechSynthesis.getVoices();
  const voice = bestOf(voices, tag);
  // An empty list may only be late, but a full one without the language would give gibberish.
  if (voices.length > 0 && !voice) return complain();
  utterance.lang = voice?.lang ?? tag;
  if (voice) utterance.voice = voice;
  utterance.addEventListener("error", ({ error }) => HARMLESS.includes(error) || complain());
  speechSynthesis.speak(utterance);
}

export const hush = () => globalThis.speechSynthesis?.cancel();

/**
 * One on the device comes first, since the table may have no internet.
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} tag
 */
function bestOf(voices, tag) {
  /** @param {SpeechSynthesisVoice} voice */
  const tagOf = (voice) => voice.lang.replaceAll("_", "-").replace(/^cmn/, "zh");
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    -32 * Number(NOVELTY.test(voice.voiceURI)) +
    16 * Number(tagOf(voice).startsWith(tag)) +
    8 * Number(voice.localService) +
    4 * Number(tagOf(voice) === navigator.language) +
    2 * Number(tagOf(voice) === USUAL[language]) +
    // Safari says this of every voice.
    Number(Boolean(voice.default));
  const fitting = voices.filter((voice) => tagOf(voice).split("-")[0] === language);
  return fitting.sort((a, b) => merit(b) - merit(a))[0];
}

function complain() {
  if (!hasComplained) toast(t("This device has no voice for this language. The game goes on."));
  hasComplained = true;
}

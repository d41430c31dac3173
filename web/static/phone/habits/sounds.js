// A sound each for an epidemic, an outbreak and the two endings, made from plain tones.

/** @typedef {[from: number, to: number, seconds: number]} Tone In hertz. */

/** @type {Record<Cue, {wave: OscillatorType, tones: Tone[]}>} */
const SOUNDS = {
  // A siren, twice up and down.
  epidemic: {
    wave: "sawtooth",
    tones: [
      [330, 660, 0.25],
      [660, 330, 0.25],
      [330, 660, 0.25],
      [660, 330, 0.25],
    ],
  },
  // Three quick bursts.
  outbreak: {
    wave: "square",
    tones: [
      [1200, 500, 0.13],
      [1200, 500, 0.13],
      [1200, 500, 0.2],
    ],
  },
  won: {
    wave: "triangle",
    tones: [
      [523, 523, 0.15],
      [659, 659, 0.15],
      [784, 784, 0.15],
      [1047, 1047, 0.6],
    ],
  },
  lost: {
    wave: "triangle",
    tones: [
      [440, 440, 0.35],
      [392, 392, 0.35],
      [330, 220, 0.8],
    ],
  },
};
const LOUDNESS = 0.2;
// Without it, each tone would begin and end with a click.
const FADE_SECONDS = 0.015;

/** @type {AudioContext | null} */
let context = null;

/** Call within a tap. Null where the browser has no sound. */
export function unlockSound() {
  if (globalThis.AudioContext) context ??= new AudioContext();
  context?.resume().catch(() => {});
  return context;
}

/** @param {Cue} cue */
export function play(cue) {
  // One that is still locked would save its sounds up for the first tap.
  if (context?.state !== "running") return void context?.resume().catch(() => {});
  const { wave, tones } = SOUNDS[cue];
  const oscillator = new OscillatorNode(context, { type: wave });
  const volume = new GainNode(context, { gain: 0 });
  const begins = context.currentTime;
  let at = begins;
  for (const [from, to, seconds] of tones) {
    oscillator.frequency.setValueAtTime(from, at);
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(LOUDNESS, at + FADE_SECONDS);
    at += seconds;
    oscillator.frequency.exponentialRampToValueAtTime(to, at);
    volume.gain.setValueAtTime(LOUDNESS, at - FADE_SECONDS).linearRampToValueAtTime(0, at);
  }
  oscillator.connect(volume).connect(context.destination);
  oscillator.start(begins);
  oscillator.stop(at);
  return { ms: (at - begins) * 1000, stop: () => volume.disconnect() };
}

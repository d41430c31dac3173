// Keeping the screen on. Wake Lock needs HTTPS, so on plain HTTP the page plays a blank live video,
// as a video call would. Chromium and Firefox ask no more than that, and Safari wants sound too.

import { h } from "../core/dom.js";
import { unlockSound } from "./sounds.js";

const FRAME_MS = 1000;

let wanted = false;
/** @type {{release(): unknown, renew(tapped: boolean): unknown} | null} */
let hold = null;

/** @param {boolean} awake */
export function stayAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  hold?.release();
  hold = !awake ? null : "wakeLock" in navigator ? byLock() : byVideo();
  hold?.renew(false);
}

function byLock() {
  /** @type {Promise<WakeLockSentinel | null>} */
  let lock = Promise.resolve(null);
  return {
    renew() {
      lock = lock.then((held) =>
        held && !held.released ? held : navigator.wakeLock.request("screen").catch(() => null),
      );
    },
    release: () => lock.then((held) => held?.release()),
  };
}

function byVideo() {
  const canvas = h("canvas", { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const video = h("video", { class: "awake", playsinline: true, "aria-hidden": true });
  Object.assign(video, { srcObject: stream, muted: true });
  document.body.append(video);
  // A stream has frames only while its canvas is drawn on.
  const draw = () => pen?.fillRect(0, 0, canvas.width, canvas.height);
  const timer = setInterval(draw, FRAME_MS);
  return {
    /** @param {boolean} tapped Only then may it have sound, silent though that is. */
    renew(tapped) {
      const silence = tapped && video.muted && unlockSound()?.createMediaStreamDestination();
      if (silence) {
        for (const track of silence.stream.getAudioTracks()) stream.addTrack(track);
        video.muted = false;
      }
      draw();
      video.play().catch(() => {});
    },
    release() {
      clearInterval(timer);
      for (const track of stream.getTracks()) track.stop();
      video.remove();
    },
  };
}

// A hidden page loses its hold, and saving power can refuse one until the next tap.
document.addEventListener("visibilitychange", () => document.hidden || hold?.renew(false));
addEventListener("click", () => hold?.renew(true));

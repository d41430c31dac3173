// Keeps one event stream open while the page shows, and polls while no stream can be had.

// The companion pings every 2 s. After a missed ping it is asked, and then doubted.
const ASK_MS = 3000;
const DOUBT_MS = 4500;
// A phone that slept may lose its stream with no error.
const SILENCE_MS = 25_000;
const FIRST_EVENT_MS = 4000;
const POLL_MS = 1000;
const POLLS_BETWEEN_TRIES = 10;

/**
 * @typedef {object} Follower
 * @property {() => Record<string, (data: string) => void>} listen A new stream's handlers, by event.
 * @property {() => Promise<boolean>} poll Resolves to whether the companion answered.
 * @property {() => void} [lapse] What the page shows may no longer be current.
 * @property {(silent: boolean) => void} [doubt] Whether the companion has gone quiet.
 */

/**
 * Returns the way to start over with a new stream.
 * @param {string} url
 * @param {Follower} follower
 */
export function follow(url, { listen, poll, lapse, doubt }) {
  /** @type {EventSource | null} */
  let stream = null;
  let timer = 0;
  // Rises with each disconnection, so that a poll which ends late starts nothing.
  let attempt = 0;

  /** @type {number[]} */
  let watches = [];

  function heard() {
    doubt?.(false);
    watches.forEach(clearTimeout);
    const ask = async () => (await poll()) && heard();
    watches = document.hidden
      ? []
      : [setTimeout(ask, ASK_MS), setTimeout(() => doubt?.(true), DOUBT_MS)];
  }

  function disconnect() {
    attempt += 1;
    stream?.close();
    stream = null;
    clearTimeout(timer);
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    disconnect();
    if (document.hidden) {
      watches.forEach(clearTimeout);
      return lapse?.();
    }
    stream = new EventSource(url);
    let worked = false;
    const fail = () => {
      disconnect();
      keepPolling(worked ? 0 : POLLS_BETWEEN_TRIES);
    };
    after(FIRST_EVENT_MS, fail);
    stream.addEventListener("error", fail);
    for (const [name, handle] of Object.entries({ ping: () => {}, ...listen() })) {
      stream.addEventListener(name, (event) => {
        worked = true;
        heard();
        after(SILENCE_MS, () => {
          lapse?.();
          fail();
        });
        /** @type {(data: string) => void} */ (handle)(event.data);
      });
    }
  }

  /** @param {number} left Polls before the next try at a stream. */
  async function keepPolling(left) {
    const mine = attempt;
    const answered = await poll();
    if (mine !== attempt) return;
    if (answered) heard();
    else lapse?.();
    after(POLL_MS, answered && left === 0 ? connect : () => keepPolling(answered ? left - 1 : 0));
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", disconnect);
  connect();
  return connect;
}

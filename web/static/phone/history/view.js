// Past games, and at `#history/ID` the recap of one or the games of a campaign.

import { ApiError, getAsGuest } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { filesCard } from "./files.js";
import { gameList } from "./games.js";
import { backToGames, recap } from "./recap.js";
import { tableRecord } from "./record.js";

/** @import { Child } from "../core/dom.js" */

/** @param {RecoveryView | null} recovery */
const damage = (recovery) =>
  recovery && !store.state?.recovery && h("p", { class: "card" }, recovery.lines.join(" "));

/** @param {HTMLElement} root */
export function mount(root) {
  const body = h("div", { class: "stack history", tabindex: -1 });
  root.append(body);
  let [shown, askedFor] = ["", ""];
  let skip = 0;
  /** @type {string | undefined} */
  let listed;

  /** @param {number} next */
  function turnTo(next) {
    skip = next;
    update();
  }

  function reload() {
    askedFor = "";
    update();
  }

  /**
   * @param {string} path
   * @param {unknown} facts
   * @param {() => Child} build
   */
  function show(path, facts, build) {
    const hadFocus = body.contains(document.activeElement);
    redraw(body, [path, facts], build);
    if (path === shown) return;
    shown = path;
    root.scrollTop = 0;
    if (hadFocus) body.focus({ preventScroll: true });
  }

  async function update() {
    const id = /^#history\/(\d+)$/.exec(location.hash)?.[1];
    const campaign = /^#history\/(campaign_\d+)$/.exec(location.hash)?.[1];
    if (!id && campaign !== listed) [skip, listed] = [0, campaign];
    const list = `/api/games?skip=${skip}${campaign ? `&campaign=${campaign}` : ""}`;
    const path = id ? `/api/games/${id}` : list;
    const asking = [path, store.state?.revision, store.state?.history_changes, store.online].join();
    if (asking === askedFor || (!store.online && path === shown)) return;
    askedFor = asking;
    try {
      const reply = await getAsGuest(path);
      if (asking !== askedFor) return;
      // The last game of the last page was deleted.
      if (!id && reply.games.length === 0 && skip > 0) return turnTo(0);
      show(path, [reply, store.state?.game], () => {
        if (id) return recap(reply);
        return campaign
          ? [backToGames(), gameList(reply, turnTo, true)].flat()
          : [
              damage(reply.recovery),
              tableRecord(reply),
              gameList(reply, turnTo),
              filesCard(reply.replaced),
            ].flat();
      });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (asking !== askedFor) return;
      show(path, [error.message, store.online], () => [
        id && backToGames(),
        h("p", { class: "card" }, error.message),
        store.online &&
          error.status !== 404 &&
          h("button", { class: "button", onclick: reload }, t("Try again")),
      ]);
    }
  }

  // With no game in play, nothing says that the history has changed.
  addEventListener("hashchange", () => {
    if (root.hidden) askedFor = "";
  });
  return { update };
}

// Past games, and at `#history/ID` the recap of one.

import { ApiError, get } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { store } from "../core/store.js";
import { t } from "../core/words.js";
import { filesCard } from "./files.js";
import { gameList } from "./games.js";
import { backToGames, recap } from "./recap.js";

/** @import { Child } from "../core/dom.js" */

/** @param {HTMLElement} root */
export function mount(root) {
  const body = h("div", { class: "stack history", tabindex: -1 });
  root.append(body);
  let [shown, askedFor] = ["", ""];
  let skip = 0;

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
    const path = id ? `/api/games/${id}` : `/api/games?skip=${skip}`;
    const asking = `${path} ${store.state?.revision} ${store.online}`;
    if (asking === askedFor || (!store.online && path === shown)) return;
    askedFor = asking;
    try {
      const reply = await get(path);
      if (asking !== askedFor) return;
      // The last game of the last page was deleted.
      if (!id && reply.games.length === 0 && skip > 0) return turnTo(0);
      show(path, [reply, store.state?.game], () =>
        id ? recap(reply) : [gameList(reply, turnTo), filesCard()].flat(),
      );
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

  // A deletion on another phone changes no revision, so each visit asks afresh.
  addEventListener("hashchange", () => {
    if (root.hidden) askedFor = "";
  });
  return { update };
}

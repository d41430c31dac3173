// Which view shows. The address holds it, so Back works. Now stays beside the map,
// and on a wide screen beside any view.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { whenLoaded } from "../core/on_demand.js";
import { store, subscribe } from "../core/store.js";
import { t } from "../core/words.js";

/** @typedef {{update(): void}} View */
/** @typedef {"now" | "map" | "decks" | "log" | "history"} Name */

const wide = matchMedia("(min-width: 740px) and (min-height: 481px)");

/**
 * A view that the first load leaves out.
 * @param {() => Promise<{mount(root: HTMLElement): View}>} loader
 * @returns {(root: HTMLElement) => View}
 */
export const fetchedView = (loader) => (root) => {
  /** @type {View | undefined} */
  let view;
  const missing = h("p", { class: "card muted" }, t("The companion is not answering."));
  const module = whenLoaded(loader, update);
  function update() {
    view ??= module(store.online)?.mount(root);
    if (view || store.online) missing.remove();
    else root.append(missing);
    view?.update();
  }
  return { update };
};

/**
 * A view may keep more in the address, after a slash: `#history/3`.
 * @param {Record<Name, (root: HTMLElement) => View>} mounts
 */
export function navigation(mounts) {
  const titles = {
    now: t("Now"),
    map: t("Map"),
    decks: t("Decks"),
    log: t("Log"),
    history: t("History"),
  };
  const places = /** @type {Name[]} */ (Object.keys(mounts)).map((name) => ({
    name,
    root: h("section", { class: `view view-${name}`, "aria-label": titles[name], hidden: true }),
    tab: h("a", { class: `tab tab-${name}`, href: `#${name}` }, icon(name), titles[name]),
    view: /** @type {View | null} */ (null),
  }));

  const views = h(
    "main",
    null,
    places.map(({ root }) => root),
  );

  function show() {
    const named = places.find(({ name }) => name === location.hash.slice(1).split("/")[0])?.name;
    const chosen = wide.matches && (named ?? "now") === "now" ? "map" : (named ?? "now");
    views.dataset.view = chosen;
    for (const { name, root, tab } of places) {
      root.hidden = name !== chosen && !(name === "now" && (wide.matches || chosen === "map"));
      tab.setAttribute("aria-current", name === chosen ? "page" : "false");
    }
    for (const place of places.filter(({ root }) => !root.hidden)) {
      place.view ??= mounts[place.name](place.root);
      place.view.update();
    }
  }

  addEventListener("hashchange", show);
  wide.addEventListener("change", show);
  subscribe(show);
  return {
    views,
    tabs: h(
      "nav",
      { class: "tabs", "aria-label": t("Views") },
      places.map(({ tab }) => tab),
    ),
    show,
  };
}

// The phone page: puts the views in their frame and connects to the companion.

import { h } from "./core/dom.js";
import { load, whenLoaded } from "./core/on_demand.js";
import { recall, restore, store, subscribe } from "./core/store.js";
import { banners, topBar } from "./frame/bars.js";
import { connect } from "./frame/connection.js";
import { fetchedView, navigation } from "./frame/navigation.js";
import { loadFull, loadHabits, loadHistory } from "./lazy/features.js";
import { mount as map } from "./map/view.js";
import { mount as now } from "./now/view.js";
import { openJoin } from "./table/code.js";

restore(loadFull);
const history = fetchedView(loadHistory);
const decks = fetchedView(() => load("phone/decks/", import("./decks/view.js")));
const log = fetchedView(() => load("phone/log/", import("./log/view.js")));
const { views, tabs, show } = navigation({ now, map, decks, log, history });
document.body.prepend(h("div", { class: "app" }, topBar(), banners(), views, tabs));
addEventListener("code-needed", () => openJoin());
connect();
show();

// A device that has been the caller, or that stays awake, goes on with that by itself.
if (recall("caller") || recall("awake")) {
  const habits = whenLoaded(loadHabits, () => habits(true)?.attend());
  subscribe(() => habits(store.online));
}

// The address held a wrong code, which a reload should not try again.
const { problem } = document.body.dataset;
if (problem) {
  window.history.replaceState(null, "", location.pathname + location.hash);
  openJoin(problem);
}

import { h } from "./core/dom.js";
import { mount as decks } from "./decks/view.js";
import { connect } from "./frame/connection.js";
import { navigation } from "./frame/navigation.js";
import { mount as history } from "./history/view.js";
import { mount as log } from "./log/view.js";
import { mount as map } from "./map/view.js";
import { mount as now } from "./now/view.js";

const { views, tabs, show } = navigation({ now, map, decks, log, history });
document.body.prepend(h("div", { class: "app" }, h("header", { class: "top-bar" }, h("h1", null, document.title)), views, tabs));
show();
connect();

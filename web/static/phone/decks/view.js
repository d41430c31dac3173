// Both decks and this turn's risk, a page each. `#decks/player` names a page.

import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { whenLoaded } from "../core/on_demand.js";
import { store, tracksCubes, want } from "../core/store.js";
import { t } from "../core/words.js";
import { loadRisk } from "../lazy/features.js";
import { openDeckChanges } from "../sheets/corrections.js";
import { assistanceNames, openAssistance } from "../table/assistance.js";
import { infectionPage } from "./infection.js";
import { playerPage } from "./player.js";

/** @param {HTMLElement} root */
export function mount(root) {
  const risk = whenLoaded(loadRisk, update);
  /** @type {typeof infectionPage} */
  const riskPage = (body, state) => risk(store.online)?.riskPage(body, state);
  const pages = [
    { name: "infection", title: t("Infection"), draw: infectionPage },
    { name: "player", title: t("Player"), draw: playerPage },
    { name: "risk", title: t("Risk"), draw: riskPage },
  ].map((page) => ({
    ...page,
    link: h("a", { href: `#decks/${page.name}` }, page.title),
    body: h("div", { class: "stack" }),
  }));
  const links = pages.map(({ link }) => link);
  const footer = h("div", { class: "stack" });
  const empty = h("p", { class: "card muted" }, t("The decks show here once a game has begun."));
  const content = h(
    "div",
    { class: "stack decks" },
    h("nav", { class: "deck-pages", "aria-label": t("Decks") }, links),
    pages.map(({ body }) => body),
    footer,
  );
  root.append(empty, content);
  let shown = pages[0];

  function update() {
    const { state } = store;
    empty.hidden = state !== null;
    content.hidden = !state;
    if (!state) return;
    const known = pages.filter(({ name }) => name !== "risk" || tracksCubes(state));
    const named =
      known.find(({ name }) => location.hash === `#decks/${name}`) ??
      (known.includes(shown) ? shown : known[0]);
    if (named !== shown) root.scrollTop = 0;
    shown = named;
    for (const page of pages) {
      page.link.hidden = !known.includes(page);
      page.body.hidden = page !== shown;
      page.link.setAttribute("aria-current", String(page === shown));
    }
    if (shown.name !== "risk") {
      want("odds");
      want("lookAhead");
    }
    shown.draw(shown.body, state);
    const level = state.settings.assistance;
    redraw(footer, level, () => [
      h(
        "button",
        { class: "button quiet", "data-key": "change", onclick: openDeckChanges },
        icon("edit"),
        t("Change the decks"),
      ),
      h(
        "button",
        { class: "button quiet", "data-key": "assistance", onclick: openAssistance },
        icon("chance"),
        t("Odds: {level}", { level: assistanceNames()[level] }),
      ),
    ]);
  }

  return { update };
}

// Each phone's own language.

import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { language, languages, switchLanguage, t } from "../core/words.js";

export function openLanguages() {
  const choices = Object.entries(languages).map(([code, name]) =>
    h(
      "button",
      {
        class: code === language ? "button primary" : "button",
        lang: code,
        "aria-current": code === language,
        onclick: () => switchLanguage(code),
      },
      name,
    ),
  );
  openSheet(t("Language"), () => h("div", { class: "stack" }, choices));
}

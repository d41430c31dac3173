// The table code: joining with it, passing it on and changing it.

import { ApiError, get, post } from "../core/api.js";
import { h, put } from "../core/dom.js";
import { explain, mayPlay } from "../core/play.js";
import { openSheet, toast } from "../core/sheet.js";
import { change } from "../core/store.js";
import { t } from "../core/words.js";
import { codeField, form } from "../forms/fields.js";

const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string} [problem] Why an earlier try failed. */
export function openJoin(problem = "") {
  if (document.querySelector(".joining")) return;
  const sheet = askCode(t("Join the table"), {
    ...codeField(t("Table code")),
    about: t(
      "Scan the QR code on the companion or on another player's phone, or type the code shown with it.",
    ),
    action: t("Join"),
    problem,
    async submit(code) {
      await post("/api/join", { code });
      change({ joined: true });
      toast(t("You have joined the table."));
    },
  });
  sheet.element.classList.add("joining");
}

export async function openInvitation() {
  const reply = mayPlay() && (await get("/api/code").catch(explain));
  if (!reply) return;
  const invitation = h("div", { class: "invitation" });
  /** @param {string} code */
  const show = (code) =>
    put(
      invitation,
      h("img", {
        src: `/api/code/qr.svg?at=${Date.now()}`,
        alt: t("QR code that joins this table"),
      }),
      h("p", { class: "muted" }, t("Or open {address} and type", { address: location.host })),
      h("p", { class: "table-code" }, code),
    );
  show(reply.code);
  openSheet(t("Invite a player"), () => [
    invitation,
    h(
      "p",
      { class: "note" },
      OWN_MACHINE.test(location.hostname)
        ? t("This address works only on this computer. Phones should scan the code on the panel.")
        : t("Their phone must be on the same network as the companion."),
    ),
    !reply.fixed &&
      h("button", { class: "button", onclick: () => changeCode(show) }, t("Change the code")),
  ]);
}

/** @param {(code: string) => void} changed */
function changeCode(changed) {
  askCode(t("Change the code"), {
    ...codeField(t("New code"), t("Empty for a random one")),
    about: t("Every other phone can then only watch, until it joins again."),
    action: t("Change it"),
    problem: "",
    submit: async (code) => changed((await post("/api/code", { code: code.trim() || null })).code),
  });
}

/**
 * @param {string} title
 * @param {ReturnType<typeof codeField> & {about: string, action: string, problem: string, submit: (code: string) => Promise<void>}} question
 */
function askCode(title, { input, field, about, action, problem, submit }) {
  const alert = h("p", { class: "problem", role: "alert" }, problem || null);
  return openSheet(title, ({ close }) => {
    const attempt = () =>
      submit(input.value).then(close, (error) => {
        if (!(error instanceof ApiError)) throw error;
        put(alert, error.message);
      });
    return form(action, attempt, h("p", { class: "note" }, about), field, alert);
  });
}

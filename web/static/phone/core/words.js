// Every sentence that the page itself says passes through here, as one literal.

/** @typedef {Record<string, string | number>} Values */

export const language = document.documentElement.lang || "en";

/**
 * A message with plurals has a form for each of its language's categories.
 * @type {{languages: Record<string, string>,
 *   catalogue: Record<string, string | Record<string, string>>}}
 */
const { languages, catalogue } = JSON.parse(document.getElementById("words")?.textContent ?? "");
const plurals = new Intl.PluralRules(language);
const YEAR_SECONDS = 365 * 24 * 3600;

export { languages };

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function t(text, values = {}) {
  const found = catalogue[text];
  return filled((typeof found === "object" ? (found.one ?? found.other) : found) ?? text, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Values} [values]
 */
export function tn(one, many, n, values = {}) {
  const forms = catalogue[one];
  const form = typeof forms === "object" ? (forms[plurals.select(n)] ?? forms.other) : undefined;
  return filled(form ?? (n === 1 ? one : many), { ...values, n });
}

/**
 * This phone keeps to it from now on, whatever its browser prefers.
 * @param {string} code
 */
export function switchLanguage(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `language=${code}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  history.replaceState(null, "", location.pathname + location.hash);
  location.reload();
}

/**
 * @param {string} text
 * @param {Values} values
 */
function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

/**
 * Only what is certain reads 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "<1%";
  if (rounded === 100 && chance < 1) return ">99%";
  return `${rounded}%`;
}

/** @param {readonly string[]} items */
export function list(items) {
  return new Intl.ListFormat(language, { type: "conjunction", style: "narrow" }).format(items);
}

/** @param {string} time In ISO form. */
export const dateOf = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

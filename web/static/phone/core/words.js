// Every sentence that the page itself says passes through here, as one literal.

/** @typedef {Record<string, string | number>} Values */

export const language = document.documentElement.lang || "en";

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function t(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Values} [values]
 */
export function tn(one, many, n, values = {}) {
  return t(n === 1 ? one : many, { ...values, n });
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
  return new Intl.ListFormat(language, { type: "unit", style: "short" }).format(items);
}

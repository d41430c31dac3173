/** @param {HTMLElement} _root */
export function mount(_root) {
  return { update() {} };
}

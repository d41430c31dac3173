/** @param {string} _city */
export function openCity(_city) {}

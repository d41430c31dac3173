// What the log and the history fetch on demand.

export { openEntry } from "./entry.js";
export { downloadGame, downloadHistory, openImport } from "./records.js";

// What the log and the history fetch on demand.

export { openBackup, openRestore } from "./backups.js";
export { openEntry } from "./entry.js";
export { download, downloadGame, downloadHistory, openImport } from "./records.js";

// The table's habits and this device's voice, which load on demand.

export { attend } from "./caller.js";
export { openHabits } from "./sheet.js";

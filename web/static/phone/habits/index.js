// The settings and this device's voice, which load on demand.

export { attend } from "./caller.js";
export { openSettings } from "./settings.js";

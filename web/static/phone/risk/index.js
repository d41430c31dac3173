// Risk, advice and the board check, which load on demand.

export { openCheck } from "./check.js";
export { riskPage } from "./page.js";

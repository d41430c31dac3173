// Risk, advice and the board check, which load on demand.

export { openCheck, openTreated } from "./check.js";
export { riskPage } from "./page.js";

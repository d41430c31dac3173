// What `full` tracking adds to the page. The rest reaches it through `store.full`.

export { seatMark } from "./cards.js";
export { cityPlays } from "./city.js";
export { playerCardPanels } from "./deck.js";
export { layingOut, openDrop } from "./drop.js";
export * as faces from "./faces.js";
export { destinations, mapKey, pieces, piecesIn } from "./pieces.js";
export { openSeats } from "./seats.js";
export { drawTable } from "./table.js";

// What campaigns add to the page: the shelf of boxes, and changes to the decks.

export { openDeckChanges, openReshuffle } from "./deck_changes.js";
export { openSaveDeck, openShelf } from "./shelf.js";

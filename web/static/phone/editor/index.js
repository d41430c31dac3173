// Editing a deck, and adding to one in mid-game.

export { openEditor } from "./deck.js";
export { openNewcomer } from "./newcomer.js";

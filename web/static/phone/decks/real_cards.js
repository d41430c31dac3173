export function openRealCards() {}

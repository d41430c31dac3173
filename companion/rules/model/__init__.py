"""What a game is, as plain values: its box, its decks and its state."""

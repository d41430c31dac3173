"""What the keys do while a game is on show."""

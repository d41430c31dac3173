"""Setting what is tracked, because the players are always right."""

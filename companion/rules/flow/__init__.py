"""How a game goes on: turns, infections, hands, and what is waited for."""

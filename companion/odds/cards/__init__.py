"""The chances of cards, which need no cubes."""

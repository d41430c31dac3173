"""The chances of outbreaks and of losing, which need the cubes."""

"""A game as a file that people can read and edit."""

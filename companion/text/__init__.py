"""Turns the engine's codes and values into each language, for both front ends."""

from companion.text.words import LANGUAGES, Words

__all__ = ["LANGUAGES", "Words"]

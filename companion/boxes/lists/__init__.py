"""Decks as people keep them, in a list or a spreadsheet. What is not understood is asked."""

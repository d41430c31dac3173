"""Noticing a damaged database, and saving all that is left of it."""

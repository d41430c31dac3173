"""Copies of the database: making them, and taking them in."""

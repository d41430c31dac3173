"""The errors that are the user's to fix, as opposed to bugs."""


class CompanionError(Exception):
    """Base of every expected error. Its text names the cause in one line."""

"""What can go wrong with the saved games."""

from companion.errors import CompanionError, StorageError


class NoGame(CompanionError):
    pass


class DataInUse(StorageError):
    """Another daemon holds the data folder."""


class NewerFormat(StorageError):
    """A later version of the companion wrote this data."""


class DamagedData(StorageError):
    pass


class NotAllowed(StorageError):
    """The games belong to another user."""

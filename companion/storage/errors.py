"""What can go wrong around the live game, other than a refusal by the rules."""

from companion.errors import CompanionError


class NoGame(CompanionError):
    pass


class StaleRevision(CompanionError):
    def __init__(self, current: int) -> None:
        super().__init__(f"The game has moved on to revision {current}.")
        self.current = current


class StorageError(CompanionError):
    """The games cannot be read or written just now. Nothing was changed."""


class DataInUse(StorageError):
    """Another daemon holds the data folder."""


class NewerFormat(StorageError):
    """A later version of the companion wrote this data."""


class DamagedData(StorageError):
    pass


class NotAllowed(StorageError):
    """The games belong to another user."""

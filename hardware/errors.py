"""What can go wrong with the panel, short of a bug."""

from companion.errors import CompanionError


class HardwareError(CompanionError):
    """A board, pin or display cannot be used. The text names the cause and the cure."""


class UnknownKey(CompanionError):
    """A press named a key that no panel has."""


class PanelBusy(CompanionError):
    """A press could not be taken in time, and changed nothing."""

"""The errors that are the user's to fix, as opposed to bugs."""


class Phrase:
    """A message that is translated later, by code that knows the reader's language."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class CompanionError(Exception):
    """Base of every expected error. Its text names each cause, one to a line."""

    def __init__(self, *causes: str | Phrase) -> None:
        super().__init__("\n".join(map(str, causes)))
        self.causes = causes


class StorageError(CompanionError):
    """The disk cannot be read or written just now. Nothing was changed."""

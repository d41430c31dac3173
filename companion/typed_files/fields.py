"""Takes typed values out of a parsed table, collecting every fault instead of stopping."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from companion.errors import Phrase
from companion.typed_files.text import BadFile

Choice = TypeVar("Choice", bound=str)
MOST_FAULTS = 50
LONGEST_QUOTE = 60


def plain(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, for comparing."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("color", "colour")
    return re.sub(r"[\W_]+", "", letters)


class Fields:
    """One table of a file. Each getter gives None for a value that is absent or wrong."""

    def __init__(
        self,
        table: Mapping[str, Any],
        file: object,
        place: str = "",
        faults: list[Phrase] | None = None,
    ) -> None:
        self._file, self._place = file, place
        self._faults = [] if faults is None else faults
        self._asked: list[str] = []
        self._table = table
        self._keys: dict[str, str] = {}
        for key in table:
            if self._keys.setdefault(plain(key), key) != key:
                self.fault(key, Phrase("this is given twice"))

    def fault(self, key: str, problem: Phrase) -> None:
        place = self._place + key[:LONGEST_QUOTE]
        self._faults.append(
            Phrase("{file}: {place}: {problem}", file=self._file, place=place, problem=problem)
        )
        if len(self._faults) >= MOST_FAULTS:
            raise BadFile(*self._faults, Phrase("There may be more faults."))

    def raise_faults(self) -> None:
        if self._faults:
            raise BadFile(*self._faults)

    def names(self) -> list[str]:
        """The keys as typed, for a table whose keys are the user's to choose."""
        return list(self._keys.values())

    def raw(self, key: str) -> Any:
        self._asked.append(key)
        typed = self._keys.get(plain(key))
        return None if typed is None else self._table[typed]

    def refuse_the_rest(self) -> None:
        known = {plain(key) for key in self._asked}
        for name, key in self._keys.items():
            if name not in known:
                self.unknown(key, key, self._asked)

    def unknown(self, key: str, name: str, valid: Iterable[str]) -> None:
        by_plain = {plain(it): it for it in valid}
        near = difflib.get_close_matches(plain(name)[:LONGEST_QUOTE], by_plain, 1, cutoff=0)
        problem = Phrase("“{name}” is unknown", name=name[:LONGEST_QUOTE])
        if near:
            problem = Phrase(
                "“{name}” is unknown. Did you mean “{near}”?",
                name=name[:LONGEST_QUOTE],
                near=by_plain[near[0]],
            )
        self.fault(key, problem)

    def table(self, key: str) -> "Fields":
        value = self._typed(key, dict, Phrase("a table"))
        return Fields(value or {}, self._file, f"{self._place}{key}.", self._faults)

    def text(self, key: str) -> str | None:
        value = self._typed(key, str, Phrase("text in quotes"))
        return None if value is None else str(value).strip()

    def texts(self, key: str) -> tuple[str, ...] | None:
        values = self.raw(key)
        values = [values] if isinstance(values, str) else values
        if isinstance(values, list) and all(isinstance(value, str) for value in values):
            return tuple(value.strip() for value in values)
        self._wrong(key, values, Phrase("a list of texts in quotes"))
        return None

    def whole(self, key: str, least: int, most: int) -> int | None:
        value = self.raw(key)
        if type(value) is int and least <= value <= most:
            return value
        self._wrong(
            key, value, Phrase("a whole number from {least} to {most}", least=least, most=most)
        )
        return None

    def choice(self, key: str, choices: Collection[Choice]) -> Choice | None:
        value = self.text(key)
        if value is None:
            return None
        found = next((it for it in choices if plain(it) == plain(value)), None)
        if found is None:
            self.unknown(key, value, choices)
        return found

    def check_format(self, newest: int) -> None:
        """Stops at once at a file from a later version, whose other keys would only confuse."""
        if (self.whole("format", 1, 10**6) or 1) > newest:
            self.fault("format", Phrase("this is from a newer pandemic-companion. Please upgrade."))
            self.raise_faults()

    def _typed(self, key: str, kind: type, wanted: Phrase) -> Any:
        value = self.raw(key)
        if isinstance(value, kind):
            return value
        self._wrong(key, value, wanted)
        return None

    def _wrong(self, key: str, value: object, wanted: Phrase) -> None:
        if value is not None:
            # Python refuses to print a number of thousands of digits.
            huge = isinstance(value, int) and value.bit_length() > 64
            found = "…" if huge or isinstance(value, list | dict) else repr(value)[:LONGEST_QUOTE]
            self.fault(key, Phrase("expected {wanted}, not {found}", wanted=wanted, found=found))

"""Takes typed values out of a parsed table, collecting every fault instead of stopping."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from companion.errors import Phrase
from companion.typed_files.errors import BadFile

Choice = TypeVar("Choice", bound=str)
MOST_FAULTS = 50
LONGEST_QUOTE = 60
MOST_CHOICES = 10
MISPLACED = Phrase("this belongs at the top of the file, above the first [heading].")


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, for comparing."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("color", "colour")
    return re.sub(r"[\W_]+", "", letters)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _undotted(table: Mapping[str, Any], inner_keys: set[str]) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        is_split = isinstance(value, dict) and value and inner_keys.isdisjoint(map(plain, value))
        if is_split and (not inner_keys or all(isinstance(it, dict) for it in value.values())):
            for rest, whole in _undotted(value, inner_keys):
                is_initial = len(rest.partition(".")[0]) < 2
                yield f"{name}.{' ' * (not is_initial)}{rest}", whole
        else:
            yield name, value


class Fields:
    """One table of a file. Each getter gives None for a value that is absent or wrong."""

    def __init__(
        self,
        table: Mapping[str, Any],
        file: object,
        place: str = "",
        faults: list[Phrase] | None = None,
        *,
        top_keys: Collection[str] = (),
    ) -> None:
        """`top_keys` are those that belong above every heading, where people forget to put them."""
        self._file, self._place, self._top_keys = file, place, top_keys
        self._depth = 0
        self.faults = [] if faults is None else faults
        self._asked: list[str] = []
        self._table = table
        self._keys: dict[str, str] = {}
        for key in table:
            if self._keys.setdefault(plain(key), key) != key:
                self.fault(key, Phrase("this is given twice"))

    def fault(self, key: str, problem: Phrase) -> None:
        if self.is_misplaced(key):
            problem = MISPLACED
        if str(fault := self.placed(key, problem)) not in map(str, self.faults):
            self.faults.append(fault)
        if len(self.faults) >= MOST_FAULTS:
            raise BadFile(*self.faults, Phrase("There may be more faults."))

    def placed(self, key: str, problem: Phrase) -> Phrase:
        place = _tidy(self._place + key[:LONGEST_QUOTE])
        return Phrase("{file}: {place}: {problem}", file=self._file, place=place, problem=problem)

    def is_misplaced(self, key: str) -> bool:
        is_value = key in self._table and not isinstance(self._table[key], dict)
        # An entry of a table, such as a city, may have a key of the same name.
        is_foreign = self._depth == 1 or (self._depth > 1 and key not in self._asked)
        return is_value and is_foreign and plain(key) in map(plain, self._top_keys)

    def raise_faults(self) -> None:
        if self.faults:
            raise BadFile(*self.faults)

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

    @staticmethod
    def nearest(name: str, valid: Iterable[str], likeness: float = 0.6) -> str | None:
        by_plain = {plain(it): it for it in valid}
        near = difflib.get_close_matches(plain(name)[:LONGEST_QUOTE], by_plain, 1, likeness)
        near = near or [it for it in by_plain if it and plain(name).startswith(it)]
        return by_plain[near[0]] if near else None

    def unknown(self, key: str, name: str, valid: Iterable[str]) -> None:
        name, valid = _tidy(name[:LONGEST_QUOTE]), list(dict.fromkeys(valid))
        if (near := self.nearest(name, valid)) is None:
            choices = ", ".join(valid[:MOST_CHOICES]) + ("…" if valid[MOST_CHOICES:] else "")
            self.fault(
                key,
                Phrase("“{name}” is unknown. Choose from: {choices}", name=name, choices=choices),
            )
        else:
            self.fault(
                key, Phrase("“{name}” is unknown. Did you mean “{near}”?", name=name, near=near)
            )

    def table(self, key: str) -> "Fields":
        return self._inner(key, self._typed(key, dict, Phrase("a table")) or {})

    def by_name(self, key: str, inner_keys: Collection[str] = ()) -> "Fields":
        """A table whose keys are names. TOML splits one such as St.Louis at its dot."""
        table = self._typed(key, dict, Phrase("a table")) or {}
        return self._inner(key, dict(_undotted(table, {plain(it) for it in inner_keys})))

    def _inner(self, key: str, table: Mapping[str, Any]) -> "Fields":
        place = f"{self._place}{key}."
        inner = Fields(table, self._file, place, self.faults, top_keys=self._top_keys)
        inner._depth = self._depth + 1
        return inner

    def text(self, key: str) -> str | None:
        value = self._typed(key, str, Phrase("text in quotes"))
        return None if value is None else str(value).strip()

    def label(self, key: str) -> str | None:
        """A name to show: on one line, with accents in the form that the panel's font has."""
        text = self.text(key)
        return text and _tidy(text)

    def texts(self, key: str) -> tuple[str, ...] | None:
        values = self.raw(key)
        values = [values] if isinstance(values, str) else values
        if isinstance(values, list | tuple) and all(isinstance(value, str) for value in values):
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

    def wholes(self, key: str, least: int, most: int, *, longest: int) -> tuple[int, ...] | None:
        values = self.raw(key)
        values = [values] if type(values) is int else values
        fits = isinstance(values, list | tuple) and 0 < len(values) <= longest
        if fits and all(type(value) is int and least <= value <= most for value in values):
            return tuple(values)
        wanted = Phrase(
            "a list of 1 to {longest} whole numbers from {least} to {most}",
            longest=longest,
            least=least,
            most=most,
        )
        self._wrong(key, values, wanted)
        return None

    def number(self, key: str, least: int, most: int) -> float | None:
        value = self.raw(key)
        if type(value) in (int, float) and least <= value <= most:
            return float(value)
        self._wrong(key, value, Phrase("a number from {least} to {most}", least=least, most=most))
        return None

    def flag(self, key: str) -> bool | None:
        value = self._typed(key, bool, Phrase("true or false"))
        return None if value is None else bool(value)

    def choice(self, key: str, choices: Collection[Choice]) -> Choice | None:
        value = self.text(key)
        return None if value is None else self._match(key, value, choices)

    def choices(self, key: str, choices: Collection[Choice]) -> tuple[Choice, ...] | None:
        values = self.texts(key)
        found = (self._match(key, value, choices) for value in values or ())
        return None if values is None else tuple(dict.fromkeys(filter(None, found)))

    def _match(self, key: str, value: str, choices: Collection[Choice]) -> Choice | None:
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
            is_long = huge or isinstance(value, list | tuple | dict)
            found = "…" if is_long else repr(value)[:LONGEST_QUOTE]
            self.fault(key, Phrase("expected {wanted}, not {found}", wanted=wanted, found=found))

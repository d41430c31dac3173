"""Takes typed values out of a parsed table, collecting every fault instead of stopping."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Annotated, Any, TypeVar, cast

from msgspec import Meta, ValidationError, convert

from companion.errors import Phrase
from companion.typed_files.errors import BadFile

Choice = TypeVar("Choice", bound=str)
MOST_FAULTS = 50
LONGEST_QUOTE = 60
MOST_CHOICES = 10
MOST_COMPARED = 1000
MISPLACED = Phrase("this belongs at the top of the file, above the first [heading].")


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, for comparing."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("color", "colour")
    return re.sub(r"[\W_]+", "", letters)


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _quote(value: object) -> str:
    # Python refuses to print a number of thousands of digits.
    is_huge = isinstance(value, int) and value.bit_length() > 64
    return "…" if is_huge or isinstance(value, list | tuple | dict) else repr(value)[:LONGEST_QUOTE]


def _undotted(table: Mapping[str, Any], inner_keys: set[str]) -> Iterator[tuple[str, Any]]:
    """Joins again the names that TOML split at a dot. `inner_keys` are not parts of a name."""
    for name, value in table.items():
        is_split = isinstance(value, dict) and value and inner_keys.isdisjoint(map(plain, value))
        if is_split and (not inner_keys or all(isinstance(part, dict) for part in value.values())):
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
        """`top_keys` belong above the first heading. A fault about one found lower says so."""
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
        self.faults.append(self.placed(key, problem))
        # Repeats count too, or a long list of one slip would be read to its end.
        if len(self.faults) >= MOST_FAULTS:
            self.faults.append(Phrase("There may be more faults."))
            self.raise_faults()

    def placed(self, key: str, problem: Phrase) -> Phrase:
        place = _one_line(self._place + key[:LONGEST_QUOTE])
        return Phrase("{file}: {place}: {problem}", file=self._file, place=place, problem=problem)

    def is_misplaced(self, key: str) -> bool:
        is_value = key in self._table and not isinstance(self._table[key], dict)
        # An entry of a table, such as a city, may have a key of the same name.
        is_foreign = self._depth == 1 or (self._depth > 1 and key not in self._asked)
        return is_value and is_foreign and plain(key) in map(plain, self._top_keys)

    def raise_faults(self) -> None:
        if self.faults:
            raise BadFile(*{str(fault): fault for fault in self.faults}.values())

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
        """The valid name that was probably meant. It is slow, so it tries only the first ones."""
        typed = plain(name)[:LONGEST_QUOTE]
        by_plain = {plain(choice): choice for choice in islice(valid, MOST_COMPARED)}
        near = difflib.get_close_matches(typed, by_plain, 1, likeness)
        near = near or [choice for choice in by_plain if choice and typed.startswith(choice)]
        return by_plain[near[0]] if near else None

    def unknown(self, key: str, name: str, valid: Iterable[str]) -> None:
        name, valid = _one_line(name[:LONGEST_QUOTE]), list(dict.fromkeys(valid))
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
        return self._inner(key, self._get(key, dict, Phrase("a table")) or {})

    def by_name(self, key: str, inner_keys: Collection[str] = ()) -> "Fields":
        """A table whose keys are names. TOML splits one such as St.Louis at its dot."""
        table = self._get(key, dict, Phrase("a table")) or {}
        return self._inner(key, dict(_undotted(table, set(map(plain, inner_keys)))))

    def _inner(self, key: str, table: Mapping[str, Any]) -> "Fields":
        place = f"{self._place}{key}."
        inner = Fields(table, self._file, place, self.faults, top_keys=self._top_keys)
        inner._depth = self._depth + 1
        return inner

    def text(self, key: str) -> str | None:
        text: str | None = self._get(key, str, Phrase("text in quotes"))
        return text and text.strip()

    def label(self, key: str) -> str | None:
        """A name to show: on one line, with accents in the form that the panel's font has."""
        text = self.text(key)
        return text and _one_line(text)

    def texts(self, key: str) -> tuple[str, ...] | None:
        texts = self._get(key, str | tuple[str, ...], Phrase("a list of texts in quotes"))
        texts = (texts,) if isinstance(texts, str) else texts
        return None if texts is None else tuple(map(str.strip, texts))

    def whole(self, key: str, least: int, most: int) -> int | None:
        wanted = Phrase("a whole number from {least} to {most}", least=least, most=most)
        return cast(int | None, self._get(key, Annotated[int, Meta(ge=least, le=most)], wanted))

    def wholes(self, key: str, least: int, most: int, *, longest: int) -> tuple[int, ...] | None:
        wanted = Phrase(
            "a list of 1 to {longest} whole numbers from {least} to {most}",
            longest=longest,
            least=least,
            most=most,
        )
        one: Any = Annotated[int, Meta(ge=least, le=most)]
        several = Annotated[tuple[one, ...], Meta(min_length=1, max_length=longest)]
        numbers: int | tuple[int, ...] | None = self._get(key, one | several, wanted)
        return (numbers,) if isinstance(numbers, int) else numbers

    def number(self, key: str, least: int, most: int) -> float | None:
        wanted = Phrase("a number from {least} to {most}", least=least, most=most)
        return cast(float | None, self._get(key, Annotated[float, Meta(ge=least, le=most)], wanted))

    def flag(self, key: str) -> bool | None:
        return cast(bool | None, self._get(key, bool, Phrase("true or false")))

    def choice(self, key: str, choices: Collection[Choice]) -> Choice | None:
        value = self.text(key)
        return None if value is None else self._match(key, value, choices)

    def choices(self, key: str, choices: Collection[Choice]) -> tuple[Choice, ...] | None:
        values = self.texts(key)
        found = (self._match(key, value, choices) for value in values or ())
        return None if values is None else tuple(dict.fromkeys(filter(None, found)))

    def _match(self, key: str, value: str, choices: Collection[Choice]) -> Choice | None:
        found = next((choice for choice in choices if plain(choice) == plain(value)), None)
        if found is None:
            self.unknown(key, value, choices)
        return found

    def check_format(self, newest: int) -> None:
        """Stops at once at a file from a later version, whose other keys would only confuse."""
        if (self.whole("format", 1, 10**6) or 1) > newest:
            self.fault("format", Phrase("this is from a newer pandemic-companion. Please upgrade."))
            self.raise_faults()

    def _get(self, key: str, shape: Any, wanted: Phrase) -> Any:
        """msgspec checks the value. Its own error is in English only, and can omit the key."""
        if (value := self.raw(key)) is None:
            return None
        try:
            return convert(value, shape)
        except ValidationError:
            self.fault(
                key, Phrase("expected {wanted}, not {found}", wanted=wanted, found=_quote(value))
            )
            return None

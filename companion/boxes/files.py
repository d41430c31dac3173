"""What a file holds: a box, a deck as a list or a table, or something else."""

import re
from collections.abc import Callable
from pathlib import Path

from companion.boxes.reading import TOP_KEYS, read_box
from companion.errors import Phrase
from companion.rules import Box
from companion.typed_files import BadFile, Fields, Warn, decode_text, parse_toml, too_large

LARGEST_BOX = 256 * 1024
# For a download, which spells out all that its box extends.
LARGEST_WRITTEN = 2 * 1024 * 1024
SUFFIXES = (".toml", ".csv", ".tsv", ".tab", ".txt", ".text", ".md", ".xlsx", ".ods")
# Both kinds are zip files.
WORKBOOK = b"PK\3\4"
# Old Office files, PDF, pictures, rich text, a database, gzip; then JSON, XML and HTML.
_BINARY = (
    b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF",
    b"{\\rtf", b"SQLite", b"\x1f\x8b", b"\0\0\0",
)  # fmt: skip
_MARKUP = re.compile(r"""\s*(\{|<[?!a-zA-Z]|\[\s*[\[{"][^=]*$)""")
_KEYS = "|".join(key.replace("_", "[ _-]?") for key in TOP_KEYS)
_TABLES = "cities|cards|copies|cubes|hands|wording"
_LIKE_A_BOX = re.compile(
    rf"""(?im)^[^\S\n]*["“]?(?:({_KEYS}|{_TABLES})["”]?\s*[=＝.]|[\[［]\s*({_TABLES})\b)"""
)


def largest_for(content: bytes) -> int:
    return LARGEST_WRITTEN if re.match(rb"(\xef\xbb\xbf)?format = ", content) else LARGEST_BOX


def check_size(content: bytes, file: object) -> None:
    if len(content) > largest_for(content):
        raise too_large(file, largest_for(content))


def name_of(file: object) -> str:
    """The name of a deck that gives none."""
    path = Path(str(file))
    return " ".join((path.stem if path.suffix.lower() in SUFFIXES else str(file)).split())


def is_a_list(content: bytes, file: object) -> bool:
    """Raises BadFile if it is neither a list nor a box."""
    if content.startswith(WORKBOOK):
        return True
    if content.startswith(_BINARY) or _MARKUP.match(text := decode_text(content, file)):
        raise BadFile(
            Phrase(
                "{file} is in a format that cannot be read. A deck can be a list with a city on "
                "each line, a spreadsheet as .xlsx, .ods or CSV, or a box as TOML.",
                file=file,
            )
        )
    return not (str(file).lower().endswith(".toml") or _LIKE_A_BOX.search(text))


def parse_box(
    content: bytes,
    file: object,
    name: str,
    base: Callable[[str | None], Box],
    warn: Warn | None = None,
) -> Box:
    return read_box(Fields(parse_toml(content, file), file, top_keys=TOP_KEYS), name, base, warn)

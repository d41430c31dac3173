"""Reads a file as bytes, text, TOML or JSON."""

import json
import re
import tomllib
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from companion.errors import Phrase
from companion.typed_files.errors import BadFile

# In order of preference. cp950 is Big5 as Windows saves it.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030", "cp950"]
DEEPEST_NESTING = 20
LONGEST_LINE = 20_000
# What word processors and web pages put in place of plain quotes and spaces.
TYPOGRAPHY = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b\ufeff\x1a")
_STRING_OR_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*)""")
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{DEEPEST_NESTING + 1}}}")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)


def read_bytes(path: Path, largest: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise BadFile(
            Phrase("Cannot read {file}: {reason}.", file=path, reason=error.strerror)
        ) from None
    if len(content) > largest:
        raise too_large(path, largest)
    return content


def too_large(file: object, largest: int) -> BadFile:
    return BadFile(
        Phrase("{file} is over the limit of {size} KB.", file=file, size=largest // 1024)
    )


def decode_text(content: bytes, name: object) -> str:
    """Returns the text with plain line ends and no byte-order mark."""
    return re.sub(r"\r\n?", "\n", _decode(content, name).lstrip("\ufeff"))


def _decode(content: bytes, name: object) -> str:
    # Plain letters in UTF-16 are valid UTF-8 too, with a zero beside each.
    if 0 not in content[:2]:
        with suppress(UnicodeError):
            return content.decode()
    # Few files need it, and start-up time and memory are short.
    from charset_normalizer import from_bytes

    if not (matches := from_bytes(content, cp_isolation=ENCODINGS)):
        raise BadFile(
            Phrase("{file} is cut short, or its encoding is unknown. Save it as UTF-8.", file=name)
        )
    # Its own `best` gives a tie to Chinese, and so reads “São” as “S緌”.
    return str(min(matches, key=lambda match: (match.chaos, ENCODINGS.index(match.encoding))))


def parse_toml(content: bytes, name: object) -> dict[str, Any]:
    text = decode_text(content, name)
    if long := re.search(f"(?m)^.{{{LONGEST_LINE + 1}}}", text):
        number = text.count("\n", 0, long.start()) + 1
        raise BadFile(Phrase("{file}: line {line} is too long.", file=name, line=number))
    with suppress(ValueError, RecursionError):
        return _load_toml(text, name)
    # Most files never need it, and start-up is timed.
    from companion.typed_files import loose_toml

    try:
        return _load_toml(loose_toml.mended(text), name)
    except (ValueError, RecursionError) as error:
        reason = str(error)
    lines, place = text.rstrip().split("\n"), re.search(r"at line (\d+)", reason)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1].strip()
    if place is None and re.search("Unclosed|Unterminated", reason):
        problem = loose_toml.cause(reason, line)
        raise BadFile(Phrase("{file} is cut short: {problem}.", file=name, problem=problem))
    raise BadFile(
        Phrase(
            "{file}: line {number}: {problem}. The line reads: {line}",
            file=name,
            number=number,
            problem=loose_toml.cause(reason, line),
            line=line[:80],
        )
    )


def _load_toml(text: str, name: object) -> dict[str, Any]:
    _check_nesting(_STRING_OR_COMMENT.sub("", text), name)
    return tomllib.loads(text)


def parse_json(content: bytes, name: object) -> dict[str, Any]:
    """Uses `json`, since msgspec names no line in its errors and lets a repeated key pass."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(table := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise BadFile(Phrase("{file}: “{key}” is given twice.", file=name, key=key[:60]))
        return table

    text = decode_text(content, name)
    _check_nesting(_JSON_STRING.sub("", text), name)
    for attempt in (text, text.translate(TYPOGRAPHY)):
        try:
            table = json.loads(attempt, object_pairs_hook=without_repeats)
            # Half of a surrogate pair passes the parser, and could not be stored.
            json.dumps(table, ensure_ascii=False).encode()
            break
        except ValueError as error:
            reason = error
    else:
        raise BadFile(
            Phrase("{file} is cut short or is not JSON: {reason}.", file=name, reason=reason)
        )
    if not isinstance(table, dict):
        raise BadFile(Phrase("{file} does not hold a JSON object.", file=name))
    return table


def _check_nesting(syntax: str, name: object) -> None:
    """`syntax` is TOML or JSON without its strings and comments.

    Parsers recurse over brackets, and TOML's takes quadratic time over a long dotted key.
    """
    brackets = re.sub(r"[^][{}]+", "", syntax)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if max(depths, default=0) > DEEPEST_NESTING or _LONG_DOTTED_KEY.search(syntax):
        raise BadFile(Phrase("{file} is nested too deep.", file=name))

"""Bytes to text, and text to TOML or JSON."""

import codecs
import json
import re
import tomllib
from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import Any

from companion.errors import CompanionError, Phrase

DEEPEST_NESTING = 20
LONGEST_LINE = 20_000
# UTF-32's marks begin with UTF-16's, so they come first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of plain quotes and spaces.
TYPOGRAPHY = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\u200b\ufeff\x1a")
_STRING_OR_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*)""")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_LOOSE_KEY = re.compile(r"^([ \t]*+)(\w(?:[\w -]|\. )*+)=", re.MULTILINE)
_LOOSE_HEADING = re.compile(r"^[ \t]*+\[([\w .-]++)\]", re.MULTILINE)
_BARE_KEYS = re.compile(r" *[\w-]+(\.[\w-]+)* *", re.ASCII)
_BOOLEAN = re.compile(r"(?<==)[ \t]*(true|false)\b", re.IGNORECASE)


class BadFile(CompanionError):
    pass


def read_bytes(path: Path, largest: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise BadFile(
            Phrase("Cannot read {file}: {reason}.", file=path, reason=error.strerror)
        ) from None
    if len(content) > largest:
        raise BadFile(
            Phrase("{file} is over the limit of {size} KB.", file=path, size=largest // 1024)
        )
    return content


def decode_text(content: bytes, name: object) -> str:
    encoding = next((encoding for mark, encoding in MARKS if content.startswith(mark)), None)
    if encoding is None and b"\0" in content[:64]:
        head = content[:64]
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeError:
        if encoding:
            raise BadFile(Phrase("{file} is cut short, or is not text.", file=name)) from None
        text = _decode_windows(content, name)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(content: bytes, name: object) -> dict[str, Any]:
    text = decode_text(content, name)
    _check_size(text, name)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    try:
        return tomllib.loads(_tidied(text))
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        if line is None:
            fault = Phrase("{file} is cut short or is not TOML: {reason}.", file=name, reason=error)
        else:
            fault = Phrase(
                "{file} is not valid TOML: {reason}. The line reads: {line}",
                file=name,
                reason=error,
                line=text.split("\n")[int(line[1]) - 1].strip()[:80],
            )
        raise BadFile(fault) from None


def parse_json(content: bytes, name: object) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(table := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise BadFile(Phrase("{file}: “{key}” is given twice.", file=name, key=key[:60]))
        return table

    text = decode_text(content, name)
    if nesting(text) > DEEPEST_NESTING:
        raise BadFile(Phrase("{file} is nested too deep.", file=name))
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


def nesting(json_text: str) -> int:
    """How deep it goes, found without recursing."""
    brackets = re.sub(r"[^][{}]+", "", _JSON_STRING.sub("", json_text))
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _decode_windows(content: bytes, name: object) -> str:
    # Western text has a lone accent here and there. A run of such bytes is some other
    # encoding, which would read as nonsense without any error.
    if not re.search(rb"[\x80-\xff]{3}", content):
        try:
            return content.decode("cp1252")
        except UnicodeError:
            pass
    raise BadFile(Phrase("{file} is in an unknown encoding. Save it as UTF-8.", file=name))


def _check_size(text: str, name: object) -> None:
    """The TOML parser takes quadratic time over a long dotted key, and recurses over nesting."""
    depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise BadFile(Phrase("{file}: line {line} is too long.", file=name, line=number))
        bare = _STRING_OR_COMMENT.sub("", line)
        deepest = max(part.count(".") for part in re.split("[,=]", bare))
        for bracket in re.findall(r"[][{}]", bare):
            depth += 1 if bracket in "[{" else -1
            deepest = max(deepest, depth)
        if deepest > DEEPEST_NESTING:
            raise BadFile(Phrase("{file}: line {line} is nested too deep.", file=name, line=number))


def _tidied(text: str) -> str:
    parts = _STRING_OR_COMMENT.split(text.translate(TYPOGRAPHY))
    parts[::2] = [_BOOLEAN.sub(lambda found: found[0].lower(), part) for part in parts[::2]]
    # TOML wants quotes around a key such as São Paulo, and people leave them out.
    keys_quoted = _LOOSE_KEY.sub(lambda found: f'{found[1]}"{found[2].strip()}" =', "".join(parts))
    return _LOOSE_HEADING.sub(_quoted_heading, keys_quoted)


def _quoted_heading(found: re.Match[str]) -> str:
    table, dot, name = found[1].partition(".")
    return f'[{table}."{name.strip()}"]' if dot and not _BARE_KEYS.fullmatch(name) else found[0]

"""Bytes to text, and text to TOML."""

import codecs
import re
import tomllib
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
    return "".join(parts)

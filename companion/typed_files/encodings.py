"""Bytes to text. Files this short defeat detectors, so an encoding is taken only when sure."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from companion.errors import Phrase
from companion.typed_files.errors import BadFile, Warn

# UTF-32's marks begin with UTF-16's, so they come first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Chinese Windows saves, and what a Mac's spreadsheet does.
BY_THEIR_WORDS = ("cp950", "gb18030", "mac-roman")
ALPHABETS = {"LATIN", "GREEK", "COPTIC", "CYRILLIC", "ARMENIAN", "HEBREW", "ARABIC", "SYRIAC"}
_WORD = re.compile(r"[^\W\d_]+")
_CONSONANT = "[b-df-hj-np-tv-z]"
# Windows-1250 and its kin have other letters at these bytes: Plzeň reads as Plzeò. So each counts
# as Western only where a Western language would put it.
_WESTERN_WORD = rf"""(?:
    [a-zàáâäçéëíîóôöúüßå] | œ(?=[ui])
    | (?<={_CONSONANT}|i)[èòù]$ | (?<={_CONSONANT})ì$ | ^è$ | (?<=io)è$ | (?<=o)ù$
    | è(?={_CONSONANT}{{1,3}}es?$)
    | ê(?=[tmn]e|[ts]$|nci) | û(?=[trl]) | (?<=[aeou])ï | ã(?=[oe]|$) | õ(?=e)
    | (?<=[aeiouáéíóú])ñ(?=[aeiouáéíóú]) | (?<![aeiou])[øæ](?={_CONSONANT}) | (?<=[sd])ø$
)+"""
_WESTERN_SIGN = r"[“”„‘’…–—•€®™©\xa0]|«(?=.*»)|»|(?<=[\dnN])°|(?<=[\d ])×|×(?=\d)|£(?=\d)"


def decode_text(
    content: bytes,
    name: object,
    *,
    knows: Callable[[str], bool] | None = None,
    without_remarks: Callable[[str], str] = str,
    warn: Warn | None = None,
) -> str:
    """`knows` says whether a word is an expected one, which can show a file's encoding."""
    encoding = next((encoding for mark, encoding in MARKS if content.startswith(mark)), None)
    if encoding is None and content[:64].count(0) > 1:
        head = content[:64]
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeError:
        if encoding:
            raise BadFile(Phrase("{file} is cut short, or is not text.", file=name)) from None
    else:
        mixed = None if encoding else _first_line(without_remarks(text), _mixes_alphabets)
        if mixed and not (other := knows and _by_its_words(content, knows)):
            _doubt(name, mixed, warn)
        return _tidy((mixed and other) or text)
    mended, western = (_tidy(content.decode(it, "replace")) for it in ("utf-8", "cp1252"))
    if (stray := _first_line(without_remarks(mended), lambda it: "\ufffd" in it)) is None:
        return mended
    doubtful = _first_line(without_remarks(western), lambda it: not _is_western(it))
    if doubtful is None:
        return western
    if knows and (known := _by_its_words(content, knows)):
        return _tidy(known)
    # Only by chance does another encoding have a few letters that are right as UTF-8.
    is_mostly_utf_8 = len(re.findall("[^\0-\x7f\ufffd]", mended)) >= mended.count("\ufffd")
    _doubt(name, stray if is_mostly_utf_8 else doubtful, None if "\ufffd" in western else warn)
    return western


def _doubt(name: object, line: int, warn: Warn | None) -> None:
    fault = Phrase(
        "{file}: line {line} is in an unknown encoding, so its letters may be wrong. "
        "Save the file as UTF-8.",
        file=name,
        line=line,
    )
    if warn is None:
        raise BadFile(fault)
    warn(fault)


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _first_line(text: str, matches: Callable[[str], bool]) -> int | None:
    lines = enumerate(text.split("\n"), 1)
    return next((number for number, line in lines if not line.isascii() and matches(line)), None)


def _is_western(line: str) -> bool:
    line = re.sub(r"(?<=[\dnN])[ªº]", "", line)
    words = (it for it in _WORD.findall(line) if not it.isascii())
    signs = re.sub(_WESTERN_SIGN, "", _WORD.sub("n", line))
    return signs.isascii() and all(map(_is_western_word, words))


def _is_western_word(word: str) -> bool:
    # Cyrillic, Greek and Chinese come out as runs of accents, or with capitals in the middle.
    runs = re.findall("[^a-z]{2,}", word.lower())
    return (
        (word.islower() or word.istitle() or (word.isupper() and len(word) != 2))
        and all(it in ("çã", "çõ", "ää", "öö", "éé", "üß", "öß", "äß", "çà", "çú") for it in runs)
        and re.fullmatch(_WESTERN_WORD, word.lower(), re.VERBOSE) is not None
    )


def _mixes_alphabets(text: str) -> bool:
    """A few Chinese words in GBK are right as UTF-8 too, and come out so."""
    pairs = set(re.findall("(?=([\x80-\u07ff])([\x80-\u07ff]))", text))
    scripts = ({unicodedata.name(it, "").partition(" ")[0] for it in pair} for pair in pairs)
    return any(len(it & ALPHABETS) > 1 for it in scripts)


def _by_its_words(content: bytes, knows: Callable[[str], bool]) -> str | None:
    """The text, if just one encoding turns its accents and signs into words that are expected."""
    found = []
    for encoding in BY_THEIR_WORDS:
        with suppress(UnicodeError):
            text = content.decode(encoding)
            phrases = set(re.findall(r"[^\W\d_]+(?: [^\W\d_]+)*", text))
            if any(knows(it) for it in phrases if _shows_the_encoding(it)):
                found.append(text)
    return found[0] if len(found) == 1 else None


def _shows_the_encoding(phrase: str) -> bool:
    is_latin = unicodedata.normalize("NFKD", phrase)[0].isascii()
    return not phrase.isascii() and (_is_western(phrase) if is_latin else len(phrase) > 1)

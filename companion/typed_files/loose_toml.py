"""TOML as people type it: what they plainly meant is mended, and the rest is named in words."""

import re
import unicodedata

from companion.errors import Phrase

# What word processors, web pages and Chinese keyboards put in place of plain signs.
SIGNS = str.maketrans("，、＝［］｛｝\u00a0\u202f\u3000", ",,=[]{}   ", "\u200b\ufeff\x1a")
_CURLY = "“”„‘’"
_ON_MANY_LINES = r'"""(?:[^\\]|\\.)*?(?:"{3,5}|\Z)|' r"'''.*?(?:'{3,5}|\Z)"
_STRAIGHT = _ON_MANY_LINES + r'|"(?:[^"\\\n]|\\.)*+"|' r"'[^'\n]*+'"
_QUOTED = re.compile(
    rf"""(?P<straight>{_STRAIGHT})|["“”„](?P<double>[^"“”\n]*+)["“”]"""
    r"""|['‘’](?P<single>[^\n]*?)['’](?!\w)""",
    re.DOTALL,
)
_BARE_KEY = re.compile(r"""[^=.\[\]{},\n#"]*+""")
_BARE_VALUE = re.compile(r"""[^=\[\]{},\n#"]*+""")
_TO_THE_END = re.compile(r"""[^=\[\]{}\n#"]*+""")
_GAP = re.compile(r"(?:\s|#.*+)*+")
_SPACE = re.compile(r"[ \t]*+")
_NUMBER = r"[+-]?(?:\d[\d_]*+(?:\.\d++)?(?:e[+-]?\d++)?|0[xob][\da-f_]++)"
_DATE = r"\d{4}-\d\d-\d\d.*|\d\d:\d\d:\d\d.*"


def mended(text: str) -> str:
    """Returns the text as valid TOML, line for line, as far as it can be understood."""
    reader = _Reader(text)
    while reader.skip(_GAP) and reader.line():
        pass
    return "".join(reader.out) + text[reader.places[reader.at] :]


class _Reader:
    def __init__(self, text: str) -> None:
        # Signs are read in their plain form, but a string keeps its own.
        self._typed = text
        self.places = [at for at, sign in enumerate(text) if SIGNS.get(ord(sign), sign)]
        self.places.append(len(text))
        self._text = text.translate(SIGNS)
        self.at = 0
        self.out: list[str] = []

    def skip(self, pattern: re.Pattern[str]) -> bool:
        """Copies what the pattern matches. Returns whether any text is left."""
        self.out.append(self._take(pattern))
        return self.at < len(self._text)

    def line(self) -> bool:
        if not self._sign("["):
            return self._pair(in_brackets=False)
        is_double = self._sign("[")
        return self._key() and self._sign("]") and (not is_double or self._sign("]"))

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self.at)
        assert found is not None
        self.at = found.end()
        return found[0]

    def _sign(self, sign: str) -> bool:
        self.skip(_SPACE)
        if is_next := self._text.startswith(sign, self.at):
            self.out.append(sign)
            self.at += 1
        return is_next

    def _pair(self, *, in_brackets: bool) -> bool:
        return self._key() and self._sign("=") and self._value(in_brackets=in_brackets)

    def _key(self) -> bool:
        is_first = True
        while is_first or self._sign("."):
            self.skip(_SPACE)
            if not self._string():
                bare = self._take(_BARE_KEY).strip()
                if is_first and not bare:
                    return False
                self.out.append(_quoted(bare))
            is_first = False
        return True

    def _string(self) -> bool:
        if (found := _QUOTED.match(self._text, self.at)) is None:
            return False
        first, last = self.places[self.at], self.places[found.end() - 1]
        typed, self.at = self._typed[first : last + 1], found.end()
        if found["straight"] or found["double"] is not None:
            # What curled the quotes curled the apostrophes between them too.
            inside = re.sub("[‘’]", "'", typed[1:-1])
            self.out.append(typed if found["straight"] else f'"{inside}"')
        else:
            self.out.append(_quoted(typed[1:-1]))
        return True

    def _value(self, *, in_brackets: bool) -> bool:
        if self._sign("["):
            return self._items("]")
        if self._sign("{"):
            return self._items("}")
        if self._string():
            return True
        if self._text[self.at : self.at + 1] in f"'{_CURLY}":
            return False
        start, taken = self.at, self._take(_BARE_VALUE if in_brackets else _TO_THE_END)
        value = _bare_value(taken.strip(), in_brackets=in_brackets)
        # A sign straight after text may be part of it, or a comment's start.
        is_cut = self._text.startswith("#", self.at) and taken == taken.rstrip()
        if not taken.strip() or (is_cut and value.startswith('"')):
            self.at = start
            return False
        self.out.append(value)
        return True

    def _items(self, closing: str) -> bool:
        while self.skip(_GAP) and not self._sign(closing):
            read = self._value if closing == "]" else self._pair
            if not (read(in_brackets=True) and self.skip(_GAP)):
                return False
            if not self._sign(","):
                return self._sign(closing)
        return True


def _bare_value(bare: str, *, in_brackets: bool) -> str:
    usual = unicodedata.normalize("NFKC", bare).lower()
    if re.fullmatch(f"{_NUMBER}|true|false|[+-]?(?:inf|nan)|{_DATE}", usual):
        return usual
    if re.fullmatch(r"\d++(?:[ ,]++\d++)++", usual):
        numbers = ", ".join(re.findall(r"\d+", usual))
        return numbers if in_brackets else f"[{numbers}]"
    return _quoted(bare)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def cause(reason: str, line: str) -> Phrase:
    """Turns the parser's error about a line into a message for players."""
    quotes = len(re.findall('["“”„]', line))
    if re.search("overwrite|twice|Duplicate|mutate|redefine", reason):
        return Phrase("this is given twice")
    if re.search("Unescaped|Invalid hex|scalar", reason):
        return Phrase("write a path with backslashes in 'single quotes'")
    if quotes % 2 or re.search("Unterminated|Expected \"'", reason):
        return Phrase("a quote in this is not closed")
    if "Expected '='" in reason:
        return Phrase("a line is a [heading], or has the form key = value")
    if re.search("Unclosed|Expected ']", reason):
        return Phrase("a bracket is not closed, or a comma is missing")
    if re.search(r"=\s*(#.*)?$", line):
        return Phrase("a value is missing")
    return Phrase("this cannot be read. Put text in quotes, and one key on a line")

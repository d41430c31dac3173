"""A pasted text, a file or a workbook as numbered lines."""

import re
import unicodedata

from companion.boxes.files import LARGEST_BOX, WORKBOOK
from companion.boxes.lists.questions import Questions
from companion.boxes.lists.workbooks import read_sheets
from companion.errors import Phrase
from companion.typed_files import BadFile, decode_text

MOST_LINES = 2000
LONGEST_ROW = 100_000
# Empty rows, Markdown's rules and fences, and the separator that Excel may name first.
_SAYS_NOTHING = re.compile(r'[-=|:+,;"\s]*|```\w*|"?sep=."?')
_INVISIBLE = re.compile(r"[\0-\10\13-\37\x7f\u200b-\u200f\u2060\ufeff]")
# A quoted cell with line ends in it.
_QUOTED = re.compile(r'(?<![^,;\t|\n])"(?:[^"]|"")*+"(?![^,;\t|\n])')


def read_lines(content: bytes, file: object, questions: Questions) -> dict[int, str]:
    is_workbook = content.startswith(WORKBOOK)
    text = _sheet(content, file, questions) if is_workbook else decode_text(content, file)
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    text = text.translate(str.maketrans("、“”", ',""'))
    # Washington's comma is no separator.
    text = re.sub(r"(?i), ?(?=d\.?c\b)", " ", text)
    lines, number = {}, 1
    for row in _QUOTED.sub(lambda it: it[0].replace("\n", "\v"), text).split("\n"):
        if not _SAYS_NOTHING.fullmatch(row):
            lines[number] = row.replace("\v", " ").rstrip(" ,;\t")
        number += 1 + row.count("\v")
    sizes = [len(it) for it in lines.values()]
    if len(sizes) > MOST_LINES or sum(sizes) > LARGEST_BOX or max(sizes, default=0) > LONGEST_ROW:
        raise too_long(file)
    return lines


def too_long(file: object) -> BadFile:
    return BadFile(Phrase("{file} is too long for a deck.", file=file))


def _sheet(content: bytes, file: object, questions: Questions) -> str:
    sheets = read_sheets(content, file)
    if len(sheets) < 2:
        return "".join(sheets.values())
    problem = Phrase("which sheet holds the deck: {names}?", names=", ".join(sheets)[:200])
    choices = {it: Phrase("Sheet “{name}”", name=it) for it in sheets}
    return sheets.get(questions.choose("sheet", problem, choices) or "", "")

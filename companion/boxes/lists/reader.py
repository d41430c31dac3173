"""Reads a list from the top. Each line becomes a heading, a card or a question."""

import re
from collections.abc import Callable
from itertools import pairwise

from companion.boxes.drafts import DeckCard
from companion.boxes.files import WORKBOOK
from companion.boxes.included import known_cities, known_city
from companion.boxes.lists import tables, words
from companion.boxes.lists.lines import read_lines, too_long
from companion.boxes.lists.questions import Questions, Unclear, on_line
from companion.boxes.lists.sections import Sections
from companion.boxes.lists.words import Entry
from companion.boxes.names import make_id
from companion.errors import Phrase
from companion.rules.model.box import MOST_CITIES, MOST_COPIES
from companion.typed_files import BadFile, Fields, plain
from companion.typed_files.fields import MOST_FAULTS
from companion.values import replace

MOST_COLUMNS = 50
MOST_QUESTIONS = 100
# Fewer rising numbers than this are plainly copies.
MAY_BE_NUMBERED = 4
_FIRST_NUMBER = re.compile(r" *#?([0-9]{1,4})(?: *[-–—:,;|\t] *| +)(?![x×*] )")


class Reader:
    def __init__(self, content: bytes, file: object, answers: dict[str, str]) -> None:
        """A name that comes again adds its copies."""
        self.cards: dict[str, DeckCard] = {}
        # By id, the line of each name that is no known city and has no sure colour.
        self.unsure: dict[str, int] = {}
        # The ids of those whose colour the list itself gives.
        self.coloured: set[str] = set()
        self.notes: list[Phrase] = []
        self.questions = Questions(answers)
        self._totalled = 0
        self._file, self._sections = file, Sections(self.questions, self.notes)
        lines = read_lines(content, file, self.questions)
        if content.startswith(WORKBOOK):
            self.notes.append(
                Phrase("Rows that are hidden or struck through count like any other.")
            )
        if headings := tables.find_headings(lines):
            self._read_table(lines, headings)
        else:
            self._read_list(lines)
        if not self.cards and not self.questions.asked:
            raise BadFile(
                Phrase("{file} names no city. Put one on each line, as “Lagos x2”.", file=file)
            )

    def faults(self) -> list[Phrase]:
        return [
            Phrase("{file}: {problem}", file=self._file, problem=it) for it in self.questions.open()
        ]

    def _read_list(self, lines: dict[int, str]) -> None:
        for at, (number, line) in enumerate(self._unnumbered(lines).items()):
            if at == 0 and words.column(line) == "name":
                self._title(number, line)
            else:
                self._read(number, line, words.entries)

    def _read_table(self, lines: dict[int, str], headings: tables.Headings) -> None:
        rows = {at: tables.split(it, headings.separator) for at, it in lines.items()}
        if len({at for cells in rows.values() for at in cells}) > MOST_COLUMNS:
            raise too_long(self._file)
        below = [at for at in rows if at > headings.line and rows[at] != headings.cells]
        columns = tables.find_columns(headings.cells, [rows[at] for at in below], self.questions)
        if columns is None:
            return
        if "name" not in columns:
            raise BadFile(
                Phrase("{file} has no column of names. Head one “City”.", file=self._file)
            )

        for number in (at for at in lines if at < headings.line):
            may_head = words.ASIDE.match(plain(lines[number])) or words.sort_of(lines[number])
            if not (may_head and self._sections.take_heading(number, lines[number])):
                self._title(number, lines[number])
        # A row is shown, and corrected, with only the cells that are used.
        used = sorted(columns.values())
        shown = {use: used.index(at) for use, at in columns.items()}

        def entries(line: str) -> list[Entry]:
            return [tables.entry(tables.split(line, ";"), shown)]

        for number in below:
            if not self._sections.take_heading(number, ";".join(rows[number].values())):
                cells = (rows[number].get(at, "").replace(";", ",") for at in used)
                self._read(number, "; ".join(cells), entries)

    def _title(self, number: int, line: str) -> None:
        text = line.strip(f' "{words.SEPARATORS}')[:60]
        self.notes.append(Phrase("Line {line} is the title: “{text}”.", line=number, text=text))

    def _unnumbered(self, lines: dict[int, str]) -> dict[int, str]:
        found = {at: match for at, it in lines.items() if (match := _FIRST_NUMBER.match(it))}
        rising = "".join(
            "+" if int(b[1]) == int(a[1]) + 1 else " " for a, b in pairwise(found.values())
        )
        if "+" * (MAY_BE_NUMBERED - 1) not in rising:
            return lines
        problem = on_line(min(found), Phrase("are the rising numbers before the names copies?"))
        choices = {"copies": Phrase("The copies"), "lines": Phrase("They number the lines")}
        answer = self.questions.choose("numbers", problem, choices)
        if answer == "lines":
            return lines | {at: lines[at][it.end() :] for at, it in found.items()}
        return lines if answer else {}

    def _read(self, number: int, line: str, entries: Callable[[str], list[Entry]]) -> None:
        if (problem := self._problem(number, line, entries)) is None:
            return
        key = f"line {number}"
        corrected = self.questions.answers.get(key)
        left = problem if corrected is None else self._problem(number, corrected, entries)
        problem = on_line(number, left or problem)
        self.questions.show_line(key, problem, line[: words.LONGEST_LINE], is_open=left is not None)
        if len(self.questions.asked) > MOST_QUESTIONS:
            raise BadFile(*self.faults()[:MOST_FAULTS] or too_long(self._file).causes)

    def _problem(
        self, number: int, line: str, entries: Callable[[str], list[Entry]]
    ) -> Phrase | None:
        """Takes the whole line in, or else nothing of it."""
        if len(line) > words.LONGEST_LINE:
            return Phrase("it is too long")
        if not line or self._sections.take_heading(number, line):
            return None
        if not self._sections.holds(number, line):
            return None
        cards = self.cards.copy()
        try:
            read = [(it, self._add(cards, it, line)) for it in entries(line)]
        except Unclear as unclear:
            return unclear.problem
        if len(cards) > MOST_CITIES:
            raise too_long(self._file)
        for entry, card in read:
            if card and not (entry.sort or known_city(entry.name)) and self._heading_for(entry):
                self.notes.append(Phrase("“{name}” is a new city.", name=entry.name))
            if card and (entry.sort or self._heading_for(entry)):
                self.coloured.add(card)
                self.unsure.pop(card, None)
            elif card and card not in self.cards and not known_city(entry.name):
                self.unsure[card] = number
        self.cards = cards
        return None

    def _add(self, cards: dict[str, DeckCard], entry: Entry, line: str) -> str | None:
        """The card's id."""
        if words.is_total(entry.name):
            total = sum(it.copies for it in cards.values())
            if entry.copies not in (total, total - self._totalled):
                raise Unclear(Phrase("the cards above it come to {count}", count=total))
            self._totalled = total
            return None
        known = known_cities().get(key := known_city(entry.name) or make_id(entry.name))
        name, colour = (known.names["en"], known.colour) if known else (entry.name, None)
        card = cards.get(key) or DeckCard(id=key, name=name, colour=colour, copies=0)
        sort = entry.sort or self._heading_for(entry)
        is_settled = key in self.coloured or (known and (key in cards or not entry.sort))
        sorted_card = _with_sort(card, sort) if sort else card
        if is_settled and sorted_card != card:
            raise Unclear(Phrase("“{name}” has two colours", name=entry.name))
        if key in cards and re.search(r"[-–—] *[0-9]|^[-–—](?! )", line) and not entry.position:
            raise Unclear(
                Phrase("“{name}” comes again with a dash. Is it a minus?", name=entry.name)
            )
        if card.copies + entry.copies > MOST_COPIES:
            raise Unclear(Phrase("a card has at most {most} copies", most=MOST_COPIES))
        latitude, longitude = entry.position or (card.latitude, card.longitude)
        copies = card.copies + entry.copies
        cards[key] = replace(sorted_card, copies=copies, latitude=latitude, longitude=longitude)
        return key

    def _heading_for(self, entry: Entry) -> str | None:
        """A heading's colour makes no new city of a slip, or of what may be another heading."""
        colour, name = self._sections.colour, entry.name
        if colour and not known_city(name) and (words.NO_CITY.search(name) or near_city(name)):
            return None
        return colour


def near_city(name: str) -> str | None:
    names = (it for city in known_cities().values() for it in city.names.values())
    return Fields.nearest(name, names, likeness=0.78)


def _with_sort(card: DeckCard, sort: str) -> DeckCard:
    is_city = sort not in ("special", "free")
    return replace(card, colour=sort if is_city else None, counts=sort != "free")

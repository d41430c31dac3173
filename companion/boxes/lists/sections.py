"""The headings within a list: a colour, or a pile that is in the deck or out of it."""

import re

from companion.boxes.included import known_city
from companion.boxes.lists import words
from companion.boxes.lists.questions import Questions, on_line
from companion.errors import Phrase
from companion.typed_files import plain

CHOICES = {"in": Phrase("They are in the deck"), "out": Phrase("Leave them out")}


class Sections:
    def __init__(self, questions: Questions, notes: list[Phrase]) -> None:
        self.colour: str | None = None
        self._questions, self._notes = questions, notes
        self._is_in = True
        # The line of the latest card under the latest heading.
        self._last_card: int | None = None
        # A pile that is out begins with a colour, so any later colour may be part of it.
        self._is_nested = False

    def take_heading(self, number: int, line: str) -> bool:
        """Whether the line is a heading."""
        # A heading may give its total, which says nothing that the cards do not.
        text = re.sub(r"\(\d+\)", "", line).strip(f' "{words.SEPARATORS}')
        if len(text) > words.LONGEST_LINE:
            return False
        word, (first, *others) = plain(text), words.parts(text) or [""]
        names_no_city = bool(words.NO_CITY.search(first))
        is_card = any(known_city(it) or words.count(it) is not None for it in (first, *others))
        if (
            is_card
            or not word
            or (others and (not names_no_city or any(map(words.sort_of, others))))
        ):
            return False
        if colour := words.colour_headed(text):
            self._is_nested |= not self._is_in and self._last_card is None
            self._is_in = not self._is_nested or self._ask(number, text)
        elif words.GONE.fullmatch(word):
            self._notes.append(
                Phrase("The cards under “{text}” were left out.", text=text.strip(":"))
            )
            self._is_in, self._is_nested = False, False
        elif words.PILE.fullmatch(word):
            self._is_in, self._is_nested = True, False
        elif names_no_city or not self._is_in or text.endswith(":") or text.startswith("#"):
            self._is_in, self._is_nested = self._ask(number, text), False
        else:
            return False
        self.colour, self._last_card = colour, None
        return True

    def holds(self, number: int, line: str) -> bool:
        """Whether a card is in the deck. An empty line may have ended a pile that is out."""
        if not self._is_in and self._last_card not in (None, number - 1):
            self._is_in = self._ask(number, line)
        self._last_card = number
        return self._is_in

    def _ask(self, number: int, text: str) -> bool:
        problem = Phrase(
            "“{text}” begins some cards. Are they in the deck?", text=text.strip(":# ")[:60]
        )
        return (
            self._questions.choose(f"section {number}", on_line(number, problem), CHOICES) == "in"
        )

"""What a list leaves open, and the player's answers."""

from typing import NamedTuple

from companion.errors import Phrase


class Unclear(Exception):
    def __init__(self, problem: Phrase) -> None:
        self.problem = problem


class Question(NamedTuple):
    problem: Phrase
    # Empty for a line, which is answered by its corrected text, or left out by an empty one.
    choices: dict[str, Phrase]
    line: str
    is_open: bool


class Questions:
    def __init__(self, answers: dict[str, str]) -> None:
        self.answers = answers
        self.asked: dict[str, Question] = {}

    def choose(self, key: str, problem: Phrase, choices: dict[str, Phrase]) -> str | None:
        answer = self.answers.get(key)
        self.asked[key] = Question(problem, choices, "", answer not in choices)
        return answer if answer in choices else None

    def show_line(self, key: str, problem: Phrase, line: str, *, is_open: bool) -> None:
        self.asked[key] = Question(problem, {}, line, is_open)

    def open(self) -> list[Phrase]:
        return [it.problem for it in self.asked.values() if it.is_open]


def on_line(number: int, problem: Phrase) -> Phrase:
    return Phrase("line {number}: {problem}", number=number, problem=problem)

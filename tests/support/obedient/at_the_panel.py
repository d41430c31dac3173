"""The obedient table's eyes and fingers at the panel: its pins, and the words really drawn."""

import random
import re

from tests.support.rig import TAP, Rig
from tests.support.rulebook import CITIES, COLOUR

ASKED = {
    "Whose epidemic": "whose",
    "is overdue": "overdue",
    "End actions": "end-actions",
    "Epidemic: bottom card": "bottom",
    r"of \d is…": "top",
    "Which bottom card": "bottom",
    "Which card came": "which",
    "^Which has most cubes": "strain",
    "^Discard which card": "discard",
}


class AtThePanel:
    def __init__(self, board, folder, new_game, **habits):
        self.board, self.folder, self.rng = board, folder, random.Random(new_game.seed)
        self.rig = Rig.wired(board, folder, new_game)
        self.live.change_habits(habits, "panel")
        self.rig.wait(1)

    @property
    def live(self):
        return self.rig.live

    def close(self):
        self.rig.close()

    def restart(self):
        self.rig.close()
        self.rig = Rig.wired(self.board, self.folder)
        self.rig.wait(1)

    def lines(self):
        return self.rig.panel.describe()["lines"]

    def blocks(self):
        """Of the bottom row, only Outbreak's condition is an instruction."""
        *lines, keys = self.lines()
        if self.asks():
            return ["Shuffle the discards"] * ("Discards on top first" in lines)
        return [" ".join([*lines, *(it for it in ("If full", "If it had any") if it in keys)])]

    def page(self):
        snapshot = self.live.snapshot
        return snapshot.revision, snapshot.narration.at, self.blocks()

    def asks(self):
        words = " ".join(self.lines())
        return next((asked for sign, asked in ASKED.items() if re.search(sign, words)), None)

    def has_more(self):
        return "More" in self.lines()[-1]

    def is_resting(self):
        return self.rig.screen.kind in ("turn", "face-up", "hands")

    def tap(self, key):
        """One press in four is a double tap."""
        if self.rng.random() < 0.25:
            self.rig.press(key, pause=self.rng.uniform(0.12, 0.3) - TAP)
        self.rig.press(key, pause=0.55)

    def draw(self):
        self.tap("draw")

    def epidemic(self):
        self.tap("epidemic")

    def undo(self):
        self.tap("undo")

    def answer(self, yes):
        self.tap("outbreak" if yes else "draw")

    def outbreak(self, city, card, colour=None):
        """By its key where the screen shows that city or its chain, and else from the menu."""
        kind, words = self.rig.screen.kind, " ".join(self.lines())
        if kind == "undo":
            return self.tap("outbreak")
        in_a_chain = words.startswith("Outbreak")
        if in_a_chain or (city == card and CITIES[city]["name"] in words and not self.is_resting()):
            self.tap("outbreak")
        else:
            self.rig.press("menu")
        if self.rig.screen.kind == "menu":
            self._select("outbreak")
        if self.rig.screen.kind == "suspects":
            self._select(f"{city} {card}" + " purple" * (colour == "purple"))
        return None

    def ran_out(self):
        self._menu("ran-out")

    def count(self, cubes):
        self._menu("count", "shown")
        while self.rig.screen.body.value != cubes:
            self.rig.press("draw")
        self.tap("outbreak")

    def redo(self):
        self._menu("redo")

    def cure(self, colour):
        self._menu(f"cure {colour}")

    def name(self, city):
        while city not in self.rig.rows():
            self._select(COLOUR.get(city, ""))
        self._select(city)

    def pick(self, card):
        self._select(card)

    def choose(self, label):
        if label == "yes":
            self.tap("outbreak")
        else:
            self._select(next(it.id for it in self.rig.screen.body.rows if label in it.text))

    def elsewhere(self, command):
        self.live.play([command], "phone")
        self.rig.wait(1)

    def _menu(self, *rows):
        self.rig.press("menu")
        for row in rows:
            self._select(row)

    def _select(self, row):
        self.rig.move_to(row)
        self.tap("outbreak")

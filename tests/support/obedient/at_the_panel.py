"""The obedient table's eyes and fingers at the panel: its pins, and the words really drawn."""

import random
import re

from tests.support.obedient.reading import read
from tests.support.rig import TAP, Rig
from tests.support.rulebook import COLOUR

ASKED = {
    "Whose epidemic": "whose",
    "is overdue": "overdue",
    "End actions|Lose the game": "end-actions",
    "^A tie": "strain",
    "^Which comes first|^Now the other card": "order",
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
        """The bottom row has the keys, or what was just entered."""
        *lines, _ = self.lines()
        if self.asks():
            return ["Shuffle the discards"] * ("Discards on top first" in lines)
        return [" ".join(lines)]

    def page(self):
        snapshot = self.live.snapshot
        return snapshot.revision, snapshot.narration.moves, self.blocks()

    def asks(self):
        words = " ".join(self.lines())
        return next((asked for sign, asked in ASKED.items() if re.search(sign, words)), None)

    def has_more(self):
        return "More" in self.lines()[-1]

    def is_held_back(self):
        return self.has_more() or "Next" in self.lines()[-1]

    def is_resting(self):
        """By step, the last cards stand for the turn's screen."""
        *lines, keys = self.lines()
        is_next = re.search(r"Next:|^Shown before Epid", " ".join(lines))
        runs_on = is_next and "Next" not in keys and self.live.habits.pace == "step"
        return (runs_on and not self.rig.state.is_full) or self.rig.screen.kind in ("turn", "pause")

    def tap(self, key):
        """One press in four is a double tap."""
        if self.rng.random() < 0.25:
            self.rig.press(key, pause=self.rng.uniform(0.12, 0.3) - TAP)
        self.rig.press(key, pause=0.55)

    def draw(self):
        self.tap("draw")

    def epidemic(self):
        self.tap("epidemic")
        if "more to read" in " ".join(self.lines()):
            self.tap("draw")
            self.tap("draw")

    def missed_epidemic(self):
        self._menu("corrections", "late-epidemic", "this-turn")

    def undo(self):
        self.tap("undo")

    def outbreak(self, city, card, colour=None):
        """By its key, unless that would take the card of another city."""
        if self.rig.screen.kind == "undo":
            return self.tap("draw")
        shown = read(self.blocks()[0].replace("Shown before:", ""))
        if (
            shown.kind != "outbreak"
            and len(shown.tasks) == 1
            and not shown.tasks[0].city == city == card
        ):
            self._menu("corrections", "outbreak")
        else:
            self.tap("outbreak")
        if self.rig.screen.kind == "suspects":
            self._select(f"{city} {card}" + " purple" * (colour == "purple"))
        return None

    def ran_out(self):
        self._menu("corrections", "end-game", "cubes")

    def redo(self):
        self._menu("corrections", "redo")

    def cure(self, colour):
        self._menu("cure", f"cure {colour}")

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
            rows = zip(self.rig.rows(), self.rig.screen.body.rows, strict=True)
            self._select(next(id_ for id_, row in rows if label in row.text))

    def elsewhere(self, command):
        self.live.play([command], "phone")
        self.rig.wait(2)

    def _menu(self, *rows):
        self.rig.press("menu")
        for row in rows:
            self._select(row)

    def _select(self, row):
        self.rig.move_to(row)
        self.tap("outbreak")

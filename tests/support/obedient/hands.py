"""The players' hands: they move cubes, pawns and real cards as the words say, and no further."""

from collections import Counter

from tests.support.rulebook import CITIES, CUBES_A_COLOUR


class Hands:
    def __init__(self, rng, cubes, pawns, *, vigilant):
        """`vigilant` players see for themselves when a city is full or shielded."""
        self.rng, self.vigilant = rng, vigilant
        self.cubes = Counter(cubes)
        self.pawns = dict(pawns)
        self.deck, self.discard = rng.sample(list(CITIES), len(CITIES)), []
        self.shielded = set()
        self.ran_short = False
        # The card being resolved, the cities that it found full and that are still to be entered,
        # and the cards of the step that wait behind them.
        self.card, self.waiting, self.unplaced = None, [], []
        self.placed_late = False
        # What they remember having added: for the plays in force, and for those just undone.
        self.added, self.undone = Counter(), Counter()

    def obey(self, reading):
        if reading.kind in ("step", "rest"):
            self._place_in_order(reading)
            return
        for task in reading.tasks:
            spot = task.city, task.colour
            match task.do:
                case "add" | "fill":
                    self._offer(task, reading)
                case "remove":
                    self.change(spot, -task.count)
                case "put-back":
                    self.change(spot, task.count)
                case "remove-added":
                    self.change(spot, -min(task.count, max(self.undone[spot], 0)))
                case "put-back-taken":
                    self.change(spot, min(task.count, max(-self.undone[spot], 0)))
                case "restore":
                    self.change(spot, -self.undone[spot])
                case "pawn":
                    self.pawns[task.name] = task.city
                case _:
                    self._move_cards(task)

    def change(self, spot, count):
        out = sum(n for (_, colour), n in self.cubes.items() if colour == spot[1])
        self.ran_short |= out + count > CUBES_A_COLOUR
        self.cubes[spot] += count
        assert 0 <= self.cubes[spot] <= 3, f"told to leave {self.cubes[spot]} cubes on {spot}"
        if self.undone[spot] * count < 0:
            self.undone[spot] += count
        elif count:
            self.added[spot] += count

    def turn_card(self, *, bottom):
        self.discard.append(self.deck.pop(-1 if bottom else 0))
        return self.discard[-1]

    def set_aside(self, city):
        (self.discard if city in self.discard else self.deck).remove(city)

    def _place_in_order(self, reading):
        if reading.kind == "step":
            self.unplaced += reading.tasks
        for task in reading.tasks:
            if self.unplaced[:1] == [task] and not (self.waiting or self.ran_short):
                self._offer(self.unplaced.pop(0), reading)
                self.placed_late |= reading.kind == "rest"

    def _offer(self, task, reading):
        spot, found = (task.city, task.colour), self.cubes[task.city, task.colour]
        if task.city in self.shielded:
            return
        wanted = 3 if task.do == "fill" else task.count
        if self.vigilant and reading.kind != "outbreak":
            self.card = task.city
        tops_up = task.do == "fill" and reading.kind == "outbreak"
        if self.vigilant and found + wanted > 3 and not tops_up and task.city not in self.waiting:
            self.waiting.append(task.city)
        capped = task.do == "fill" or self.vigilant
        self.change(spot, min(wanted, 3 - found) if capped else wanted)

    def _move_cards(self, task):
        match task.do:
            case "shuffle":
                self.deck[:0] = self.rng.sample(self.discard, len(self.discard))
                self.discard = []
            case "unshuffle" | "unshuffle-if" if task.do == "unshuffle" or not self.discard:
                self.discard[:0] = self.deck[: task.count]
                del self.deck[: task.count]
            case "to-top" | "to-bottom":
                self.discard.remove(task.city)
                self.deck.insert(0 if task.do == "to-top" else len(self.deck), task.city)
            case "to-discards":
                self.discard.append(task.city)
            case "discard":
                self.deck.remove(task.city)
                self.discard.append(task.city)
            case "set-aside":
                self.set_aside(task.city)

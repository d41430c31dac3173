"""A physical table whose players treat in silence and place only the cubes they are told to.

It keeps two boards: the players' own, and the one that the rulebook gives for the same cards.
"""

import random
from collections import Counter
from dataclasses import dataclass

from tests.support import rulebook
from tests.support.rulebook import CITIES, COLOURS, NEIGHBOURS, Board, InfectionPile

MEDIC, SPECIALIST = "medic", "quarantine-specialist"
EVENTS = ("forecast", "one-quiet-night", "resilient-population")


@dataclass(frozen=True)
class Habits:
    """How a group sets up and plays. Chances are for each opportunity."""

    edition: int = 2
    players: int = 4
    epidemics: int = 5
    deck: str = "dealt"
    shields: tuple[str, ...] = ()
    # Whether they told the companion about the shields, and so rely on its reminders.
    declares_shields: bool = True
    treats: int = 2
    fullest_first: bool = True
    cure_chance: float = 0.0
    cure_turns: tuple[int, ...] = ()
    event_chance: float = 0.0
    count_chance: float = 0.0

    @classmethod
    def random(cls, seed):
        rng = random.Random(f"habits {seed}")
        edition = rng.choice([1, 2])
        roles = [MEDIC, SPECIALIST] if edition == 2 else [MEDIC]
        return cls(
            edition=edition,
            players=rng.randint(2, 4),
            epidemics=rng.randint(4, 6),
            deck=rng.choice(["dealt", "real"]),
            shields=tuple(role for role in roles if rng.random() < 0.6),
            declares_shields=rng.random() < 0.7,
            treats=rng.choice([0, 1, 2, 2, 3, 4, 6]),
            fullest_first=rng.random() < 0.7,
            cure_chance=rng.choice([0.0, 0.1, 0.25]),
            event_chance=rng.choice([0.0, 0.1, 0.3]),
            count_chance=rng.choice([0.0, 0.0, 0.5]),
        )


class Table:
    def __init__(self, seed, habits):
        self.rng = random.Random(f"table {seed}")
        self.habits = habits
        self.board, self.by_the_book = Board(), Board()
        self.pile = InfectionPile(self.rng)
        self.player_cards = rulebook.stack_player_deck(self.rng, habits.players, habits.epidemics)
        self.pawns = dict.fromkeys(habits.shields, "atlanta")
        self.cured, self.eradicated, self.marked = set(), set(), set()
        self.events = list(EVENTS)
        self.quiet_night = False
        self.epidemics = 0
        self.setting_up = True
        self.ran_short = False
        # The endings that the rulebook allows to be named; empty while the game goes on.
        self.endings = set()
        self.seen = Counter()

    @property
    def rate(self):
        return rulebook.RATES[self.epidemics]

    def chance(self, chance):
        return self.rng.random() < chance

    # What the players do of their own accord.

    def act(self):
        """A turn's actions. Returns what they enter: ("cure" or "eradicate", colour)."""
        self.setting_up = False
        self.seen["turn"] += 1
        self.move_pawns()
        for _ in range(self.habits.treats):
            self._treat()
        news = []
        uncured = [colour for colour in COLOURS if colour not in self.cured]
        if self.chance(self.habits.cure_chance) or self.seen["turn"] in self.habits.cure_turns:
            news.append(("cure", self.rng.choice(uncured)))
            self.cured.add(news[0][1])
            self._sweep()
            if len(uncured) == 1:
                self.endings = {"won"}
                return news
        for colour in sorted(self.eradicated - self.marked):
            if self.chance(0.3):
                self.marked.add(colour)
                news.append(("eradicate", colour))
        return news

    def move_pawns(self):
        infected = sorted({city for city, _ in +self.board.cubes})
        for role in self.pawns:
            self.pawns[role] = self.rng.choice(infected or list(CITIES))
        self._sweep()

    def pick_event(self, allowed=EVENTS):
        held = [event for event in self.events if event in allowed]
        if not self.pile.discard and "resilient-population" in held:
            held.remove("resilient-population")
        if not held or not self.chance(self.habits.event_chance):
            return None
        event = self.rng.choice(held)
        self.events.remove(event)
        self.seen[event] += 1
        self.quiet_night |= event == "one-quiet-night"
        return event

    def remove_a_discard(self):
        return self.pile.discard.pop(self.rng.randrange(len(self.pile.discard)))

    def reorder(self, shown):
        assert len(shown) == 6
        order = self.rng.sample(list(shown), 6)
        self.pile.forecast(order)
        return order

    def take_player_cards(self):
        """The number of epidemics drawn."""
        if len(self.player_cards) < 2:
            self.endings = {"cards"}
            return 0
        epidemics = self.player_cards.pop(0) + self.player_cards.pop(0)
        self.seen["double epidemic"] += epidemics == 2
        return epidemics

    def card_to_name(self, *, bottom=False):
        if self.habits.deck == "dealt":
            return None
        return self.pile.bottom() if bottom else self.pile.top(1)[0]

    def _treat(self):
        spots = sorted(+self.board.cubes)
        if not spots:
            return
        if self.habits.fullest_first:
            most = max(self.board.cubes.values())
            spots = [spot for spot in spots if self.board.cubes[spot] == most]
        elif cured := [spot for spot in spots if spot[1] in self.cured]:
            spots = cured
        spot = self.rng.choice(spots)
        self._remove(spot, self.board.cubes[spot] if spot[1] in self.cured else 1)
        self._sweep()

    def _remove(self, spot, cubes):
        self.board.cubes[spot] -= cubes
        self.by_the_book.cubes[spot] -= cubes

    def _sweep(self):
        for colour in self.cured:
            if MEDIC in self.pawns:
                spot = self.pawns[MEDIC], colour
                self._remove(spot, self.board.cubes[spot])
            if self.board.supply(colour) == rulebook.CUBES_A_COLOUR:
                self.eradicated.add(colour)

    # What the rulebook makes of a card.

    def card_turned(self, city, *, epidemic=False):
        assert not self.endings, f"the companion played on after the game was over: {self.endings}"
        self.check_board()
        cubes = 3 if epidemic else 1
        if self.setting_up:
            cubes = rulebook.SETUP_CUBES[len(self.pile.discard)]
        self.epidemics += epidemic
        self.pile.turn(city, bottom=epidemic)
        before = self.by_the_book.outbreaks
        self.endings = self.by_the_book.infect(city, cubes, self._blocked)
        self.seen["infection cards"] += 1
        self.seen["chain"] += self.by_the_book.outbreaks > before + 1

    def _blocked(self, city, colour):
        return colour in self.eradicated or self._shielded(city, colour)

    def _shielded(self, city, colour):
        specialist = self.pawns.get(SPECIALIST)
        if specialist and not self.setting_up and city in (specialist, *NEIGHBOURS[specialist]):
            return True
        return colour in self.cured and self.pawns.get(MEDIC) == city

    # What the players do when the companion speaks.

    def overflows(self, city, colour, cubes):
        """Places what fits, by the rules that the players know. True if the city breaks out."""
        if self._blocked(city, colour):
            return False
        room = 3 - self.board.cubes[city, colour]
        wanted, supply = min(cubes, room), self.board.supply(colour)
        self.ran_short |= supply < wanted
        self.board.cubes[city, colour] += min(wanted, supply)
        return cubes > room

    # The verdicts.

    def check_board(self):
        assert +self.board.cubes == +self.by_the_book.cubes
        assert self.board.outbreaks == self.by_the_book.outbreaks

    def check_reminders(self, city, colour, caveats):
        """A cube is held back only for a reason that the companion reminds the players of."""
        if colour in self.eradicated:
            self.seen["eradication not yet marked"] += 1
            assert "none-left" in caveats
        elif self._shielded(city, colour):
            self.seen["shielded"] += 1
            assert "shielded" in caveats or not self.habits.declares_shields

    def check_box(self, view):
        """Compares the box's public state with the table, when no card is being resolved."""
        if self.endings or view["outcome"]:
            assert view["outcome"] in self.endings
            self.seen[view["outcome"]] += 1
        assert view["outbreaks"] == self.board.outbreaks
        if view["outcome"] in ("outbreaks", "cubes"):
            # Players who say that the cubes ran out do not say at which card.
            told = view["outcome"] == "cubes"
            assert view["lost_to"] == (None if told else self.pile.discard[-1])
            return
        self.check_board()
        for (city, colour), cubes in (+self.board.cubes).items():
            assert cubes <= view["cubes"][city][colour] <= 3
        for colour in COLOURS:
            assert 0 <= view["supply"][colour] <= self.board.supply(colour)
            assert (view["cures"][colour] != "none") == (colour in self.cured)
            assert view["cures"][colour] != "eradicated" or colour in self.eradicated
        assert view["rate"] == self.rate
        assert view["player_deck"]["left"] == len(self.player_cards)
        assert view["infection"]["groups"] == [sorted(packet) for packet in self.pile.packets]
        assert sorted(view["infection"]["discard"]) == sorted(self.pile.discard)

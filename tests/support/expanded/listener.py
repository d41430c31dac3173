"""Keeps the book's game in step with the companion's, by hearing only which cards were turned."""

from collections import Counter

from companion.rules import effects
from tests.support.expanded.book import EMERGENCIES, MUTATION_EVENTS, Book
from tests.support.rulebook import InfectionPile


class Listener:
    """It fails if a card comes from the wrong end, or if one too many or too few is turned."""

    def __init__(self, challenges, players, rng):
        self.book, self.pile = Book(challenges, players), InfectionPile(rng)
        self.seen = Counter()
        self._has_stepped = False
        self._begin(self.book.setup())

    @property
    def wants(self):
        """What the book is waiting for, if anything."""
        return self._wants

    def peek(self, end):
        """The real card at one end, for the players to name."""
        self._reshuffle_if_empty()
        return self.pile.bottom() if end == "bottom" else self.pile.top(1)[0]

    def hear(self, happened):
        book = self.book
        for effect in happened:
            if book.losses:
                return
            match effect:
                case effects.PlayerCardsTaken():
                    self._has_stepped = False
                case effects.EpidemicStruck(city, card=card):
                    self.seen[card] += 1
                    self._begin(book.epidemic(card))
                    self._turn("bottom", city)
                case effects.CardResolved(card) if card in MUTATION_EVENTS + EMERGENCIES:
                    self.seen[card] += 1
                    self._begin(book.special_card(card))
                case effects.StrainNamed(colour):
                    assert colour in self._wants
                    self._send(colour)
                case effects.CardDrawn(city, number, _, setup):
                    if not setup:
                        self._step()
                    self._turn("top", city)
                    if setup and number == 9 and book.purple == "superbug":
                        self.pile.packets.insert(0, ["superbug"])
                case effects.BottomDrawn(city) | effects.InfectionCardMoved(city, "bottom-aside"):
                    self._turn("bottom", city)
                case effects.InfectionCardMoved(city, "seen-discard"):
                    self.pile.packets.remove([city])
                    book.discard.append(city)
                case effects.Looked(city, number):
                    known = self.pile.top(number - 1)
                    self.pile.forecast([*known, city])
                case effects.ForecastOrdered(cities):
                    self.pile.forecast(cities)
                case effects.EventPlayed("resilient-population", city):
                    book.discard.remove(city)
                case effects.EventPlayed(card):
                    self.seen[card] += 1
                    book.play_event(card)
                case effects.Intensified():
                    assert self._wants is None
                    self.shuffle_on_top()
                case effects.TurnEnded():
                    self._step()
                    assert self._wants is None or book.losses, "the step ended early"
                    book.end_turn()

    def check_deck(self, view):
        assert view["infection"]["groups"] == [sorted(it) for it in self.pile.packets]
        assert sorted(view["infection"]["discard"]) == sorted(self.book.discard)

    def _step(self):
        if not self._has_stepped:
            self._has_stepped = True
            self._begin(self.book.step())

    def _begin(self, playing):
        assert getattr(self, "_wants", None) is None, "a card was left unfinished"
        self._playing = playing
        self._send(None)

    def _send(self, value):
        try:
            self._wants = self._playing.send(value)
        except StopIteration:
            self._wants = None

    def _turn(self, end, card):
        assert self._wants == end, f"{card} came from the {end}, and the book wanted {self._wants}"
        self._reshuffle_if_empty()
        self.pile.turn(card, bottom=end == "bottom")
        self.seen[card if card == self.book.special else "city"] += 1
        self._send(card)

    def _reshuffle_if_empty(self):
        if not self.pile.packets:
            self.shuffle_on_top()

    def shuffle_on_top(self):
        self.pile.discard, self.book.discard = self.book.discard, []
        self.pile.intensify()

"""The odds under a challenge, the slow way: the book plays every way that both decks can lie.

It reads a state between turns, and shares no code with the product.
"""

from collections import Counter, defaultdict

from tests.support.expanded.book import (
    BRINK_EPIDEMICS,
    EMERGENCIES,
    LAB_EPIDEMICS,
    MUTATION_EVENTS,
    Book,
)
from tests.support.rulebook import NEIGHBOURS

# These two take a bottom card. The infection deck cannot tell the others apart.
TAKE_A_CARD = ("disease-hot-spot", "patient-zero")


def every_way(play):
    """Calls `play(choose)` once for each way that its choices can go. Yields (chance, result)."""
    waiting = [()]
    while waiting:
        given, made, chances = waiting.pop(), [], []

        def choose(weights, given=given, made=made, chances=chances):
            options = [it for it, weight in weights.items() if weight]
            if len(made) >= len(given):
                waiting.extend((*made, it) for it in options[1:])
            made.append(given[len(made)] if len(made) < len(given) else options[0])
            chances.append(weights[made[-1]] / sum(weights.values()))
            return made[-1]

        result, chance = play(choose), 1.0
        for it in chances:
            chance *= it
        yield chance, result


class Turns:
    """One way that the next turns go, if nobody acts."""

    def __init__(self, state, turns, choose, *, cubes):
        self.state, self.choose, self.follows_cubes = state, choose, cubes
        self.book = book = Book(state.table.challenges, len(state.players))
        if not cubes:
            book.infect = lambda *_, **__: None
        book.cubes.update({(c, of): n for of, held in state.cubes.items() for c, n in held.items()})
        book.stock = {of: n - state.cubes_lost.get(of, 0) for of, n in state.box.cubes.items()}
        book.outbreaks, book.epidemics, book.strain = state.outbreaks, state.epidemics, state.strain
        book.eradicated = {of for of, it in state.cures.items() if it == "eradicated"}
        book.discard = list(state.infection.discard)
        book.patient = next((it.card for it in state.modifiers if it.card), None)
        for it in state.lasting:
            book.play_event(it.id)
        guard = next((it.city for it in state.players if it.role == "quarantine-specialist"), None)
        book.shielded = lambda city, _: guard is not None and city in (guard, *NEIGHBOURS[guard])
        self.groups = [list(it.cards) for it in state.infection.groups]
        self.turned, self.epidemics = [], []
        cards = self._player_cards(2 * turns)
        for turn in range(turns):
            self._turn(cards[2 * turn : 2 * turn + 2])

    def _player_cards(self, count):
        """Each card that acts is put among the next few places, or further down."""
        state, deck = self.state, self.state.player_deck
        near, far = dict.fromkeys(range(deck.drawn + 1, deck.drawn + count + 1)), Counter()

        def place(card, first, last):
            free = {at: 1 for at in near if first <= at <= last and near[at] is None}
            below = len(range(max(first, max(near) + 1), last + 1))
            at = self.choose(free | {None: below - far[first, last]})
            if at is None:
                far.update({(first, last), (1, deck.size)})
            else:
                near[at] = card

        piles = list(zip((1, *(it + 1 for it in deck.ends)), deck.ends, strict=False))
        for pile in piles[state.epidemics :]:
            place("epidemic", *pile)
        if "emergency-events" in state.table.challenges:
            for pile in piles[sum(it in EMERGENCIES for it in state.cards_drawn) :]:
                place("emergency", *pile)
        for card in MUTATION_EVENTS if self.book.special == "mutation" else ():
            if card not in state.cards_drawn:
                place(card, 1, deck.size)
        self.seen = list(state.cards_drawn)
        return list(near.values())

    def _unseen(self, pool, apart):
        """One of the others stands for them all."""
        unseen = [it for it in pool if it not in self.seen]
        others = [it for it in unseen if it not in apart]
        weights = {it: 1 for it in unseen if it in apart} | dict.fromkeys(others[:1], len(others))
        self.seen.append(self.choose(weights))
        return self.seen[-1]

    def _turn(self, cards):
        book, table = self.book, self.state.table
        for _ in range(cards.count("emergency")):
            self._play(book.special_card(self._unseen(EMERGENCIES, TAKE_A_CARD)), "bottom")
        for card in (it for it in cards if it in MUTATION_EVENTS):
            self._play(book.special_card(card), "bottom")
        for _ in range(cards.count("epidemic")):
            pool = BRINK_EPIDEMICS + LAB_EPIDEMICS * ("in-the-lab" in table.expansions)
            apart = (
                pool
                if self.follows_cubes
                else ("rate-effect", "hidden-pocket")[: 1 + bool(book.eradicated)]
            )
            card = self._unseen(pool, apart) if "virulent-strain" in table.challenges else None
            self._play(book.epidemic(card), "epidemic")
            self._shuffle()
        self._play(book.step(), "bottom")
        self.epidemics.append(cards.count("epidemic"))
        book.end_turn()

    def _shuffle(self):
        self.groups.insert(0, self.book.discard)
        self.book.discard = []

    def _play(self, playing, bottom_is):
        card = None
        try:
            while True:
                end = playing.send(card)
                if not any(self.groups):
                    self._shuffle()
                group = [it for it in self.groups if it][0 if end == "top" else -1]
                group.remove(card := self.choose(Counter(sorted(group))))
                is_city = card != self.book.special
                self.turned.append(
                    (card, "top" if end == "top" else bottom_is if is_city else "bottom")
                )
        except StopIteration:
            pass


def this_turn(state, *, cubes=True):
    """Every figure by its path in /api/odds."""
    sums = defaultdict(float)
    names = {"top": "drawn", "epidemic": "epidemic", "bottom": "bottom"}
    for chance, way in every_way(lambda choose: Turns(state, 1, choose, cubes=cubes)):
        book, steps = way.book, way.book.outbreaks - state.outbreaks
        sums["epidemics", way.epidemics[0]] += chance
        sums["outbreaks", steps] += chance
        sums[("outbreak",)] += chance * (steps > 0)
        sums[("expected_outbreaks",)] += chance * steps
        sums[("loss",)] += chance * bool(book.losses)
        for lost in book.losses:
            sums["losses", lost] += chance
        for city in {city for city, _ in book.broken}:
            sums["cities", city, "outbreak"] += chance
        for (card, end), copies in Counter(way.turned).items():
            sums["cities", card, names[end]] += chance
            sums["cities", card, "copies"] += chance * copies * (end == "top")
    return sums


def this_round(state):
    """By (card, figure), up to the active player's next turn."""
    sums = defaultdict(float)
    for chance, way in every_way(
        lambda choose: Turns(state, len(state.players), choose, cubes=False)
    ):
        for card in {card for card, _ in way.turned}:
            sums[card, "drawn"] += chance * ((card, "top") in way.turned)
    return sums

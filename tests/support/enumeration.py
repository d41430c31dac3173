"""The odds the slow way: every place of every epidemic, and every order of the cards.

It reads a state's fields and shares no code with the product. What keeps a cube off a city is
decided in `Position.blocked` alone, and what a card does in `Position.play` alone.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product

from tests.support.rulebook import COLOUR, NEIGHBOURS


@dataclass
class Board:
    cubes: Counter  # by (city, colour)
    supply: dict
    # Each (city, colour) that has broken out from now on, as often as it has.
    outbreaks: list = field(default_factory=list)

    def copy(self):
        return Board(self.cubes.copy(), dict(self.supply), list(self.outbreaks))


def take(groups, end):
    """Each card that can lie at one end, with its chance and the groups that it leaves."""
    group = groups[end]
    for card, copies in Counter(group).items():
        rest = list(group)
        rest.remove(card)
        kept = (tuple(rest),) if rest else ()
        yield card, copies / len(group), kept + groups[1:] if end == 0 else groups[:-1] + kept


def turn_card(groups, discard, kind):
    """The same for a whole move, with the discards. The card is None if the deck has run out."""
    if not groups:
        yield None, 1, groups, discard
        return
    for card, chance, rest in take(groups, -1 if kind == "epidemic" else 0):
        pile = tuple(sorted((*discard, card)))
        yield (
            (card, chance, (pile, *rest), ()) if kind == "epidemic" else (card, chance, rest, pile)
        )


def moves(epidemics, cards):
    return ("epidemic",) * epidemics + ("infect",) * cards


def guarded(state):
    """The (city, colour) pairs that take no cube. Only `full` knows where the pawns are."""
    for player in state.players:
        if player.city and player.role == "quarantine-specialist":
            yield from product((player.city, *NEIGHBOURS[player.city]), state.cures)
        if player.city and player.role == "medic":
            yield from ((player.city, of) for of, cure in state.cures.items() if cure != "none")


class Position:
    def __init__(self, state, shielded=frozenset()):
        """`shielded` holds further (city, colour) pairs that take no cube."""
        self.state, self.shielded = state, {*shielded, *guarded(state)}
        self.groups = tuple(group.cards for group in state.infection.groups)
        self.discard = state.infection.discard
        if self.discard and (state.phase == "intensify" or not self.groups):
            self.groups, self.discard = (self.discard, *self.groups), ()
        self.cards = sorted({*state.box.cities, *state.box.infection_cards})
        self.mid_step = state.phase == "infect" and bool(state.step)
        self.no_cards = state.phase == "turn" and state.player_deck.left < 2

    def blocked(self, city, colour):
        return self.state.cures[colour] == "eradicated" or (city, colour) in self.shielded

    def play(self, board, card, kind):
        if card in COLOUR and self.state.phase != "setup":
            self._offer(board, card, COLOUR[card], 3 if kind == "epidemic" else 1, set())

    def _offer(self, board, city, colour, cubes, broken):
        queue = [(city, cubes)]
        for city, cubes in queue:
            if city in broken or self.blocked(city, colour):
                continue
            placed = min(cubes, 3 - board.cubes[city, colour])
            board.cubes[city, colour] += placed
            board.supply[colour] -= placed
            if placed < cubes:
                broken.add(city)
                board.outbreaks.append((city, colour))
                queue += [(neighbour, 1) for neighbour in NEIGHBOURS[city]]

    def board(self):
        state = self.state
        cubes = Counter({(c, of): n for of, held in state.cubes.items() for c, n in held.items()})
        supply = {
            colour: max(
                total - sum(state.cubes[colour].values()), state.counted_supply.get(colour, 0), 0
            )
            for colour, total in state.box.cubes.items()
        }
        return Board(cubes, supply)

    def is_known(self, city, colour):
        return self.state.is_full or (city, colour) in self.state.confirmed

    def known_board(self):
        """The board with only the counts given this turn."""
        board = self.board()
        for spot in list(board.cubes):
            if not self.is_known(*spot):
                del board.cubes[spot]
        return board

    def rate(self, more_epidemics):
        track = self.state.box.rate_track
        return track[min(self.state.epidemics + more_epidemics, len(track) - 1)]

    def _draws(self, later):
        """The unseen places in the player deck that this turn and the next few will take."""
        state, top = self.state, self.state.player_deck.drawn
        if state.phase == "turn":
            draws, top = [(top + 1, top + 2)], top + 2
        elif state.is_full and state.to_name != 1:
            draws = [(top - 1, top) if state.to_name else ()]
        elif state.is_full and not state.epidemics_this_turn:
            draws = [(top - 1, top)]
        elif state.phase != "setup" and not self.mid_step and state.epidemics_this_turn == 1:
            draws = [(top,)]
        else:
            draws = [()]
        draws += [(top + 2 * turn + 1, top + 2 * turn + 2) for turn in range(later)]
        return [draw for draw in draws if max(draw, default=0) <= state.player_deck.size]

    def epidemics(self, later):
        """The chance of each list of epidemics, one entry a turn from this one."""
        deck, draws = self.state.player_deck, self._draws(later)
        places = [place for draw in draws for place in draw]
        piles, state = [], self.state
        waiting, none_yet = state.epidemics_waiting, not state.epidemics_this_turn
        bounds = list(zip((0, *deck.ends), deck.ends, strict=False))
        for start, end in bounds[state.epidemics + waiting :]:
            # The card just drawn beside an epidemic can only be another if it opens a pile.
            unseen = [
                place
                for place in range(start + 1, end + 1)
                if place > deck.drawn or (place in places and (none_yet or place == start + 1))
            ]
            if set(unseen) & set(places):
                piles.append(unseen)
        found = Counter(
            tuple(sum(place in draw for place in stacking) for draw in draws)
            for stacking in product(*piles)
        )
        if state.to_name == 1:
            # Of two real cards one has been named, so at most one is an epidemic still to come.
            found = Counter({counts: ways for counts, ways in found.items() if counts[0] < 2})
        return {(now + waiting, *rest): n / found.total() for (now, *rest), n in found.items()}

    def schedules(self, later=0):
        """The chance of each list of (epidemics, infection cards)."""
        state = self.state
        if state.outcome or self.no_cards:
            return {((0, 0),): 1}
        found = {}
        for counts, chance in self.epidemics(later).items():
            turns, quiet = [], state.quiet_night
            for number, epidemics in enumerate(counts):
                cards = self.rate(sum(counts[: number + 1]))
                if number == 0 and state.phase == "setup":
                    cards = len(state.box.setup_draw) - len(state.step)
                elif number == 0 and self.mid_step:
                    cards = max(cards - len(state.step), 0)
                elif quiet:
                    cards, quiet = 0, False
                turns.append((epidemics, cards))
            found[tuple(turns)] = chance
        return found

    def _paths(self, kinds, groups, discard, board, chance, turned=()):
        if not kinds:
            yield chance, board, turned
            return
        for card, share, rest, pile in turn_card(groups, discard, kinds[0]):
            after = board.copy()
            self.play(after, card, kinds[0])
            seen = (*turned, (card, kinds[0]))
            yield from self._paths(kinds[1:], rest, pile, after, chance * share, seen)

    def odds(self, schedules=None, start=None):
        """Every figure by its path in /api/odds, such as ("cities", "lima", "drawn")."""
        state, start, sums = self.state, start or self.board(), defaultdict(float)
        for ((epidemics, cards),), weight in (schedules or self.schedules()).items():
            sums["epidemics", epidemics] += weight
            kinds = moves(epidemics, cards)
            for chance, board, turned in self._paths(
                kinds, self.groups, self.discard, start, weight
            ):
                count = len(board.outbreaks)
                losses = {
                    "outbreaks": state.outbreaks + count >= state.box.outbreak_limit,
                    "cubes": min(board.supply.values()) < 0,
                    "cards": self.no_cards,
                }
                if state.outcome:
                    losses = {way: way == state.outcome for way in losses}
                sums[("outbreak",)] += chance * (count > 0)
                sums[("expected_outbreaks",)] += chance * count
                sums["outbreaks", count] += chance
                sums[("loss",)] += chance * any(losses.values())
                for way, lost in losses.items():
                    sums["losses", way] += chance * lost
                for city in {city for city, _ in board.outbreaks}:
                    sums["cities", city, "outbreak"] += chance
                for (card, kind), copies in Counter(turned).items():
                    if card and kind == "infect":
                        sums["cities", card, "drawn"] += chance
                        sums["cities", card, "copies"] += chance * copies
                    elif card:
                        sums["cities", card, "epidemic"] += chance
        return sums

    def figures(self, schedules=None, start=None):
        """Loss, expected outbreaks and any outbreak: the order by which advice is ranked."""
        sums = self.odds(schedules, start)
        return tuple(sums[(name,)] for name in ("loss", "expected_outbreaks", "outbreak"))

    def epidemic_by(self):
        """By turn number, for the next eight turns whose player cards are still to be drawn."""
        state = self.state
        if state.outcome or self.no_cards:
            return {}
        skipped = state.phase != "turn"
        found = defaultdict(float)
        for counts, chance in self.epidemics(7 + skipped).items():
            for ahead in range(skipped, len(counts)):
                turn = state.player_deck.drawn // 2 + 1 + ahead - skipped
                found[turn] += chance * any(counts[: ahead + 1])
        return found

    def round(self):
        """By (card, figure), up to the active player's next turn."""
        later = len(self.state.players) - (self.state.phase != "setup")
        sums = defaultdict(float)
        for turns, weight in self.schedules(later).items():
            decks = {(self.groups, tuple(sorted(self.discard)), frozenset()): weight}
            for kind in (kind for turn in turns for kind in moves(*turn)):
                before, decks = decks, defaultdict(float)
                for (groups, discard, turned), chance in before.items():
                    for card, share, rest, pile in turn_card(groups, discard, kind):
                        decks[rest, pile, turned | {(card, kind)}] += chance * share
            for (_, _, turned), chance in decks.items():
                for card in {card for card, _ in turned if card}:
                    sums[card, "drawn"] += chance * ((card, "infect") in turned)
        return sums

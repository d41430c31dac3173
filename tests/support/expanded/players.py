"""A table that plays the expansions by one screen's words alone, beside the book's own game.

The players look at the game's state to decide what to press, as they would at their own cards.
"""

import random
import re
from collections import Counter

from companion import rules
from companion.live import state_view
from companion.rules import NewGame, Seat, effects
from companion.rules import commands as do
from companion.rules.content import EXPANSIONS
from companion.values import replace
from tests.support.expanded import reading
from tests.support.expanded.book import (
    EMERGENCIES,
    MUTATION_EVENTS,
    Book,
    stack_player_deck,
)
from tests.support.expanded.listener import Listener
from tests.support.obedient.reading import CITY
from tests.support.rulebook import CITIES

BEGINS_ANEW = (
    effects.CardDrawn,
    effects.EpidemicStruck,
    effects.BottomDrawn,
    effects.HeldCardActs,
    effects.StepSkipped,
)
EVENTS = ("commercial-travel-ban", "infection-zone-ban", "infection-rumor", "one-quiet-night")
IN_ORDER = re.compile(r"In this order|If not yet placed|\+\d (?:blue|yellow|black|red|purple)")
MOST_STEPS, MOST_SCREENS = 2500, 12


def new_game(seed, tracking, deck, challenges, players, epidemics):
    """The referee deals the player cards, to roles that move no cube by themselves."""
    game = NewGame(
        seed=seed,
        players=players,
        epidemics=epidemics,
        tracking=tracking,
        infection_deck=deck,
        expansions=tuple(it.id for it in EXPANSIONS.values() if tracking in it.levels),
        challenges=tuple(challenges),
    )
    roles = ("scientist", "researcher", "dispatcher", "generalist", "archivist")
    seats = tuple(Seat(role=it) for it in roles[:players])
    refereed = replace(game, players=seats, player_deck="dealt", hands="open")
    return refereed if tracking == "full" else game


class Players:
    def __init__(self, screen, seed, mischief=0.06):
        self.screen, self.rng, self.mischief = screen, random.Random(seed), mischief
        table, count = self.state.table, len(self.state.players)
        self.listener = Listener(table.challenges, count, self.rng)
        # Their own board. Of the rules, they use only that a city holds 3 and what is eradicated.
        self.board = Book(table.challenges, count)
        self.cards = stack_player_deck(self.rng, table.challenges, count, table.epidemics, lab=True)
        assert len(self.cards) == self.state.player_deck.size
        self.is_full = self.state.is_full
        self.events = list(EVENTS)
        self.owed, self.acted_in = [], 0
        # What they have done for the cards in play, and the full cities still to be entered.
        self.done, self.waiting, self.source, self.had_purple = set(), [], None, {}
        self.before = Counter()
        self.words = self.chain = ""
        self.seen = self.listener.seen

    @property
    def state(self):
        return self.screen.live.snapshot.state

    def play(self, turns=99):
        """Returns a tally of what came up."""
        book = self.listener.book
        for _ in range(MOST_STEPS):
            is_lost_unseen = self.board.ran_out and not self.state.tracks_cubes
            if self.state.outcome or self.state.turn > turns or is_lost_unseen:
                outcome = self.state.outcome or ("cubes" if is_lost_unseen else None)
                assert outcome in book.losses if book.losses else outcome in (None, "cards")
                self.seen[outcome or "unfinished"] += 1
                return self.seen
            if self.rng.random() < self.mischief and not self.screen.asks():
                self.rng.choice([self._undo_and_redo, self._restart])()
            else:
                self._play_on()
        raise AssertionError(f"stuck at {self.screen.blocks()}")

    def do(self, act, *arguments):
        earlier, before = self.screen.live.snapshot.revision, self.board.cubes.copy()
        act(*arguments)
        now = self.screen.live.snapshot
        assert now.revision - earlier <= 1, "one tap made two plays"
        if now.revision > earlier:
            self.before = before
            happened = now.latest.effects
            self.listener.hear(happened)
            anew = BEGINS_ANEW + (effects.CardResolved,) * self.is_full
            if any(isinstance(it, anew) for it in happened):
                self.done, self.source, self.had_purple = set(), None, {}
            self.seen["steps"] += any(self._begins_step(it) for it in happened)
            first = now.latest.commands[0]
            acts = getattr(first, "card", None) in MUTATION_EVENTS + EMERGENCIES
            if self.owed and (acts or isinstance(first, do.Epidemic)):
                self.owed.pop(0)
        self._look()

    @staticmethod
    def _begins_step(effect):
        # A Rumor can leave a step with no card, and it is a step all the same.
        if isinstance(effect, effects.StepSkipped):
            return effect.by == "infection-rumor"
        is_card = isinstance(effect, effects.CardDrawn) and not (effect.setup or effect.source)
        return is_card and effect.number == 1

    def _look(self):
        blocks = [" ".join(it.split()) for it in self.screen.blocks()]
        self.words = " ".join(blocks)
        if re.search("[Ss]huffle the discards", self.words) and self.state.phase == "intensify":
            self.listener.shuffle_on_top()
        if "Hinterlands die" in self.words and "die" not in self.done:
            self.done.add("die")
            self.seen["rolls"] += 1
        for block in blocks:
            is_chain = bool(re.search(" around | to: ", block))
            if is_chain and "Shown before" in block:
                continue
            # The referee names a chain's cities. Otherwise the players have entered its one.
            self.chain = [*re.findall(rf"Outbreaks? in ({CITY})", block), self.chain][0]
            source = self.source or self.chain
            for task in reading.tasks(block):
                key = source if is_chain else None, *task[:3]
                # They stop at a full city only in a list that says to keep its order.
                if key not in self.done and not (self.waiting and IN_ORDER.search(block)):
                    self.done.add(key)
                    had = self.board.cubes.copy()
                    self._obey(task, block, is_chain)
                    # The rest of a step is no part of the outbreak that held it up.
                    if self.source and not is_chain:
                        self.before += self.board.cubes - had

    def _obey(self, task, block, is_chain):
        board, (_, city, colour, count, when) = self.board, task
        self.seen[when or task.do] += 1
        if task.do == "top-up":
            for spot in [
                it for it, held in board.cubes.items() if (it[1], held) == (colour, count)
            ]:
                board.put(*spot, 1)
        elif task.do == "lose":
            board.stock[colour] -= min(count, board.stock[colour] - board.on_board(colour))
        elif task.do == "add":
            had_purple = self.had_purple.setdefault(city, board.cubes[city, "purple"])
            held = board.cubes[city, colour]
            count = {
                "two-if-none": 1 if held else 2,
                "if-any": int(held > 0),
                "if-had-purple": int(had_purple > 0),
                "if-had-purple-two": (had_purple > 0) * (1 if held else 2),
                # They mark every eradication at once.
                "if-gone": 0,
            }.get(when, count)
            if board.put(city, colour, count) and "up to 3" not in block:
                self._note_full(city, colour, is_chain)

    def _note_full(self, city, colour, is_chain):
        assert not self.is_full, f"the referee overfilled {city}"
        card = self.source[2] if is_chain else city
        if (city, colour, card) not in self.waiting:
            self.waiting.append((city, colour, card))

    def _play_on(self):
        screen, state = self.screen, self.state
        waiting = rules.prompt(state)
        if asked := screen.asks():
            self._reply(asked, waiting)
        elif waiting.type == "discard" and screen.is_resting():
            self.do(screen.elsewhere, do.Discard(state.players[waiting.seat].hand[0]))
        elif screen.is_held_back() and not self.waiting:
            self.do(screen.draw)
        elif self.board.ran_out:
            self.do(screen.ran_out)
        elif self.waiting and screen.has_more() and self.words.startswith("Outbreak"):
            self.do(screen.draw)
        elif self.waiting:
            city, colour, card = self.source = self.waiting.pop(0)
            self.seen["spread" if city == card else "chain"] += 1
            self.seen["purple outbreak"] += colour == "purple"
            self.do(screen.outbreak, city, card, colour)
        elif waiting.type == "turn" and screen.is_resting() and self.acted_in < state.turn:
            self._act()
        elif self.owed and waiting.type in ("turn", "infect", "intensify"):
            self.do(screen.epidemic)
        else:
            self.do(screen.draw)

    def _reply(self, asked, waiting):
        screen, board = self.screen, self.board
        if asked == "top" and waiting.type == "look":
            self.do(screen.name, self.listener.pile.top(waiting.number)[-1])
        elif asked in ("top", "bottom"):
            self._look()
            self.do(screen.name, self.listener.peek(asked))
        elif asked == "which":
            self.do(screen.pick, self.owed[0])
        elif asked == "strain":
            eligible = [it for it in board.stock if it != "purple" or board.purple != "mutation"]
            self.do(screen.choose, max(eligible, key=board.on_board))
        elif asked == "end-actions":
            self.do(screen.choose, "yes")
        elif asked == "order" or asked == "discard":
            self.do(screen.choose, "")
        else:
            assert asked == "whose"
            self.do(screen.choose, "drew it" if waiting.type == "turn" else "A second one")

    def _act(self):
        state, book, rng = self.state, self.listener.book, self.rng
        self._check()
        self.acted_in = state.turn
        for _ in range(rng.choice([2, 3, 4])):
            spots = sorted(+book.cubes, key=lambda it: (-book.cubes[it], it))[:4]
            if spots and (spot := rng.choice(spots))[1] not in book.cured:
                book.remove(*spot, 1)
                self.board.remove(*spot, 1)
                if self.is_full:
                    self.screen.elsewhere(do.SetCubes(*spot, book.cubes[spot]))
        if self.is_full:
            return
        if rng.random() < 0.1 and len(book.cured) < 3:
            self._cure(book.strain or rng.choice(sorted(book.stock)))
        if self.events and rng.random() < 0.2:
            self.do(
                self.screen.elsewhere, do.Event(self.events.pop(rng.randrange(len(self.events))))
            )
        drawn = [it for it in self.cards[state.player_deck.drawn :][:2] if it]
        self.owed = sorted(drawn, key=lambda it: (it not in EMERGENCIES, it not in MUTATION_EVENTS))
        if len(self.cards) - state.player_deck.drawn < 2:
            self.owed = []

    def _cure(self, colour):
        book = self.listener.book
        if colour in book.cured:
            return
        is_wiped_out = self.rng.random() < 0.6 or not book.on_board(colour)
        for board in (book, self.board):
            board.cured.add(colour)
            for (city, of), count in list(board.cubes.items()):
                board.remove(city, of, count * (is_wiped_out and of == colour))
        self.do(self.screen.elsewhere, do.Cure(colour))
        if is_wiped_out and self.state.cures[colour] != "eradicated":
            self.do(self.screen.elsewhere, do.Eradicate(colour))

    def _check(self):
        state, book = self.state, self.listener.book
        assert not book.losses
        assert +self.board.cubes == +book.cubes
        assert (self.board.stock, state.outbreaks) == (book.stock, book.outbreaks)
        assert (state.rate, state.strain) == (book.rate, book.strain)
        self.listener.check_deck(state_view(state))
        for (city, colour), count in (+book.cubes).items() if state.tracks_cubes else ():
            assert count <= state.count(city, colour), "a bound is below the truth"
        for colour, stock in book.stock.items() if state.tracks_cubes else ():
            assert rules.supply(state, colour) <= stock - book.on_board(colour)

    # Mischief.

    def _restart(self):
        self.screen.restart()
        self.seen["restart"] += 1
        self._look()

    def _undo_and_redo(self):
        """The undo must name every city whose cubes its play had changed."""
        screen, state = self.screen, self.state
        latest = screen.live.snapshot.latest
        if (
            not latest.commands
            or isinstance(latest.commands[0], do.SetCubes)
            or self.waiting
            or self.board.ran_out
            or self.acted_in > latest.state.turn
        ):
            return
        if self.acted_in == state.turn and state.phase == "turn":
            return
        # Each going on is taken back first.
        revision = screen.live.snapshot.revision
        for _ in range(MOST_SCREENS):
            screen.undo()
            if screen.live.snapshot.revision > revision:
                break
        words = " ".join(screen.blocks())
        while screen.has_more():
            screen.draw()
            words += " " + " ".join(screen.blocks())
        words = " ".join(words.split())
        for city, _ in self.board.cubes - self.before:
            assert CITIES[city]["name"] in words or "off each city that had" in words, words
        screen.redo()
        assert self.state == state
        self.seen["undo"] += 1
        self._look()

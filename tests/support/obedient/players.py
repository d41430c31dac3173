"""A tired table that follows only what one screen presents.

The players look at the game's state to decide what to press, as they would at their own cards.
Their board and their real deck change only by the screen's words, and by what they choose to do.
"""

import random
from collections import Counter
from typing import NamedTuple

from companion import rules
from companion.rules import NewGame, Position, Seat, effects
from companion.rules import commands as do
from tests.support import rulebook
from tests.support.obedient.hands import Hands
from tests.support.obedient.reading import read
from tests.support.obedient.referee import SEATS, Referee
from tests.support.rulebook import CITIES, COLOUR, NEIGHBOURS

TURNED = (effects.CardDrawn, effects.EpidemicStruck)
MOST_STEPS = 1500


class Before(NamedTuple):
    """How things stood before one play."""

    head: int
    referee: Referee
    chain: tuple
    # The cubes that the players have moved because of it.
    added: Counter


def new_game(seed, tracking, deck):
    rng = random.Random(f"game {seed}")
    choices = {"seed": seed, "tracking": tracking, "infection_deck": deck, "epidemics": 6}
    if tracking != "full":
        shields = ("quarantine-specialist",) * (seed % 3 == 0)
        return NewGame(players=tuple(Seat(name=it) for it in SEATS), shields=shields, **choices)
    blues = [city for city in CITIES if COLOUR[city] == "blue" and city != "atlanta"]
    infected = {*rng.sample(blues, 7), *rng.sample(sorted(set(CITIES) - {"atlanta"}), 6)}
    seats = (
        Seat(name=SEATS[0], role="medic", hand=("airlift",)),
        Seat(name=SEATS[1], role="scientist", hand=("one-quiet-night", "resilient-population")),
    )
    cubes = {
        city: {COLOUR[city]: rng.randint(1, 2 + (COLOUR[city] != "blue"))}
        for city in sorted(infected)
    }
    position = Position(cubes=cubes, cures={"blue": "cured"}, players=seats)
    return NewGame(players=2, player_deck="dealt", hands="open", position=position, **choices)


class Players:
    def __init__(self, screen, seed, mischief=0.25, treats=2):
        self.treats_a_turn = treats
        self.screen, self.rng, self.mischief = screen, random.Random(seed), mischief
        state = self.state
        cubes = {(city, it): n for it in state.cubes for city, n in state.cubes[it].items()}
        pawns = {it.name: it.city for it in state.players if it.city}
        self.hands = Hands(self.rng, cubes, pawns, vigilant=not state.is_full)
        self.referee = Referee(cubes, pawns, ["blue"] if state.is_full else [])
        self.player_cards = rulebook.stack_player_deck(self.rng, 2, 6)
        self.real = state.table.infection_deck == "real"
        # Only the plays since the players last treated in silence can be taken back.
        self.history = []
        self.treats = {}
        self.acted_in = 0
        self.forgetful = False
        # The last player's epidemic has been entered as the next one's.
        self.misplaced = False
        self.seen = Counter()
        self.reading = read("")
        self.page = None

    @property
    def state(self):
        return self.screen.live.snapshot.state

    def play(self, turns=99):
        """Returns a tally of what came up."""
        for _ in range(MOST_STEPS):
            if self.state.outcome or self.state.turn > turns or self._lost_unseen():
                self._check_ending()
                return self.seen
            if self.rng.random() > self.mischief or not self._get_up_to_something():
                self._play_on()
        raise AssertionError(f"stuck at {self.screen.blocks()}")

    def _lost_unseen(self):
        return not self.state.tracks_cubes and "cubes" in self.referee.endings

    def _check_ending(self):
        outcome = self.state.outcome
        if outcome in ("outbreaks", "cubes"):
            assert outcome in self.referee.endings
        elif outcome:
            assert not self.referee.endings
            assert self.state.outbreaks == self.referee.board.outbreaks
        self.seen[outcome or "unfinished"] += 1

    # Each thing that is done, with the bookkeeping around it.

    def do(self, act, *arguments, own=None):
        """`own` is what the players do on the board by themselves as part of this play."""
        live, hands = self.screen.live, self.hands
        earlier = live.snapshot
        chain = hands.card, list(hands.waiting), list(hands.unplaced), hands.placed_late
        before = Before(earlier.latest.revision, self.referee.copy(), chain, Counter())
        journal, hands.added = hands.added, before.added
        act(*arguments, *([own()] if own else []))
        now = self.screen.live.snapshot
        assert now.revision - earlier.revision <= 1, "one tap made two plays"
        if now.revision == earlier.revision:
            hands.added = journal
        elif now.kind == "undo":
            self._go_back(now.latest.revision)
        elif now.kind == "mend":
            self._go_back(now.latest.parent)
        else:
            self._follow(now, before, journal)
        self._look()

    def _follow(self, now, before, journal):
        play, hands = now.latest, self.hands
        turned = any(isinstance(it, TURNED) for it in play.effects)
        if turned and now.kind == "play":
            self._check_board()
            self.seen["cards"] += 1
            placed = (it for it in play.effects if isinstance(it, effects.Placed))
            self.seen["treated unseen"] += any(
                it.may_overflow and hands.cubes[it.city, it.colour] + it.cubes <= 3 for it in placed
            )
        self.history.append(before)
        self.referee.follow(play)
        if isinstance(play.commands[0], do.Outbreak):
            self.seen["chain" if hands.waiting.pop(0) != hands.card else "spread"] += 1
        if isinstance(play.commands[0], do.Outbreak | do.Draw | do.Epidemic):
            hands.placed_late = False
        if spot := self.treats.get(play.revision):
            self.referee.treat(*spot)
        if all(map(is_aside, play.commands)):
            # What is still to be read belongs to the play before.
            hands.added = journal
        elif not isinstance(play.commands[0], do.Event):
            hands.undone = Counter()
        self.seen["outbreak"] += self.referee.board.outbreaks > before.referee.board.outbreaks

    def _go_back(self, head):
        hands = self.hands
        while True:
            before = self.history.pop()
            hands.undone.update(before.added)
            if before.head == head:
                break
        self.referee = before.referee
        hands.card, hands.waiting, hands.unplaced, hands.placed_late = before.chain
        hands.ran_short = False
        hands.added = next((it.added for it in reversed(self.history) if it.added), Counter())

    def _look(self):
        """Obeys a screen once, however long it stays."""
        if self.screen.page() != self.page:
            self.page = self.screen.page()
            for block in self.screen.blocks():
                self.reading = read(block)
                self.hands.obey(self.reading)
                self.seen[self.reading.kind] += self.reading.kind in ("step", "rest")
                self.seen.update(task.do for task in self.reading.tasks)

    def _check_board(self):
        assert +self.hands.cubes == +self.referee.board.cubes
        assert self.hands.pawns == self.referee.pawns

    # Playing.

    def _play_on(self):
        screen, state, waiting = self.screen, self.state, rules.prompt(self.state).type
        if asked := screen.asks():
            self._reply(asked)
        elif self.hands.vigilant and self.hands.ran_short:
            self.do(screen.ran_out)
        elif self.hands.waiting and screen.has_more():
            self.do(screen.draw)
        elif self.hands.waiting:
            self.do(screen.outbreak, self.hands.waiting[0], self.hands.card)
        elif self.hands.unplaced:
            self.do(screen.draw)
        elif waiting == "discard" and screen.is_resting():
            plays = [it for it in rules.legal(state) if isinstance(it, do.Discard)]
            self.do(screen.elsewhere, next((it for it in plays if it.card in CITIES), plays[0]))
        elif self.misplaced:
            self.do(screen.epidemic)
        elif waiting == "turn" and screen.is_resting() and self._was_missed():
            self._own_up()
        elif waiting == "turn" and screen.is_resting() and self._act():
            pass
        elif self._epidemic_owed():
            self.do(screen.epidemic)
        else:
            self.do(screen.draw)

    def _reply(self, asked):
        screen = self.screen
        if asked in ("top", "bottom"):
            self.do(screen.name, own=lambda: self.hands.turn_card(bottom=asked == "bottom"))
            return
        # On an epidemic's screen, one that is still owed is this draw's second.
        late = self.misplaced or (self._missed_epidemic() and self.state.phase != "intensify")
        reply = {
            "whose": "It was"
            if late
            else "drew it"
            if self.state.phase == "turn"
            else "A second one",
            "overdue": "We drew it earlier",
            "end-actions": "yes",
        }[asked]
        self.seen[reply] += 1
        self.forgetful = self.misplaced = False
        self.do(screen.choose, reply)

    def _is_due(self):
        return self.screen.live.snapshot.narration.epidemic_due

    def _was_missed(self):
        return not self.state.is_full and self._missed_epidemic() and not self._is_due()

    def _own_up(self):
        """The turn has passed on. They may first press Epidemic, and only then see whose it is."""
        if self.rng.random() < 0.5:
            self.seen["by the corrections"] += 1
            self.do(self.screen.missed_epidemic)
            return
        self.do(self.screen.epidemic)
        if self.screen.asks() != "whose":
            self.seen["as the next player's"] += 1
            self.misplaced = True

    def _missed_epidemic(self):
        return sum(self.player_cards[: self.state.player_deck.drawn]) > self.state.epidemics

    def _epidemic_owed(self):
        state = self.state
        if state.is_full or state.phase == "setup":
            return False
        if self._missed_epidemic():
            # It is noticed in mid-step, on the last card or after going on, but before acting.
            may_wait = state.step and state.phase != "intensify" and not self._is_due()
            return not may_wait or self.rng.random() < 0.4
        coming = self.player_cards[state.player_deck.drawn :][:2]
        has_acted = self.acted_in >= state.turn
        return state.phase == "turn" and has_acted and any(coming) and not self.forgetful

    def _act(self):
        """False once the turn's actions are over."""
        state, rng = self.state, self.rng
        self._check_board()
        assert not self.referee.endings
        assert state.outbreaks == self.referee.board.outbreaks
        if self.real:
            assert sorted(self.hands.discard) == sorted(state.infection.discard)
        if state.is_full:
            return state.actions_left > 1 and self._act_in_full()
        if self.acted_in < state.turn:
            self.acted_in, self.history = state.turn, []
            self.forgetful = rng.random() < 0.4 and not state.quiet_night
            for _ in range(self.treats_a_turn):
                spots = sorted(+self.hands.cubes)
                spot = max(rng.sample(spots, min(3, len(spots))), key=self.hands.cubes.get)
                # The last cube of a colour stays, so that a cure eradicates nothing.
                if sum(self.hands.cubes[it] for it in spots if it[1] == spot[1]) > 1:
                    self.hands.cubes[spot] -= 1
                    self.referee.treat(spot, 1)
            if state.table.shields:
                self.referee.shield(rng.choice(sorted(CITIES)))
                self.hands.shielded = self.referee.shielded
        return False

    def _act_in_full(self):
        hands, name = self.hands, SEATS[self.state.active]
        here = hands.pawns[name]
        spots = [it for it in sorted(+hands.cubes) if it[0] == here]
        if spots:
            spot = spots[0]
            count = hands.cubes[spot] if name == SEATS[0] or spot[1] == "blue" else 1
            self.treats[self.screen.live.snapshot.revision + 1] = spot, count
            self._choose(do.Treat(spot[1]), lambda: hands.change(spot, -count))
        else:
            near = self.rng.sample(NEIGHBOURS[here], len(NEIGHBOURS[here]))
            city = max(near, key=lambda it: hands.cubes[it, COLOUR[it]])
            self._choose(do.Drive(city), lambda: hands.pawns.update({name: city}))
        return True

    def _choose(self, command, on_the_board):
        self.do(self.screen.elsewhere, own=lambda: (on_the_board(), command)[1])

    # Mischief.

    def _get_up_to_something(self):
        if self.screen.asks() or self.misplaced:
            return False
        kinds = ("undo", "undo", "cure", "event", "correction", "restart")
        kind = self.rng.choice(kinds)
        done = getattr(self, f"_{kind}")() is not False
        self.seen[kind] += done
        return done

    def _undo(self):
        # Undoing would lose the moment at which a forgotten epidemic is still this turn's.
        is_rewound = self.screen.live.snapshot.latest.kind == "mend"
        if not self.history or self._missed_epidemic() or is_rewound:
            return False
        # Nobody takes a true outbreak back from under the cards that were placed after it.
        if self.hands.placed_late or (self.hands.vigilant and self.hands.ran_short):
            return False
        self.do(self.screen.undo)
        if self.screen.live.snapshot.kind != "undo":
            self.seen["went back"] += 1
        elif self.rng.random() < 0.4:
            while self.screen.has_more():
                self.do(self.screen.draw)
            self.do(self.screen.redo)
            self.seen["redo"] += 1
        return True

    def _cure(self):
        state = self.state
        colours = {colour for _, colour in +self.hands.cubes if state.cures[colour] == "none"}
        if state.is_full or state.cures_found == 3 or not colours or self.rng.random() < 0.6:
            return False
        colour = self.rng.choice(sorted(colours))
        return rules.accepts(state, do.Cure(colour)) and self.do(self.screen.cure, colour)

    def _event(self):
        state, hands, rng = self.state, self.hands, self.rng
        city = rng.choice(state.infection.discard or ["lima"])
        goal = rng.choice(
            [it for it, colour in sorted(+hands.cubes) if colour == "blue"] or ["lima"]
        )
        event = rng.choice(
            [
                do.Event("one-quiet-night"),
                do.Event("resilient-population", city),
                do.Event("airlift", goal, pawn=0),
            ]
        )
        if not rules.accepts(state, event) or self.forgetful or self._missed_epidemic():
            return False
        if event.card == "airlift":
            return self._choose(event, lambda: hands.pawns.update({SEATS[0]: goal}))
        if event.city and (state.infection.removed or (self.real and city not in hands.discard)):
            return False
        return self._choose(event, lambda: event.city and self.real and hands.set_aside(city))

    def _correction(self):
        return self.do(self.screen.elsewhere, do.SetOutbreaks(self.state.outbreaks))

    def _restart(self):
        def told():
            return [read(block).tasks for block in self.screen.blocks()]

        before = told()
        self.screen.restart()
        self.page = self.screen.page()
        assert told() == before


def is_aside(command):
    moves_a_pawn = isinstance(command, do.Event) and command.card == "airlift"
    return isinstance(command, do.Correction | do.Cure | do.Event) and not moves_a_pawn

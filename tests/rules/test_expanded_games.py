"""Seeded `full` games with each challenge, against the book. EXPANDED_GAMES sets how many."""

import os
import random
from collections import Counter

import msgspec
import pytest

from companion import rules
from companion.rules import commands, effects
from companion.rules.content import EVENTS, ROLE_ACTIONS
from companion.rules.flow import infection_cards
from tests.support.expanded.book import BRINK_EPIDEMICS, MUTATION_EVENTS
from tests.support.expanded.listener import Listener
from tests.support.repeats import some_of
from tests.support.rulebook import CITIES, COLOUR, NEIGHBOURS
from tests.support.team import DECKS, random_game
from tests.support.wording import assert_has_words

GAMES = int(os.environ.get("EXPANDED_GAMES", "12"))
CHALLENGES = [
    [],
    ["virulent-strain"],
    ["mutation"],
    ["worldwide-panic"],
    ["virulent-strain", "mutation"],
    ["virulent-strain", "worldwide-panic"],
]
NEW_ROLES = (
    "archivist", "containment-specialist", "epidemiologist", "field-operative", "generalist",
    "troubleshooter", "medic",
)  # fmt: skip


class Referee(Listener):
    """It also follows what the players do, from their commands."""

    def __init__(self, challenges, state):
        super().__init__(challenges, len(state.players), random.Random(0))
        self.samples, self.treated, self.removing = Counter(), set(), None
        self.actions = None

    def follow(self, before, play, after, happened):
        book, me = self.book, before.players[before.active]
        at = {it.role: it.city for it in after.players}
        near = (
            at.get("quarantine-specialist"),
            *NEIGHBOURS.get(at.get("quarantine-specialist"), ()),
        )
        book.shielded = lambda city, of: (
            city in near or (of in book.cured and at.get("medic") == city)
        )
        if self.actions is None and before.phase == "turn":
            self.actions = 5 if me.role == "generalist" else 4
        self._act(before, play, me)
        self._move(before, play, after)
        for colour in book.cured if "medic" in at else ():
            book.remove(at["medic"], colour, book.cubes[at["medic"], colour])
        self.hear(happened)
        if any(isinstance(it, effects.TurnEnded) for it in happened):
            book.lasting -= {"mobile-hospital", "special-orders"}
            self.treated, self.actions = set(), None

    def _act(self, before, play, me):
        book = self.book
        is_free = getattr(play, "action", None) in ("take-card", "look-ahead")
        if isinstance(play, commands.Action | commands.Cure) and not is_free:
            self.actions -= 1
        match play:
            case commands.Treat(colour):
                cubes, is_cured = book.cubes[me.city, colour], colour in book.cured
                self.actions -= book.has("resistant-to-treatment", colour) and not is_cured
                some = min(cubes, 1 + ("improved-sanitation" in book.lasting))
                book.remove(me.city, colour, cubes if is_cured or me.role == "medic" else some)
                self.treated.add((me.city, colour))
            case commands.Cure(colour, cards, samples):
                self._cure(me, colour, cards, samples)
            case commands.RoleAction("take-sample", colour=colour):
                book.remove(me.city, colour, 1)
                self._sample(colour, 1)
            case commands.ReturnSample(colour):
                self._sample(colour, -1)
            case commands.Choose(str(colour), str(city)):
                book.remove(city, colour, 1)
                if self.removing == city:
                    self.treated.add((city, colour))
                self.removing = None
            case commands.Event("borrowed-time"):
                self.actions += 2
            case commands.Event("new-assignment", pawn=seat, role=role):
                if seat == before.active and role == "generalist" and before.phase == "turn":
                    self.actions += 1
                for colour in before.players[seat].samples:
                    self._sample(colour, -1)

    def _sample(self, colour, count):
        self.samples[colour] += count
        self.book.stock[colour] -= count
        assert self.samples[colour] >= 0

    def _cure(self, me, colour, cards, samples):
        book = self.book
        complex_ = book.has("complex-molecular-structure", colour)
        needed = 5 - (me.role == "scientist") - 2 * samples + complex_
        assert len(cards) == needed - ("sequencing-breakthrough" in book.lasting)
        if colour == "purple":
            naming = 2 + complex_ if book.purple == "worldwide-panic" else 1
            assert sum(bool(book.cubes[it, "purple"]) for it in cards) >= naming
        else:
            assert {COLOUR[it] for it in cards} == {colour}
        self._sample(colour, -3 * samples)
        self.seen["purple cure" if colour == "purple" else "cure"] += 1
        book.lasting.discard("sequencing-breakthrough")
        book.cured.add(colour)
        book.note_eradications()

    def _move(self, before, play, after):
        book = self.book
        for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
            if was.city == now.city:
                continue
            if (
                book.has("government-interference", book.strain)
                and book.cubes[was.city, book.strain]
            ):
                assert (was.city, book.strain) in self.treated
                self.seen["left a strain city"] += 1
            for colour in book.stock:
                if now.role == "containment-specialist" and book.cubes[now.city, colour] > 1:
                    book.remove(now.city, colour, 1)
                    self.seen["thinned"] += 1
                if now.role == "medic" and colour in book.cured:
                    book.remove(now.city, colour, book.cubes[now.city, colour])
            drove = isinstance(play, commands.Drive) and seat == before.active
            there = [it for it in book.stock if book.cubes[now.city, it]]
            if drove and "mobile-hospital" in book.lasting and len(there) == 1:
                book.remove(now.city, there[0], 1)
                self.treated.add((now.city, there[0]))
            elif drove and "mobile-hospital" in book.lasting and there:
                self.removing = now.city


def choices(seed, challenges):
    dice, (infection_deck, player_deck) = random.Random(seed), DECKS[seed % 4]
    return {
        "tracking": "full",
        "expansions": ["on-the-brink", "in-the-lab"][: 1 + seed % 2],
        "challenges": challenges,
        "players": [{"role": it} for it in dice.sample(NEW_ROLES, 2 + seed // 4 % 4)],
        "epidemics": dice.choice([4, 4, 5, 7]),
        "events": dice.choice([None, 13]),
        "infection_deck": infection_deck,
        "player_deck": player_deck,
    }


def play_game(seed, challenges):
    referee = None
    for number, step in enumerate(random_game(seed, choices(seed, challenges))):
        before, view, _, play, (after, happened) = step
        referee = referee or Referee(challenges, before)
        book = referee.book
        if view["prompt"]["type"] != "forecast":
            referee.check_deck(view)
        assert (view["prompt"]["type"] == "bottom") == (referee.wants == "bottom")
        # With one cube left to choose from, it goes unasked.
        unasked = [it for it in happened if isinstance(it, effects.Treated) and it.by in EVENTS]
        referee.follow(before, play, after, happened)
        for it in unasked:
            if it.by != "mobile-hospital":
                book.remove(it.city, it.colour, 1)
        referee.seen.update([getattr(play, "action", None), type(play).__name__, after.outcome])
        if number % 3 == 0:
            assert_has_words(before, play, after, happened)
        if book.losses or after.outcome in ("cubes", "outbreaks"):
            assert after.outcome in book.losses
            break
        check(after, referee)
    assert msgspec.json.decode(msgspec.json.encode(after), type=type(after)) == after
    return referee.seen


def check(state, referee):
    book = referee.book
    cubes = Counter({(city, of): n for of, held in state.cubes.items() for city, n in held.items()})
    assert (cubes, state.outbreaks, state.strain) == (+book.cubes, book.outbreaks, book.strain)
    assert (state.outcome == "won") == book.has_won
    for colour, stock in book.stock.items():
        assert rules.supply(state, colour) == stock - book.on_board(colour)
        status = "eradicated" if colour in book.eradicated else "cured"
        assert state.cures[colour] == (status if colour in book.cured else "none")
    if state.phase == "turn" and referee.actions is not None:
        assert state.actions_left == referee.actions >= 0
    out = [card for it in state.players for card in (*it.hand, it.stored) if card]
    out += [*state.player_discard, *state.player_removed, *state.face_up]
    assert len(set(out)) == len(out)
    if state.table.player_deck == "dealt":
        events = state.table.chosen_events or 2 * len(state.players)
        assert len(set(out) - set(CITIES)) <= events
        acted = sum(it in MUTATION_EVENTS for it in state.cards_drawn)
        total = (
            len(out) + acted + state.player_deck.left + state.epidemics + state.epidemics_waiting
        )
        assert total == 48 + events + state.table.epidemics + 3 * bool(book.purple)


def play_games(challenges, games=GAMES):
    seen = Counter()
    for seed in range(games):
        try:
            seen += play_game(seed + 100 * CHALLENGES.index(challenges), challenges)
        except Exception as error:
            error.add_note(f"Seed {seed}")
            raise
    return seen


@some_of("challenges", CHALLENGES, keep=[3, 4], ids="+".join)
def test_the_board_the_deck_and_the_ending_follow_the_book(challenges):
    seen = play_games(challenges)
    print(dict(seen))
    wanted = ["thinned", "Choose", "commercial-travel-ban", "remote-treatment", *ROLE_ACTIONS]
    if "virulent-strain" in challenges:
        wanted += BRINK_EPIDEMICS[:3]
    if {"mutation", "worldwide-panic"} & set(challenges):
        wanted += ["mutation", *MUTATION_EVENTS]
    assert [it for it in wanted if not seen[it]] == []


def test_the_book_notices_a_city_that_misses_its_purple(monkeypatch):
    monkeypatch.setattr(infection_cards, "_second_colour", lambda *_: [])
    with pytest.raises(AssertionError):
        play_games(["worldwide-panic"], 12)


def test_the_book_notices_a_missing_extra_card(monkeypatch):
    monkeypatch.setattr(infection_cards, "_adds_a_card", lambda *_: False)
    with pytest.raises(AssertionError, match="ended early"):
        play_games(["virulent-strain"], 12)

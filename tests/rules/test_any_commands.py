"""Arbitrary commands, sensible or not, from arbitrary positions."""

from collections import Counter

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion import rules, text
from companion.rules import Refusal, State
from tests.support.games import Game
from tests.support.rulebook import CITIES, COLOURS
from tests.support.wording import assert_has_words

WORDS = text.Words()
# Neighbours, so that chains happen.
CLUSTER = ["algiers", "cairo", "istanbul", "baghdad", "riyadh", "karachi", "tehran", "moscow"]
cities = st.sampled_from([*CLUSTER, "delhi", "lima", "atlantis"])
colours = st.sampled_from(["black", *COLOURS, "green"])
hands = st.lists(st.sampled_from(CLUSTER), max_size=6, unique=True)


def upto(most):
    return st.integers(0, most)


def a(type, **fields):
    return st.fixed_dictionaries({"type": st.just(type), "force": st.booleans(), **fields})


commands = st.one_of(
    a("draw", city=st.none() | cities),
    a("epidemic", city=st.none() | cities),
    a("outbreak", city=st.none() | cities),
    a("outbreak", city=st.none() | cities, colour=st.none() | colours, card=st.none() | cities),
    a(
        "check-board",
        threes=st.lists(st.fixed_dictionaries({"city": cities, "colour": colours}), max_size=3),
    ),
    a("set-questions", questions=st.booleans()),
    a("answer", yes=st.booleans(), cubes=st.none() | upto(4)),
    a("intensify"),
    a("cure", colour=colours),
    a("eradicate", colour=colours),
    a("event", card=st.just("forecast"), cities=st.just(()) | hands),
    a("event", card=st.just("one-quiet-night")),
    a("event", card=st.just("resilient-population"), city=cities),
    a("forecast-order", cities=hands),
    a("set-cubes", city=cities, colour=colours, cubes=upto(4)),
    a("set-supply", colour=colours, cubes=upto(25)),
    a("set-outbreaks", outbreaks=upto(9)),
    a("set-epidemics", epidemics=upto(7)),
    a("set-cure", colour=colours, status=st.sampled_from(["none", "cured", "eradicated"])),
    a("set-drawn", drawn=upto(52)),
    a("set-active", seat=upto(4)),
    a("set-quiet-night", pending=st.booleans()),
    a("set-outcome", outcome=st.sampled_from([None, "won", "outbreaks", "cubes", "cards"])),
    a("skip-turn"),
)


@st.composite
def positions(draw):
    named = draw(st.sampled_from([0, 9, 44, 46, 48]))
    pile = draw(st.sampled_from(["discard", "removed"]))
    return {
        "cubes": {city: {"black": 3 - draw(upto(2))} for city in CLUSTER},
        "outbreaks": draw(upto(7)),
        "epidemics": draw(upto(4)),
        "player_deck": {"drawn": draw(upto(48))},
        "infection": {pile: list(CITIES)[:named]},
    }


def way_on(game):
    """A command that the prompt invites."""
    state, prompt = game.state, game.view["prompt"]
    if prompt["type"] in ("outbreak", "supply"):
        return {"type": "answer", "yes": False}
    if prompt["type"] == "forecast":
        top = state.infection.within_top(prompt["of"])[: prompt["of"]]
        return {"type": "forecast-order", "cities": prompt["cities"] or top}
    cards = rules.possible_cards(state, rules.commands.Draw())
    named = cards and state.table.infection_deck == "real"
    return {"type": "draw", "city": cards[0] if named else None, "force": True}


class AnyCommands(RuleBasedStateMachine):
    @initialize(
        players=st.integers(2, 4),
        epidemics=st.integers(4, 6),
        infection_deck=st.sampled_from(["real", "dealt"]),
        questions=st.booleans(),
        position=st.none() | positions(),
    )
    def start(self, **choices):
        self.game = Game(**choices)

    @rule(batch=st.lists(commands, min_size=1, max_size=4))
    def send(self, batch):
        for command in batch:
            before = self.game.state
            stored = msgspec.json.encode(before)
            try:
                self.game.send(**command)
            except Refusal as refusal:
                assert not (command["force"] and refusal.forceable)
                assert text.error_text(WORDS, refusal, before.box)
            assert msgspec.json.encode(before) == stored

    @rule(steps=st.integers(1, 9))
    def go_on(self, steps):
        for _ in range(steps):
            if not self.game.state.outcome:
                self.game.send(**way_on(self.game))

    @invariant()
    def cards_are_conserved(self):
        deck = self.game.view["infection"]
        piles = [*deck["groups"], deck["discard"], deck["removed"]]
        assert Counter(card for pile in piles for card in pile) == Counter(list(CITIES))
        assert all(group and group == sorted(group) for group in deck["groups"])

    @invariant()
    def figures_stay_in_range(self):
        view = self.game.view
        assert all(1 <= n <= 3 for city in view["cubes"].values() for n in city.values())
        assert all(0 <= left <= 24 for left in view["supply"].values())
        assert view["outbreaks"] < 8 or (view["outbreaks"] == 8 and view["outcome"])
        assert view["player_deck"]["left"] >= 0
        assert view["settings"]["questions"] or view["prompt"]["type"] not in ("outbreak", "supply")
        assert all(0 <= chance <= 1 for chance in rules.epidemic_chances(self.game.state))

    @invariant()
    def there_are_words_for_it(self):
        assert text.prompt_instruction(WORDS, self.game.state).title
        if self.game.last_play:
            assert_has_words(*self.game.last_play)

    def teardown(self):
        """No dead end: doing what the prompts invite reaches an ending."""
        if not hasattr(self, "game"):
            return
        state = self.game.state
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
        for _ in range(400):
            if self.game.state.outcome:
                return
            self.game.send(**way_on(self.game))
        raise AssertionError("the game never ended")


TestAnyCommands = AnyCommands.TestCase
TestAnyCommands.settings = settings(
    max_examples=40,
    stateful_step_count=20,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)

"""Arbitrary commands, sensible or not, from arbitrary positions."""

import os
from collections import Counter

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec import inspect

from companion import rules, text
from companion.boxes import edition_box
from companion.live import dealer
from companion.rules import Refusal, State, content
from companion.rules.offers import CORRECTIONS, PLAYS
from tests.support.games import Game, new_game
from tests.support.rulebook import CITIES, COLOURS
from tests.support.wording import assert_has_words

WORDS = text.Words()
# Neighbours, so that chains happen.
CLUSTER = ["algiers", "cairo", "istanbul", "baghdad", "riyadh", "karachi", "tehran", "moscow"]
cities = st.sampled_from([*CLUSTER, "delhi", "lima", "atlantis", *content.INFECTION_CARDS])
colours = st.sampled_from(["black", *COLOURS, "green", "purple"])
EXPANSIONS = [
    {},
    {},
    {"challenges": ["virulent-strain", "mutation"]},
    {"challenges": ["virulent-strain", "worldwide-panic"]},
    {"challenges": ["virulent-strain", "superbug", "emergency-events", "hinterlands"]},
    {"expansions": ["on-the-brink", "in-the-lab", "state-of-emergency"]},
]


def upto(most):
    return st.integers(0, most)


# By field, the names worth trying. A field that is missing here fails the import.
player_cards = cities | st.sampled_from([*content.EVENTS, *content.DRAWN, "atlanta"])
NAMES = {
    "city": cities,
    "cities": cities,
    "relocate": cities,
    "cubes": cities,
    "links": cities,
    "id": st.sampled_from(["atlantis", "lima", "epidemic"]),
    "name": st.sampled_from(["Atlantis", "Londra"]),
    "names": st.just("it"),
    "colour": colours,
    "card": player_cards,
    "cards": player_cards,
    "effect": st.sampled_from(list(content.LASTING)),
    "action": st.sampled_from(list(content.ROLE_ACTIONS)),
    "role": st.sampled_from(list(content.ROLES)),
}
MOST = {"cubes": 25, "outbreaks": 9, "drawn": 52, "left": 52, "epidemics": 7}


def values(shape, field):
    """Whatever the type admits, from few enough that much of it makes sense."""
    match shape:
        case inspect.StructType():
            given = {it.name: values(it.type, it.name) for it in shape.fields}
            if shape.cls is rules.commands.Event:
                given["card"] = st.sampled_from([*content.EVENTS, *content.DRAWN])
            needed = {it.name: given.pop(it.name) for it in shape.fields if it.required}
            tag = {"type": st.just(shape.tag)} if shape.tag else {}
            return st.fixed_dictionaries(tag | needed, optional=given)
        case inspect.UnionType(types):
            return st.one_of([values(it, field) for it in types])
        case inspect.LiteralType(choices):
            return st.sampled_from(choices)
        case inspect.CollectionType(item_type=item):
            return st.lists(values(item, field), max_size=6)
        case inspect.DictType(key, value):
            return st.dictionaries(values(key, field), values(value, field), max_size=2)
        case inspect.IntType():
            return upto(4) | upto(MOST.get(field, 4))
        case inspect.FloatType():
            return st.just(1.5)
        case inspect.BoolType():
            return st.booleans()
        case inspect.NoneType():
            return st.none()
    return NAMES[field]


KINDS = inspect.type_info(rules.Command).types
commands = st.one_of([values(it, "") for it in KINDS])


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
    if prompt["type"] == "forecast":
        top = state.infection.within_top(prompt["of"])[: prompt["of"]]
        return {"type": "forecast-order", "cities": prompt["cities"] or top}
    if prompt["type"] in ("take", "discard", "choice"):
        group = PLAYS["choices" if prompt["type"] == "choice" else "hands"]
        plays = (play for offer in group(state) for play in offer.plays())
        # A deck that was rebuilt can hold more cards than there are to name.
        play = next(plays, rules.commands.SetTracking("cubes"))
        return msgspec.to_builtins(play) | {"force": True}
    cards = rules.possible_cards(state, rules.commands.Draw())
    named = cards and state.table.infection_deck == "real"
    return {"type": "draw", "city": cards[0] if named else None, "force": True}


class AnyCommands(RuleBasedStateMachine):
    @initialize(
        players=st.integers(2, 5).map(lambda count: [{"role": "medic"}, *[{}] * (count - 1)]),
        added=st.sampled_from(EXPANSIONS),
        epidemic_cards=st.sampled_from(["real", "real", "dealt"]),
        tracking=st.sampled_from(["cubes", "cubes", "decks", "full"]),
        epidemics=st.integers(4, 6),
        infection_deck=st.sampled_from(["real", "dealt"]),
        position=st.none() | positions(),
    )
    def start(self, added, **choices):
        choices |= added
        if added:
            choices["players"][1] = {"role": "troubleshooter"}
        choices["tracking"] = rules.fitted(new_game(**choices), edition_box(2)).tracking
        if choices["tracking"] == "decks" and choices["position"]:
            choices["position"]["cubes"] = {}
        self.game = Game(**choices)
        self.cards = Counter(self.game.state.box.infection_cards)

    @rule(batch=st.lists(commands, min_size=1, max_size=4))
    def send(self, batch):
        for command in batch:
            before = self.game.state
            stored = msgspec.json.encode(before)
            try:
                self.game.send(**command)
            except Refusal as refusal:
                assert not (command.get("force") and refusal.forceable)
                assert text.error_text(WORDS, refusal, before.box)
            else:
                added = command["type"] == "add-card" and not command.get("restore")
                destroyed = command["type"] == "remove-card" and command.get("destroy", False)
                self.cards[command.get("city")] += added - destroyed
                self.cards[command.get("id")] += command.get("copies", 1) * ("id" in command)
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
        assert Counter(card for pile in piles for card in pile) == +self.cards
        assert all(group and group == sorted(group) for group in deck["groups"])

    @invariant()
    def figures_stay_in_range(self):
        view = self.game.view
        assert all(1 <= n <= 3 for city in view["cubes"].values() for n in city.values())
        assert all(0 <= left <= 24 for left in view["supply"].values())
        assert view["outbreaks"] < 8 or (view["outbreaks"] == 8 and view["outcome"])
        assert min(view["player_deck"]["left"], *view["piles"], 0) == 0
        assert all(0 <= chance <= 1 for chance in rules.epidemic_chances(self.game.state))

    @invariant()
    def there_are_words_for_it(self):
        assert text.prompt_instruction(WORDS, self.game.state).title
        if self.game.last_play:
            assert_has_words(*self.game.last_play)

    @invariant()
    def all_that_is_offered_is_accepted(self):
        state = self.game.state
        offers = [it for group in (PLAYS | CORRECTIONS).values() for it in group(state)]
        for offer in offers:
            offers += offer.options
            assert text.worded(WORDS, state, offer.label)
            if offer.expected and len(offer.commands) == 1:
                plays = list(offer.plays())
                # A count may be refused, with the reason, for what else it implies.
                counted = any(it.kind == "count" for it in offer.params)
                for play in () if counted else (plays[0], plays[-1]):
                    named = dealer.deal(state, play, self.game.secret)
                    assert rules.accepts(state, named), offer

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
    max_examples=int(os.environ.get("FUZZED_GAMES", "25")),
    stateful_step_count=20,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)

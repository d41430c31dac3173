"""The odds under each challenge, against every way that the book can play them.

CHALLENGE_POSITIONS sets how many seeded positions are tried for each.
"""

import os
import random
from collections import Counter
from fractions import Fraction

import msgspec
import pytest
from msgspec.structs import replace

from companion import rules
from companion.boxes import edition_box
from companion.odds import advice, later_turns, look_ahead, odds, player_card_chances
from companion.odds.cards.move_builder import MoveBuilder
from companion.rules.content import LASTING
from companion.text import Words
from companion.text.risk import shown_risk
from tests.support.expanded.every_way import this_round, this_turn
from tests.support.games import Game, new_game
from tests.support.odds_checks import assert_same, figures_of, flat
from tests.support.repeats import some_of
from tests.support.rulebook import COLOUR, NEIGHBOURS

POSITIONS = int(os.environ.get("CHALLENGE_POSITIONS", "3"))
STRAIN_EFFECTS = ("chronic-effect", "slippery-slope", "rate-effect", "highly-contagious")
CARD_FIGURES = ("drawn", "copies", "epidemic", "bottom")
CHALLENGES = [
    ["mutation"],
    ["worldwide-panic", "virulent-strain"],
    ["virulent-strain", "mutation"],
    ["superbug"],
    ["superbug", "virulent-strain"],
    ["emergency-events"],
    ["emergency-events", "mutation"],
]


def small_position(seed, challenges, cards=6, *, lab=True, straddles=False):
    """So few infection cards that every order can be tried, on a crowded board."""
    dice = random.Random(f"{seed} {challenges}")
    centre = dice.choice(["algiers", "istanbul", "khartoum", "los-angeles", "chennai"])
    area = sorted({far for near in NEIGHBOURS[centre] for far in (near, *NEIGHBOURS[near])})
    deck = list(dict.fromkeys([centre, *dice.sample(NEIGHBOURS[centre], 2), *dice.sample(area, 9)]))
    deck = deck[:cards]
    deck[-1] = dice.choice([deck[-1], deck[-1], deck[0]])
    box = replace(edition_box(2), infection_cards=tuple(deck), setup_draw=(1,))
    choices = {"challenges": challenges, "players": 2, "epidemics": 7, "infection_deck": "real"}
    choices["expansions"] = ["on-the-brink", *["in-the-lab"] * lab]
    fitted = rules.fitted(new_game(**choices), box)
    fresh = rules.start(box, fitted)
    deck = dice.sample(fresh.box.infection_cards, len(fresh.box.infection_cards))
    ends = fresh.player_deck.ends
    drawn = dice.choice(
        [it - 1 for it in ends[:4] if it % 2] if straddles else range(0, ends[2 if lab else 1], 2)
    )
    # A pile's last card cannot be both its epidemic and its Emergency Event.
    drawn -= 2 * ("emergency-events" in challenges and drawn + 1 in ends)
    epidemics = sum(end <= drawn for end in ends)
    first, second = sorted(dice.choices(range(3), k=2))
    position = {
        "player_deck": {"drawn": drawn},
        "epidemics": epidemics + (not straddles and dice.random() < 0.25),
        "outbreaks": dice.choice([0, 4, 6]),
        "infection": {"discard": deck[:first], "groups": [deck[first : second + 1]]},
        "in_force": [
            it
            for it in ("commercial-travel-ban", "infection-zone-ban")
            if lab and dice.random() < 0.3
        ],
    }
    if "virulent-strain" in challenges:
        is_purple = challenges[0] in ("superbug", "worldwide-panic") and seed % 2
        position["strain"] = "purple" if is_purple else COLOUR[centre]
        position["in_force"] += dice.sample(STRAIN_EFFECTS[: 3 + lab], dice.randint(0, 3))
    if "emergency-events" in challenges:
        position["cards_drawn"] = [
            "time-runs-out",
            "limited-options",
            "logistics-failure",
            "cdc-planes-grounded",
        ][:epidemics]
    if fitted.tracking == "cubes":
        spots = {(city, of) for city in area for of in (COLOUR[city], COLOUR[centre])}
        position["cubes"] = {}
        for city, of in sorted(spots):
            if dice.random() < 0.45:
                position["cubes"].setdefault(city, {})[of] = dice.choice([1, 2, 3, 3])
        used = Counter()
        for held in position["cubes"].values():
            used.update(held)
        box = replace(box, cubes={of: used[of] + dice.choice([3, 6, 9, 24]) for of in box.cubes})
    state = rules.start(box, new_game(**choices, tracking=fitted.tracking, position=position))
    if "emergency-events" in challenges and seed % 2:
        # Another Emergency Event sends a held card to the discards.
        held = rules.apply(state, rules.commands.RemoveCard(centre, group=group_of(state, centre)))
        state = held.state.with_lasting(LASTING["patient-zero"], on=True, card=centre)
        state = replace(state, cards_drawn=("patient-zero", *state.cards_drawn)[:epidemics])
        state = state if epidemics else replace(held.state, cards_drawn=())
    return state


def group_of(state, card):
    return next((at for at, it in enumerate(state.infection.groups) if card in it.cards), None)


def of_round(cities):
    return flat(msgspec.to_builtins(cities))


def of_cards(figures):
    return {at: n for at, n in figures.items() if at[0] == "epidemics" or at[-1] in CARD_FIGURES}


@pytest.mark.parametrize("seed", range(6 * POSITIONS))
def test_every_figure_is_exact_with_a_strain(seed):
    state = small_position(seed, ["virulent-strain"])
    assert not odds(state).absent
    assert_same(figures_of(state), this_turn(state))


@pytest.mark.parametrize("seed", range(POSITIONS // 3))
def test_they_are_where_two_epidemics_can_come(seed):
    state = small_position(seed, ["virulent-strain"], 5, lab=False, straddles=True)
    state = state.with_lasting(LASTING["commercial-travel-ban"], on=True)
    assert odds(state).epidemics[2] > 0
    assert_same(figures_of(state), this_turn(state))


@some_of("seed", range(POSITIONS), keep=[0])
@pytest.mark.parametrize("challenges", CHALLENGES, ids="+".join)
def test_the_chances_of_cards_and_epidemics_are_exact(challenges, seed):
    state = small_position(
        seed, challenges, 4 - (len(challenges) > 1 and "superbug" not in challenges), lab=False
    )
    assert_same(of_cards(figures_of(state)), of_cards(this_turn(state, cubes=False)))


@pytest.mark.parametrize("seed", range(POSITIONS // 3))
@pytest.mark.parametrize(
    "challenges", [["virulent-strain"], ["mutation"], ["superbug"]], ids="+".join
)
def test_so_are_those_of_a_round(challenges, seed, monkeypatch):
    monkeypatch.setattr(later_turns, "ROUND", 10**9)
    state = small_position(seed, challenges, 3 + (challenges == ["virulent-strain"]), lab=False)
    state = state.with_lasting(LASTING["commercial-travel-ban"], on=True)
    assert_same(of_round(look_ahead(state).cities), of_cards(this_round(state)))


@pytest.mark.parametrize("two_can_come", [False, True])
@pytest.mark.parametrize("challenges", [["virulent-strain"], *CHALLENGES], ids="+".join)
def test_a_whole_decks_short_cuts_change_no_figure(challenges, two_can_come, monkeypatch):
    monkeypatch.setattr(later_turns, "ROUND", 10**9)
    table = {"players": 2, "tracking": "decks", "challenges": challenges}
    second_end = Game(**table, position={}).state.player_deck.ends[1]
    drawn = (second_end - 2) // 2 * 2 if two_can_come else 12
    position = {"epidemics": 1, "player_deck": {"drawn": drawn}}
    position["infection"] = {"groups": [["tokyo", "lima", "osaka"]], "discard": ["paris"]}
    if "virulent-strain" in challenges:
        position |= {"strain": "red", "in_force": ["rate-effect"]}
    state = Game(**table, position=position).state
    short = look_ahead(state).cities
    monkeypatch.setattr(MoveBuilder, "_has_room", lambda *_: False)
    assert_same(of_round(short), of_round(look_ahead(state).cities))
    assert short["tokyo"].drawn > short["cairo"].drawn > 0


@pytest.mark.parametrize("challenges", [["virulent-strain"], CHALLENGES[2]], ids="+".join)
@pytest.mark.parametrize("twice", ["tokyo", "paris", "cairo"])
def test_nor_do_they_where_a_card_has_two_copies(challenges, twice, monkeypatch):
    monkeypatch.setattr(later_turns, "ROUND", 10**9)
    position = {"epidemics": 1, "player_deck": {"drawn": 18}}
    position |= {"strain": "red", "in_force": ["rate-effect"]}
    position["infection"] = {"groups": [["tokyo", "lima", "osaka"]], "discard": ["paris"]}
    players = 2 if "mutation" in challenges else 3
    state = Game(players=players, tracking="decks", challenges=challenges, position=position).state
    group = group_of(state, twice)
    state = rules.apply(state, rules.commands.AddCard(twice, group=group)).state
    short = look_ahead(state).cities
    monkeypatch.setattr(MoveBuilder, "_has_room", lambda *_: False)
    assert_same(of_round(short), of_round(look_ahead(state).cities))
    assert short["tokyo"].drawn > short["madrid"].drawn > 0


@pytest.mark.parametrize("challenges", CHALLENGES[1:3], ids="+".join)
def test_a_round_of_four_players_is_worked_out_under_two_challenges(challenges):
    position = {"epidemics": 1, "player_deck": {"drawn": 12}, "strain": "red"}
    position["infection"] = {"groups": [["tokyo", "lima", "osaka"]], "discard": ["paris"]}
    state = Game(players=4, challenges=challenges, position=position).state
    found = look_ahead(state).cities
    assert found["tokyo"].drawn > found["cairo"].drawn > 0


def test_a_mutation_event_makes_an_epidemic_beside_it_less_likely():
    game = Game(challenges=["mutation"], position={})
    assert game.view["piles"][0] == 12
    game.send("event", card="the-mutation-intensifies")
    # Of 12 places the epidemic has 2. Then one card of 51 must be a Mutation event; or else of two.
    with_one, alone = (
        Fraction(2, 12) * Fraction(3, 51),
        Fraction(10, 12) * (1 - Fraction(48 * 47, 51 * 50)),
    )
    assert rules.epidemic_chance(game.state) == with_one / (with_one + alone)


def test_what_the_troubleshooter_saw_is_known():
    seats = [{"role": "troubleshooter"}, {}]
    position = {"epidemics": 1, "player_deck": {"drawn": 2}, "active": 0}
    game = Game(expansions=["on-the-brink"], players=seats, position=position)
    game.send("role-action", action="look-ahead")
    game.send("draw", city="lima")
    game.send("draw", city="paris")
    drawn = {card: it.drawn for card, it in odds(game.state).cities.items() if it.drawn}
    assert drawn == {"lima": 1, "paris": 1}


@pytest.mark.parametrize(
    ("challenges", "position", "absent", "reason"),
    [
        (["mutation"], {}, "fifth-disease", "purple"),
        (["virulent-strain"], {}, "strain-unknown", "until the strain is known"),
        (
            ["virulent-strain"],
            {"strain": "red", "cures": {"red": "eradicated"}},
            "strain-may-return",
            "may return",
        ),
    ],
)
def test_outbreak_figures_that_cannot_be_exact_are_absent(challenges, position, absent, reason):
    state = Game(
        challenges=challenges, position=position | {"cubes": {"lima": {"yellow": 3}}}
    ).state
    found = odds(state)
    assert (found.absent, found.outbreak, found.loss, found.range) == (absent, None, None, None)
    assert reason in shown_risk(Words(), state, found).why_none
    assert advice(state).treat is None


def test_the_next_player_cards_count_only_the_events_in_the_game():
    seats = [{"hand": ["airlift", "lima"]}, {"hand": ["paris"]}]
    position = {"players": seats, "epidemics": 1, "player_deck": {"drawn": 2}}
    state = Game(tracking="full", expansions=["on-the-brink"], position=position).state
    # Three events are left of four, among 46 cities.
    assert player_card_chances(state)["event"] == pytest.approx(1 - 46 * 45 / (49 * 48))

"""Runs the cases in cases/*.toml.

A case has a `position` (or `setup = true`), optional `game` choices, `commands` in the public
JSON's words, and the state to `expect` after them. The infection deck is real, and cards that
the position does not name can be drawn from either end. A command may also carry:

    refused = "code"       it is refused, even when forced
    contradicts = "code"   it is refused, and then accepted when forced
    then = {...}           the state to expect straight after it

Expected tables name only the keys that matter, except `cubes`, which is the whole board.
`place` is written {city = cubes}, or as `placed`, a list of "city cubes colour condition". A case's
`deck` is all that is left of the infection deck, the rest being discards. False stands for null.
Seats are keys: `players.0.city`.

A file's own `game` table holds choices for all of its cases, and `editions` runs a case in each.
In `full` the player deck is real too, and the step {type = "plain-cards"} draws, or finishes
naming, two player cards that do not matter. Rulings written for `cubes` also run in `full`,
unless they rest on a shield or on a play that `full` makes differently. There the referee finds
the outbreaks and the empty supply for itself, and `in_full` holds more to expect.
"""

import tomllib
from collections import Counter
from copy import deepcopy
from pathlib import Path

import pytest

from companion.rules import Refusal
from companion.rules.content import DRAWN
from companion.text import Words, effect_text, error_text
from tests.support.games import Game
from tests.support.rulebook import CITIES
from tests.support.wording import assert_has_words

WORDS = Words()
DECK_EVENTS = ["forecast", "one-quiet-night", "resilient-population"]
PLAIN_CARDS = ("jakarta", "manila", "sydney", "mumbai", "tehran", "karachi", "lagos", "kinshasa")


def read(path):
    file = tomllib.loads(path.read_text(encoding="utf-8"))
    for case in file["case"]:
        game = file.get("game", {}) | case.get("game", {})
        for edition in case.get("editions", [game.get("edition", 2)]):
            name = f"{path.stem}: {case.get('rule', '')} {case['says']} ({edition}e)"
            yield name, case | {"game": game | {"edition": edition}}


def carries_over(case):
    steps = case["commands"]
    return (
        "rule" in case
        and not {"tracking", "shields"} & set(case["game"])
        and not any(step["type"] == "event" and "refused" in step for step in steps)
        and not {"cure", "set-cubes"} & {step["type"] for step in steps}
    )


FILES = sorted((Path(__file__).parent / "cases").glob("*.toml"))
CASES = {name: case for path in FILES for name, case in read(path)}
CARRIED_OVER = {name: case for name, case in CASES.items() if carries_over(case)}


def test_every_example_and_ruling_is_run_in_full():
    cases = [it for it in CASES.values() if it["game"].get("tracking") == "full"]
    numbers = {case.get("rule") for case in (*cases, *CARRIED_OVER.values())}
    assert numbers >= {*(f"E{n}" for n in range(1, 6)), *(str(n) for n in range(1, 41))}


def test_every_ruling_on_the_expansions_is_a_case():
    assert {case.get("rule") for case in CASES.values()} >= {f"X{n}" for n in range(1, 34)}


def position_of(case):
    position = case.get("position", {})
    if deck := case.get("deck"):
        discard = [card for card in (*CITIES, "mutation", "mutation") if card not in deck]
        return position | {"infection": {"discard": discard}}
    return position


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case(case):
    keys = {"rule", "says", "game", "editions", "setup", "position", "deck", "commands", "expect"}
    assert set(case) <= keys | {"in_full"}
    position = None if case.get("setup") else position_of(case)
    game = Game(**case["game"], position=position)
    for step in case["commands"]:
        if step["type"] == "plain-cards":
            take_plain_cards(game)
            check(game.view, step.get("then", {}))
        else:
            run(game, **step)
    check(game.view, case["expect"])


@pytest.mark.parametrize("case", CARRIED_OVER.values(), ids=CARRIED_OVER)
def test_case_in_full(case):
    """The same cards give the same ending, with no outbreak entered."""
    steps = deepcopy(case["commands"])
    events = [it["card"] for it in steps if it["type"] == "event" and it["card"] not in DRAWN]
    others = [{}] * (case["game"].get("players", 2) - 1)
    seats = [{"hand": list(dict.fromkeys(DECK_EVENTS + events))}, *others]
    game = Game(**case["game"], tracking="full", position=position_of(case) | {"players": seats})
    refereed = [it for it in steps if it["type"] in ("outbreak", "set-outcome")]
    for step in steps:
        if step["type"] == "draw" and game.view["prompt"]["type"] != "bottom":
            take_plain_cards(game)
        if step["type"] == "event" and step["card"] in DRAWN:
            game.send("draw")
            step["type"] = "take"
        if step not in refereed and not game.state.outcome:
            run(game, **step | ({"then": None} if refereed else {}))
    if game.view["prompt"]["type"] == "take":
        take_plain_cards(game)
    check(game.view, case["expect"] | case.get("in_full", {}))


def take_plain_cards(game):
    if game.state.phase == "turn":
        game.send("draw")
    while game.state.to_name:
        held = {card for player in game.state.players for card in player.hand}
        game.send("take", card=next(card for card in PLAIN_CARDS if card not in held))


def run(game, refused=None, contradicts=None, then=None, **command):
    if refused or contradicts:
        for force in (False, True) if refused else (False,):
            with pytest.raises(Refusal) as caught:
                game.send(**command, force=force)
            assert (caught.value.code, caught.value.forceable) == (
                refused or contradicts,
                bool(contradicts),
            )
            assert error_text(WORDS, caught.value, game.state.box).endswith(".")
    if not refused:
        game.send(**{"force": bool(contradicts)} | command)
        assert_has_words(*game.last_play)
        assert all(effect_text(WORDS, game.state, effect) for effect in game.effects)
    check(game.view, then or {})


def check(view, expected):
    placed = Counter()
    for it in view["place"]:
        placed[it["city"]] += it["cubes"]
    parts = ("city", "cubes", "colour", "when")
    listed = [" ".join(str(it[key]) for key in parts if key in it) for it in view["place"]]
    assert named_part(view | {"place": dict(placed), "placed": listed}, expected) == expected


def named_part(actual, expected):
    if not isinstance(expected, dict):
        return False if actual is None else actual
    if isinstance(actual, list):
        actual = {str(index): it for index, it in enumerate(actual)}
    whole = ("cubes", "place", "confirmed")
    return {
        key: actual[key] if key in whole else named_part(actual.get(key), value)
        for key, value in expected.items()
    }

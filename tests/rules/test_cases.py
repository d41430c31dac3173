"""Runs the cases in cases/*.toml.

A case has a `position` (or `setup = true`), optional `game` choices, `commands` in the public
JSON's words, and the state to `expect` after them. The infection deck is real, and cards that
the position does not name can be drawn from either end. A command may also carry:

    refused = "code"       it is refused, even when forced
    contradicts = "code"   it is refused, and then accepted when forced
    then = {...}           the state to expect straight after it

Expected tables name only the keys that matter, except `cubes`, which is the whole board.
`place` is written {city = cubes}, and false stands for null.
"""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from companion.rules import Refusal
from companion.text import Words, effect_text, error_text, instruction, undo_text
from tests.support.games import Game

CASES = [
    pytest.param(case, id=f"{path.stem}: {case.get('rule', '')} {case['says']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]
WORDS = Words()


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    assert set(case) <= {"rule", "says", "game", "setup", "position", "commands", "expect"}
    position = None if case.get("setup") else case.get("position", {})
    game = Game(**case.get("game", {}), position=position)
    for step in case["commands"]:
        run(game, **step)
    check(game.view, case["expect"])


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
        assert instruction(WORDS, game.state).title
        assert undo_text(WORDS, game.state, game.effects)
        assert all(effect_text(WORDS, game.state, effect) for effect in game.effects)
    check(game.view, then or {})


def check(view, expected):
    placed = Counter()
    for it in view["place"]:
        placed[it["city"]] += it["cubes"]
    assert named_part(view | {"place": dict(placed)}, expected) == expected


def named_part(actual, expected):
    if not isinstance(expected, dict):
        return False if actual is None else actual
    whole = ("cubes", "place", "confirmed")
    return {
        key: actual[key] if key in whole else named_part(actual.get(key), value)
        for key, value in expected.items()
    }

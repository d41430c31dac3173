"""Epidemic pressed after infecting has begun, and an epidemic that is overdue."""

import pytest

from companion.rules.commands import Event
from tests.support.positions import position

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
TO_THE_LAST_CARD = (("draw", "card"), ("draw", "card"))


@pytest.fixture(params=["waveshare-hat", "breadboard"])
def start(rig, request):
    return lambda *top, **game: rig(position(*top, bottom="osaka", **game), request.param)


def test_this_turns_takes_the_step_back_and_then_plays_it(start):
    panel = start(SIX)
    panel.follow(
        *TO_THE_LAST_CARD,
        ("epidemic", "asking", "It was the last player's", "Player 2 drew it"),
        (">this-turn", "undo", "Cairo -1 black", "Lima -1 yellow"),
        (600, "undo"),
    )
    panel.restart()
    panel.follow(("draw", "epidemic", "Osaka"))
    state = panel.state
    assert (state.active, state.player_deck.drawn, state.infection.discard) == (0, 2, ("osaka",))


def test_the_next_turns_goes_on(start):
    panel = start(SIX)
    panel.follow(*TO_THE_LAST_CARD, ("epidemic", "asking"), (">next-turn", "epidemic"))
    assert (panel.state.active, panel.state.player_deck.drawn) == (1, 4)


def test_once_the_card_has_gone_nothing_is_asked(start):
    start(SIX).follow(*TO_THE_LAST_CARD, ("draw", "turn"), ("epidemic", "epidemic"))


def test_in_mid_step_it_can_only_be_this_turns(start):
    panel = start(SIX)
    panel.follow(("draw", "card"), ("epidemic", "asking"))
    assert panel.rows() == ["this-turn"]
    assert panel.hinted_keys() == ["outbreak", "undo"]
    panel.follow(("undo", "card"), ("epidemic", "asking"), ("outbreak", "undo"))
    panel.follow(("draw", "epidemic", "Osaka", "Player 1"))


def test_a_quiet_night_is_rewound_too(start):
    panel = start(SIX)
    panel.phone(Event("one-quiet-night"))
    panel.follow(("draw", "quiet"), ("epidemic", "asking"), (">this-turn", "undo"))
    assert (panel.state.quiet_night, panel.state.player_deck.drawn) == (True, 0)


@pytest.mark.parametrize(
    ("row", "kind", "epidemics"),
    [("drawn-now", "epidemic", 1), ("drawn-earlier", "epidemic", 1), ("not-come", "card", 0)],
)
def test_an_overdue_epidemic(start, row, kind, epidemics):
    panel = start(SIX, drawn=8)
    panel.follow(
        ("draw", "asking", "Epidemic 1 is overdue", "We drew it earlier"), (f">{row}", kind)
    )
    assert (panel.state.epidemics, panel.state.player_deck.drawn) == (epidemics, 10)


def test_one_that_was_played_by_hand_is_only_counted(start):
    panel = start(SIX, drawn=8, infection_deck="real")
    panel.follow(("draw", "asking"), (">played-by-hand", "turn"), ("draw", "picker"))
    assert (panel.state.epidemics, panel.state.player_deck.drawn) == (1, 8)

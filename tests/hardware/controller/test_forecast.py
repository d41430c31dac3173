"""Putting the top six cards in order, on each board."""

import random

import pytest

from companion.rules.commands import Event
from tests.support.positions import position
from tests.support.rig import REAL_BOARDS

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
HIGHEST, LOWEST = "outbreak", "epidemic"


@pytest.fixture(params=REAL_BOARDS)
def start(rig, request):
    return lambda game: rig(game, request.param)


def forecast(start):
    panel = start(position(SIX))
    panel.follow(("menu>event>forecast", "forecast"))
    return panel


def place(panel, card, key):
    """Without a stick, only Draw moves."""
    for _ in range((panel.rows().index(card) - panel.screen.body.selected) % len(panel.rows())):
        panel.press("down" if panel.board.has_stick else "draw")
    panel.press(key)


def finish(panel):
    panel.press("draw") if panel.board.has_stick else place(panel, "keep", "outbreak")


def top_cards(panel):
    assert panel.screen.kind == "turn"
    return [group.cards[0] for group in panel.state.infection.groups[:6]]


def test_any_order_is_reached_from_either_end_by_placing_five_cards(start):
    chance = random.Random(1)
    for order in (SIX, SIX[::-1], *(chance.sample(SIX, 6) for _ in range(8))):
        panel, left = forecast(start), list(order)
        for key in chance.choices((HIGHEST, LOWEST), k=5):
            place(panel, left.pop(0 if key == HIGHEST else -1), key)
        assert top_cards(panel) == order


def test_done_leaves_the_rest_as_they_lay(start):
    panel = forecast(start)
    place(panel, "cairo", LOWEST)
    place(panel, "essen", HIGHEST)
    finish(panel)
    assert top_cards(panel) == ["essen", "lima", "paris", "tokyo", "miami", "cairo"]


def test_undo_steps_back_a_card_at_a_time_and_then_takes_back_the_event(start):
    panel = forecast(start)
    place(panel, "miami", HIGHEST)
    place(panel, "lima", LOWEST)
    place(panel, "paris", HIGHEST)
    panel.press("undo", "undo")
    finish(panel)
    assert top_cards(panel) == ["miami", "cairo", "lima", "paris", "tokyo", "essen"]
    forecast(start).follow(("undo", "undo", "Forecast"), ("draw", "turn"))


@pytest.mark.parametrize("begun_on_a_phone", [False, True])
def test_real_cards_are_named_from_the_top(start, begun_on_a_phone):
    panel = start(position([SIX], infection_deck="real"))
    panel.phone(Event("forecast")) if begun_on_a_phone else panel.menu("event", "forecast")
    panel.follow(*((f">{city}", "picker") for city in SIX[:5]), (">miami", "turn"))
    assert top_cards(panel) == SIX

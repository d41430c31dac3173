"""The benchmarks' claims, on a few games that the model of a table plays by keys and screens."""

import pytest

from tests.bench import presses, risk


@pytest.mark.parametrize("pace", ["card", "step"])
def test_an_ordinary_turn_is_a_press_a_card_and_one_to_go_on_or_by_step_just_one(tmp_path, pace):
    turns = [
        turn for game in presses.games_played(tmp_path, 2, pace) for turn in game.ordinary_turns
    ]
    assert len(turns) > 10
    assert [count for _, count in turns] == [rate + 1 if pace == "card" else 1 for rate, _ in turns]


@pytest.mark.repeat
def test_after_the_first_epidemic_a_stick_names_a_real_card_in_four_presses(tmp_path):
    _, after = presses.presses_to_name(tmp_path, 12, "waveshare-hat")
    assert after <= presses.NAMING_TARGET


def test_a_checked_board_gives_a_narrow_range_that_holds_the_truth(tmp_path):
    widths, misses = zip(*map(risk.width_and_miss, risk.checked_turns(tmp_path, 6)), strict=True)
    assert not any(misses)
    assert 0 < sum(it >= risk.NARROW for it in widths) < len(widths) * 0.15

import pytest

from tests.bench import presses


@pytest.mark.repeat
def test_after_the_first_epidemic_a_stick_names_a_real_card_in_four_presses(tmp_path):
    _, after = presses.presses_to_name(tmp_path, 12, "waveshare-hat")
    assert after <= presses.NAMING_TARGET

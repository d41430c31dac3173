import pytest
from gpiozero import PWMOutputDevice

from tests.support.positions import position
from tests.support.rig import Rig

BUZZER, LED = 12, 26
GAME = position(["cairo", "lima"], {"cairo": {"black": 3}}, bottom="tokyo")


@pytest.fixture
def rig(tmp_path):
    with Rig.wired("breadboard", tmp_path, GAME, buzzer_pin=BUZZER, led_pin=LED) as rig:
        yield rig


def listen(rig, key):
    """The pitches heard after a press, and whether the LED lit. Both must end off."""
    buzzer, led, pitches, lit = rig.pins.pin(BUZZER), rig.pins.pin(LED), [], False
    rig.press(key, pause=0)
    for _ in range(150):
        rig.wait(0.02)
        lit |= bool(led.state)
        if buzzer.state and buzzer.frequency not in pitches[-1:]:
            pitches.append(buzzer.frequency)
    assert (buzzer.state, buzzer.frequency, led.state) == (0, None, 0)
    return tuple(pitches), lit


def end(rig, how):
    rig.menu("corrections", "end-game")
    rig.move_to(how)
    return listen(rig, "outbreak")


def test_an_epidemic_an_outbreak_and_each_ending_have_their_own_tune(rig):
    heard = [listen(rig, "epidemic")]
    assert [listen(rig, key) for key in ("undo", "draw", "draw")] == [((), False)] * 3
    heard += [listen(rig, "outbreak"), end(rig, "won")]
    assert listen(rig, "undo") == ((), False)
    heard.append(end(rig, "cubes"))
    assert all(pitches and lit for pitches, lit in heard)
    assert len(set(heard)) == 4


def test_with_sound_off_only_the_led_marks_it(rig):
    rig.menu("settings", "sound")
    rig.press("undo", "undo")
    assert listen(rig, "epidemic") == ((), True)


def test_a_press_in_mid_tune_counts_and_closing_silences_it(rig):
    rig.press("epidemic", pause=0.35)
    rig.press("undo", pause=0.0)
    assert (rig.state.epidemics, rig.pins.pin(BUZZER).state) == (0, 0.5)
    rig.panel.close()
    assert rig.pins.pin(BUZZER).frequency is None


def test_a_failing_buzzer_costs_no_press(rig, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(PWMOutputDevice, "frequency", property())
        rig.press("epidemic", pause=5)
    assert (rig.screen.kind, "buzzer" in caplog.text) == ("epidemic", True)


def test_a_buzzer_on_a_taken_pin_is_left_out(tmp_path, caplog):
    with Rig.wired("breadboard", tmp_path, GAME, buzzer_pin=5) as rig:
        rig.press("epidemic")
        assert (rig.screen.kind, "GPIO 5" in caplog.text) == ("epidemic", True)


def test_sound_says_when_no_buzzer_is_fitted(tmp_path):
    with Rig.wired("breadboard", tmp_path) as rig:
        rig.menu("settings", "sound")
        assert (rig.screen.kind, rig.host.preferences.sound) == ("notice", True)

"""Journeys through the game's own screens."""

import pytest

from companion.live import StorageError
from companion.rules import NewGame
from companion.rules.commands import Cure, Draw, Undo
from hardware.controller import Play
from tests.hardware.controller.frames import named, placed
from tests.support.positions import position
from tests.support.rig import words_on

BLACK = {"black": 3}
RED = {"red": 3}
any_board = pytest.mark.parametrize("board", ["waveshare-hat", "adafruit-bonnet", "breadboard"])


@any_board
def test_from_an_empty_box_to_the_last_set_up_card_in_ten_presses(rig, board):
    panel = rig(board=board)
    panel.follow(
        (0, "new-game", "4 players, Introductory"),
        ("draw", "list", "Deal 2 player cards each", "12, 11, 11, 11"),
        *(("draw", "setup", f"{n + 1} of 9", f"Add {3 - n // 3}") for n in range(8)),
        ("draw", "setup", "Last card", "Add 1", "Next: Player 1"),
    )
    assert panel.presses == 10
    # Two of the first pile's 13 cards.
    panel.follow(("draw", "turn", "Player 1", "take 2 cards", "Epidemic 15%"))


def test_one_press_too_many_does_not_start_the_next_turn(rig):
    panel = rig(position(["cairo", "lima"]))
    panel.follow(
        ("draw", "card", "Cairo", "Card 1 of 2", "Add 1 black"),
        (600, "card", "Cairo"),
        ("draw", "card", "Lima", "Last card", "Add 1 yellow"),
        ("draw", "turn", "Player 2"),
    )
    assert panel.state.player_deck.drawn == 2


def test_an_epidemic_ends_on_a_screen_with_no_city(rig):
    panel = rig(position(bottom="tokyo", discard=["paris"]))
    panel.follow(
        ("epidemic", "epidemic", "Tokyo", "Fill to 3 red", "Epidemic 1 of 5"),
        (600, "epidemic"),
        ("draw", "shuffle", "back on top", "Resilient Population? Menu"),
    )
    assert named(panel.screen) == []
    panel.follow(
        ("menu", "menu"),
        ("outbreak", "options"),
        (">resilient-population", "picker", "Paris", "Tokyo"),
        (">tokyo", "shuffle", "Tokyo"),
    )
    assert "Resilient Population? Menu" not in words_on(panel.screen)
    panel.follow(("draw", "card", "Paris"))


def test_a_refusal_can_be_overruled_or_left(rig):
    panel = rig(position(bottom="tokyo", epidemics=1, drawn=2))
    panel.follow(
        ("epidemic", "refusal", "Too early"),
        ("draw", "turn"),
        ("epidemic", "refusal"),
        ("outbreak", "epidemic", "Tokyo"),
    )


def test_a_press_that_was_not_saved_says_so(rig):
    panel = rig(position())
    panel.controller.refused(Play((Draw(),), 1), StorageError("full"), panel.clock.now)
    panel.follow((0, "refusal", "Not saved"), (600, "refusal"), ("undo", "turn"))


def test_running_out_of_cubes_is_for_the_players_to_say(rig):
    full = ["algiers", "baghdad", "chennai", "delhi", "istanbul", "karachi", "kolkata", "moscow"]
    rig(position(["cairo", "tehran"], dict.fromkeys(full, BLACK))).follow(
        ("draw", "card", "Cairo", "Add 1 black"),
        ("menu>corrections>end-game", "options"),
        (">cubes", "ending", "cubes ran out"),
        ("draw", "recap"),
        ("undo", "ending"),
        ("undo", "undo"),
        ("draw", "card", "Cairo", "Shown before"),
        ("draw", "card", "Tehran"),
    )


def test_the_other_endings(rig):
    panel = rig(position(["cairo"], {"cairo": BLACK}, outbreaks=7))
    panel.follow(("draw", "card"), ("outbreak", "ending", "outbreaks", "Cairo"))
    ending = panel.screen
    panel.restart()
    assert panel.screen == ending
    rig(position(drawn=50, epidemics=5, infection_deck="real")).follow(
        ("draw", "ending", "player cards ran out")
    )


def test_cured_and_eradicated_cards(rig):
    cures = {"black": "cured", "red": "eradicated"}
    rig(position(["cairo", "tokyo"], {"delhi": BLACK}, cures=cures)).follow(
        ("draw", "card", "if black is on the board"),
        ("draw", "card", "Tokyo", "No cube", "eradicated"),
    )


def test_undo_then_draw_again_and_never_the_same_cubes_twice(rig):
    panel = rig(position(["cairo", "lima"]))
    panel.follow(
        ("draw", "card"),
        ("draw", "card"),
        ("undo", "undo", "Lima -1 yellow"),
        (600, "undo"),
        ("draw", "card", "Cairo", "Shown before"),
    )
    assert placed(panel.press("draw")) == [("lima", "yellow", 1)]
    panel.follow(
        ("undo", "undo", "Lima -1 yellow"),
        ("undo", "undo", "Cairo -1 black"),
        ("undo", "refusal", "nothing to undo"),
        ("draw", "undo"),
        ("draw", "turn", "Player 1"),
    )
    assert placed(panel.press("draw")) == [("cairo", "black", 1)]


def test_a_phones_change_is_named_closes_menus_and_drops_an_earlier_press(rig):
    panel = rig(position(["cairo", "lima"], {"tokyo": RED}))
    panel.follow(("menu", "menu"))
    panel.phone(Cure("red"))
    panel.follow((600, "turn", "Cured red", "Player 1"), ("draw", "turn", "Too late"))
    panel.phone(Draw())
    assert panel.controller.press("draw", panel.clock.now, closed_at=panel.clock.now - 0.01) is None
    panel.follow((0, "card", "Cairo"))
    panel.phone(Undo())
    panel.follow((0, "undo", "Cairo -1 black"))


def test_a_phones_new_game_takes_the_place_of_a_card(rig):
    panel = rig(position())
    panel.follow(("draw", "card"), ("draw", "card"))
    panel.live.start(NewGame(), "phone")
    panel.follow((0, "list", "Set the table"))


def test_a_restart_returns_to_the_outbreak(rig):
    panel = rig(position(["algiers"], {"algiers": BLACK, "cairo": BLACK}))
    panel.follow(("draw", "card"), ("outbreak", "outbreak"))
    panel.restart()
    panel.follow((0, "outbreak", "Madrid"), ("outbreak", "suspects", "Cairo"))


def test_the_piles_are_shown_as_they_will_be_after_a_waiting_shuffle(rig):
    panel = rig(position(["cairo"], bottom="tokyo", discard=["paris"]))
    panel.follow(("epidemic", "epidemic"), ("menu>pages", "on-top", "Paris, Tokyo"))
    panel.turn_to("discards")
    panel.follow((0, "discards", "No cards"))


def test_a_forecast_with_real_cards_tells_the_waiting_shuffle_first(rig):
    panel = rig(position(bottom="tokyo", infection_deck="real"))
    panel.follow(("epidemic", "picker"), (">tokyo", "epidemic"), ("menu", "menu"))
    panel.follow((">event", "options"), (">forecast", "epidemic", "Shown before"))
    panel.follow(("draw", "shuffle", "shuffle"), ("draw", "picker"))

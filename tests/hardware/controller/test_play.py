"""Journeys through the game's own screens."""

import pytest

from companion.live import StorageError
from companion.rules import NewGame
from companion.rules.commands import Cure, Draw, Undo
from hardware.controller import Play
from hardware.screens import Cubes, Question
from tests.support.positions import position

BLACK = {"black": 3}
RED = {"red": 3}
any_board = pytest.mark.parametrize("board", ["waveshare-hat", "adafruit-bonnet", "breadboard"])


@any_board
def test_from_an_empty_box_to_the_first_turn_in_ten_presses(rig, board):
    panel = rig(board=board)
    panel.follow(
        (0, "new-game", "Start the game"),
        ("outbreak", "table", "Deal 2 player cards each", "9, 9, 9, 9, 9"),
        *(("draw", "setup", f"{n + 1} of 9", f"Add {3 - n // 3}") for n in range(9)),
        (20, "turn", "Player 1", "Outbreaks 0/8", "25 turns left", "50 cards", "Epidemic 20%"),
    )
    assert panel.presses == 10


def test_one_press_too_many_does_not_start_the_next_turn(rig):
    panel = rig(position(["cairo", "lima"]))
    panel.follow(
        ("draw", "card", "Cairo", "Card 1 of 2", "Add 1 black"),
        (600, "card", "Cairo"),
        ("draw", "card", "Lima", "Card 2 of 2", "Add 1 yellow"),
        ("draw", "turn", "Player 2", "Cairo", "Lima", "Rate 2"),
    )
    assert panel.state.player_deck.drawn == 2


def test_a_no_draws_the_next_card_as_one_undo_step(rig):
    panel = rig(position(["cairo", "lima"], {"cairo": BLACK}))
    panel.follow(
        ("draw", "question", "Cairo", "Already 3 black? Outbreak.", "Otherwise add 1"),
        (600, "question"),
        ("draw", "card", "Cairo: no outbreak", "Lima", "2/2"),
        ("undo", "undo", "Cairo -1 black, if you added one", "Lima -1 yellow"),
    )
    assert panel.screen.remove == (Cubes("lima", "yellow", 1), Cubes("cairo", "black", 1))
    panel.follow((600, "undo"), ("draw", "question", "Cairo"))


def test_a_no_on_the_last_card_also_absorbs_a_press_too_many(rig):
    panel = rig(position(["lima", "cairo"], {"cairo": BLACK}))
    panel.follow(("draw", "card"), ("draw", "question"), ("draw", "no-outbreak", "Cairo"))
    assert panel.screen.place == ()
    panel.follow(("draw", "turn", "Player 2"))


def test_an_outbreak_has_its_own_screen_before_the_next_question(rig):
    panel = rig(position(["lima", "algiers"], {"algiers": BLACK, "cairo": BLACK}))
    panel.follow(
        ("draw", "card"),
        ("draw", "question", "Algiers"),
        ("outbreak", "chain", "Outbreak 1: Algiers", "marker to 1", "Madrid", "Paris", "Istanbul"),
    )
    assert {it.city for it in panel.screen.place} == {"madrid", "paris", "istanbul"}
    assert panel.press("draw").question == Question("outbreak", "black", "cairo")
    panel.follow(
        (
            "outbreak",
            "chain",
            "Outbreak 2: Cairo",
            "2/8",
            "Istanbul",
            "Baghdad",
            "Riyadh",
            "Khartoum",
        ),
        (600, "chain"),
        ("draw", "turn", "Outbreaks 2/8"),
        ("undo", "undo", "Outbreak 2 in Cairo", "Take 1 black off", "Baghdad", "Khartoum"),
        ("draw", "question", "Cairo", "Already 3 black?"),
    )


@pytest.mark.parametrize("early_key", ["draw", "outbreak", "epidemic"])
def test_a_long_list_comes_before_its_question_whatever_is_pressed(rig, early_key):
    cubes = {"hong-kong": RED, "taipei": RED}
    panel = rig(position(["hong-kong"], cubes, shields=("quarantine-specialist",)))
    panel.follow(("draw", "question", "unless shielded"), ("outbreak", "chain", "unless shielded"))
    listed = set()
    while panel.screen.kind == "chain":
        listed |= {it.city for it in panel.screen.place}
        panel.press(early_key)
    assert listed == {"bangkok", "ho-chi-minh-city", "kolkata", "manila", "shanghai"}
    assert panel.state.outbreaks == 1
    assert panel.state.card.questions[0].city == "taipei"


def test_the_city_shown_breaks_out_unasked(rig):
    rig(position(["santiago"])).follow(
        ("draw", "card"),
        ("outbreak", "chain", "Santiago", "Lima"),
        ("outbreak", "menu"),
        (">outbreak", "picker", "Lima"),
        (">lima", "chain", "Outbreak 2: Lima", "2/8"),
    )


def test_an_epidemic_ends_on_a_screen_with_no_city(rig):
    panel = rig(position(bottom="tokyo", discard=["paris"]))
    panel.follow(
        ("epidemic", "epidemic", "Tokyo", "Add 3 red", "Epidemic 1 of 5"),
        (600, "epidemic"),
        ("draw", "intensify", "back on top", "Resilient Population"),
    )
    assert panel.screen.city is None
    panel.follow(
        ("outbreak", "menu"),
        ("outbreak", "picker", "Paris", "Tokyo"),
        (">tokyo", "intensify", "Tokyo"),
        ("draw", "card", "Paris"),
    )


def test_an_epidemics_question(rig):
    panel = rig(position(cubes={"santiago": {"yellow": 1}}, bottom="santiago"))
    panel.follow(
        ("epidemic", "question", "Any yellow?", "fill to 3"),
        ("draw", "intensify", "Fill Santiago to 3"),
        ("undo", "undo", "Santiago back to what it had"),
        ("outbreak", "question"),
        ("outbreak", "chain", "Fill Santiago to 3", "Lima"),
        ("draw", "intensify"),
    )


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


def test_the_supply_question_and_the_ending_name_the_card(rig):
    full = ["algiers", "baghdad", "chennai", "delhi", "istanbul", "karachi", "kolkata", "moscow"]
    panel = rig(position(["cairo", "tehran"], dict.fromkeys(full, BLACK)))
    panel.follow(
        ("draw", "supply", "Cairo", "Add 1 black", "Too few black"),
        ("outbreak", "ending", "cubes ran out", "Cairo"),
        ("draw", "recap"),
        ("undo", "ending"),
        ("undo", "undo"),
        ("draw", "supply"),
        ("up", "count"),
        ("up", "count"),
        ("outbreak", "card", "Tehran", "Enough black"),
    )


def test_the_other_endings(rig):
    rig(position(["cairo"], {"cairo": BLACK}, outbreaks=7)).follow(
        ("draw", "question"), ("outbreak", "ending", "outbreaks", "The card was Cairo")
    )
    rig(position(drawn=50, epidemics=5, infection_deck="real")).follow(
        ("draw", "ending", "player cards ran out")
    )


def test_cured_and_eradicated_cards(rig):
    cures = {"black": "cured", "red": "eradicated"}
    rig(position(["cairo", "tokyo"], {"delhi": BLACK}, cures=cures)).follow(
        ("draw", "card", "unless none are on the board", "cured"),
        ("draw", "card", "Tokyo", "No cube", "eradicated"),
    )


def test_undo_then_draw_again_and_never_the_same_cubes_twice(rig):
    panel = rig(position(["cairo", "lima"]))
    panel.follow(
        ("draw", "card"),
        ("draw", "card"),
        ("undo", "undo", "Lima -1 yellow"),
        (600, "undo"),
        ("outbreak", "shown-before", "Cairo"),
    )
    assert panel.screen.place == ()
    panel.follow(
        ("undo", "undo", "Cairo -1 black"),
        (600, "undo"),
        ("outbreak", "turn", "Player 1"),
        ("undo", "refusal", "nothing to undo"),
        ("draw", "turn"),
        ("draw", "card", "Cairo"),
        ("undo", "undo"),
        ("draw", "card", "Cairo", "Add 1 black"),
    )


@pytest.mark.parametrize(
    ("key", "after", "at_pins", "kind"),
    [
        ("draw", 0.4, True, "question"),
        ("draw", 0.6, True, "card"),
        ("draw", 0.0, False, "card"),
        ("outbreak", 0.3, True, "question"),
        ("outbreak", 0.45, True, "chain"),
    ],
)
def test_a_draw_just_after_a_question_appears(rig, key, after, at_pins, kind):
    panel = rig(position(["cairo", "lima"], {"cairo": BLACK}))
    panel.press("draw")
    assert panel.press(key, after=after, at_pins=at_pins).kind == kind


@pytest.mark.parametrize(
    ("after", "at_pins", "kind"),
    [(20.4, True, "turn"), (20.6, True, "card"), (20.1, False, "card")],
)
def test_a_draw_just_after_a_screen_times_out(rig, after, at_pins, kind):
    panel = rig(position())
    panel.follow(("draw", "card"), ("draw", "card"))
    assert panel.press("draw", after=after, at_pins=at_pins).kind == kind


def test_a_phones_change_is_marked_closes_menus_and_drops_an_earlier_press(rig):
    panel = rig(position(["cairo", "lima"], {"tokyo": RED}))
    panel.follow(("outbreak", "menu"))
    panel.phone(Cure("red"))
    panel.follow((0, "turn", "Phone: Cured red"), (5, "turn", "Player 1"))
    panel.phone(Draw())
    assert panel.controller.press("draw", panel.clock.now, closed_at=panel.clock.now - 0.01) is None
    panel.follow((0, "card", "From a phone", "Cairo"))
    panel.phone(Undo())
    panel.follow((0, "undo", "from a phone", "Cairo -1 black"))


def test_a_new_game_cancels_the_timer(rig):
    panel = rig(position())
    panel.follow(("draw", "card"), ("draw", "card"))
    panel.live.start(NewGame(), "phone")
    panel.wait()
    assert panel.controller.deadline is None
    panel.follow((0, "table", "From a phone"))


def test_a_restart_returns_to_the_open_question(rig):
    panel = rig(position(["algiers"], {"algiers": BLACK, "cairo": BLACK}))
    panel.follow(("draw", "question"), ("outbreak", "chain"))
    panel.restart()
    panel.follow((0, "chain", "Madrid"), ("draw", "question", "Cairo"))


def test_hints_use_the_boards_own_labels(rig):
    labels = {
        "waveshare-hat": ["KEY1", "KEY2", "●"],
        "adafruit-bonnet": ["#5", "#6", "●"],
        "breadboard": ["1", "2", "3"],
    }
    for board, printed in labels.items():
        assert [hint.label for hint in rig(position(), board).screen.hints] == printed


def test_the_piles_are_shown_as_they_will_be_after_a_waiting_shuffle(rig):
    panel = rig(position(["cairo"], bottom="tokyo", discard=["paris"]))
    panel.follow(("epidemic", "epidemic"), ("menu", "menu"), (">pages", "watch"))
    panel.turn_to("discards")
    panel.follow((0, "discards", "No cards"), ("down", "on-top", "any order", "Paris", "Tokyo"))


def test_the_last_turn_is_called_so(rig):
    rig(position(drawn=50, epidemics=5)).follow((0, "turn", "Last turn"))


def test_the_last_card_waits_after_a_restart(rig):
    panel = rig(position(["cairo", "lima"]))
    panel.follow(("draw", "card"), ("draw", "card"))
    panel.restart()
    panel.follow((600, "card", "Restarted", "Lima", "Add 1 yellow"), ("draw", "turn"))


def test_a_forecast_with_real_cards_tells_the_waiting_shuffle_first(rig):
    panel = rig(position(bottom="tokyo", infection_deck="real"))
    panel.follow(("epidemic", "picker"), (">tokyo", "epidemic"), ("menu", "menu"))
    panel.follow(
        (">forecast", "shown-before"), ("draw", "intensify", "shuffle"), ("draw", "picker")
    )

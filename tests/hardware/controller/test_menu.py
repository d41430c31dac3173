"""Journeys through the menu, each with a stick and with four buttons."""

import pytest

from companion.rules import NewGame
from companion.rules.commands import Event
from companion.text import LANGUAGES, Words
from hardware.screens import lines
from tests.support.positions import position

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]


@pytest.fixture(params=["waveshare-hat", "breadboard"])
def start(rig, request):
    return lambda game=None: rig(game, request.param)


def top_cards(panel):
    return [group.cards[0] for group in panel.state.infection.groups[:6]]


def test_every_choice_of_a_new_game_and_then_the_same_again(start):
    panel = start()
    for row in (
        "players",
        "players",
        "epidemics",
        "infection_deck",
        "medic",
        "quarantine-specialist",
    ):
        panel.choose(row)
    panel.choose("box")
    panel.choose("first-edition")
    assert "quarantine-specialist" not in panel.rows()
    panel.follow((">start", "table", "Deal 4"))
    first = panel.state
    assert (first.box.edition, len(first.players), first.table.epidemics) == (1, 2, 6)
    assert (first.table.infection_deck, first.table.shields) == ("real", ("medic",))
    panel.follow(
        ("menu", "menu"), (">new-game", "new-game", "Same as last game"), ("outbreak", "table")
    )
    assert (panel.live.snapshot.game, panel.state) == (2, first)


def test_same_as_last_game_comes_first_and_the_replaced_game_can_be_resumed(start):
    panel = start(position(SIX))
    panel.follow(("draw", "card", "Cairo"), ("menu", "menu"))
    assert "resume" not in panel.rows()
    before = panel.state
    panel.follow((">new-game", "new-game", "can be resumed"))
    assert panel.screen.body.rows[0].text == "Same as last game"
    panel.follow(("outbreak", "table"), ("menu", "menu"), (">resume", "resume", "Game 1, turn 1"))
    panel.follow(("outbreak", "shown-before", "Cairo"), ("menu", "menu"))
    assert (panel.live.snapshot.game, panel.state) == (1, before)
    assert "resume" not in panel.rows(), "a game with no card drawn is not worth resuming"
    panel.follow(("undo", "shown-before"), ("undo", "undo", "Cairo -1 black"))


def test_cures_eradication_and_the_win(start):
    cubes = {"tokyo": {"red": 1}, "cairo": {"black": 1}, "lima": {"yellow": 1}}
    panel = start(position(cubes=cubes))
    menu = ("outbreak", "menu")
    panel.follow(menu, (">cure red", "turn", "Cured red", "No red left? Menu: Eradicated"))
    panel.follow(menu, (">cure black", "turn"), menu, (">eradicate", "options"), (">black", "turn"))
    panel.follow(menu, (">cure blue", "turn", "Cured, eradicated blue"))
    assert panel.state.cures == {
        "red": "cured",
        "black": "eradicated",
        "blue": "eradicated",
        "yellow": "none",
    }
    panel.follow(
        ("outbreak", "menu"), (">eradicate", "options"), (">red", "turn", "Eradicated red")
    )
    panel.follow(menu, (">cure yellow", "ending", "You win"))
    panel.follow(("outbreak", "menu"), ("outbreak", "new-game"), ("outbreak", "table"))


def test_forecast_with_a_dealt_deck(start):
    panel = start(position(SIX))
    panel.follow(
        ("menu", "menu"),
        (">forecast", "forecast", "top card"),
        (">lima", "forecast", "card 2"),
        ("undo", "forecast", "top card"),
        (">miami", "forecast"),
        (">paris", "forecast", "card 3"),
        (">keep", "turn", "Cards in order"),
    )
    assert top_cards(panel) == ["miami", "paris", "cairo", "lima", "tokyo", "essen"]


@pytest.mark.parametrize("begun_on_a_phone", [False, True])
def test_forecast_with_a_real_deck(start, begun_on_a_phone):
    panel = start(position([SIX], infection_deck="real"))
    if begun_on_a_phone:
        panel.phone(Event("forecast"))
    else:
        panel.follow(("menu", "menu"), (">forecast", "picker"))
    panel.follow(*((f">{city}", "picker") for city in SIX[:5]), (">miami", "turn"))
    assert top_cards(panel) == SIX


def test_one_quiet_night(start):
    panel = start(position(infection_deck="real"))
    panel.follow(
        ("menu", "menu"),
        (">one-quiet-night", "turn", "Quiet night is next"),
        ("draw", "quiet", "Nothing is infected"),
        ("draw", "turn", "Player 2", "48 cards"),
    )
    assert panel.state.infection.discard == ()


def test_recall_and_redo(start):
    start(position(SIX)).follow(
        ("draw", "card"),
        ("draw", "card"),
        (20, "turn"),
        ("outbreak", "menu"),
        (">recall", "shown-before", "Lima", "Add 1 yellow"),
        ("undo", "turn"),
        ("undo", "undo"),
        ("menu", "menu"),
        (">redo", "card", "Lima", "Add 1 yellow"),
    )


def test_a_menu_holds_the_timer_and_a_cure_keeps_the_instruction(start):
    start(position(SIX)).follow(
        ("draw", "card"),
        ("draw", "card"),
        ("menu", "menu"),
        (600, "menu"),
        (">cure red", "shown-before", "Lima", "Shown before: Add 1 yellow"),
        (20, "turn"),
    )


def test_true_counts(start):
    panel = start(position(SIX, {"cairo": {"black": 3}, "lima": {"yellow": 2}}))
    shown = (("menu", "menu"), (">count", "counts"), (">shown", "count"))
    panel.follow(("draw", "question"), *shown, ("draw", "count"), ("draw", "count"))
    panel.follow(("outbreak", "no-outbreak", "Cairo", "Add 1 black, making 2"), ("draw", "card"))
    panel.follow(*shown, ("draw", "count"), ("outbreak", "shown-before", "Lima has 2 yellow"))
    panel.follow(("draw", "turn"))
    assert (panel.state.count("cairo", "black"), panel.state.count("lima", "yellow")) == (2, 2)
    counts = (("menu", "menu"), (">count", "counts"))
    panel.follow(
        *counts, (">outbreaks", "count"), ("epidemic", "count"), ("outbreak", "turn", "1/8")
    )
    panel.follow(*counts, (">drawn", "count"), ("draw", "count"), ("outbreak", "turn", "47 cards"))
    panel.follow(*counts, (">turn", "options"), (">3", "turn"), (5, "turn", "Player 4"))


def test_pages(start):
    start(position([["cairo", "lima"]], discard=["paris"])).follow(
        ("menu", "menu"),
        (">pages", "watch", "No full city"),
        ("down", "odds", "Cairo"),
        ("down", "odds", "Each of 45 others", "<1%"),
        ("down", "diseases", "24 blue", "not cured"),
        ("down", "discards", "Paris"),
        ("down", "on-top", "Cairo", "Lima"),
        ("down", "join", "192.168.1.23:8080", "HK7M4P"),
        ("down", "turn"),
        ("up", "join"),
        ("undo", "turn"),
    )


def test_a_real_deck_offers_the_cards_on_top_first(start):
    panel = start(position([["cairo", "lima"]], {"cairo": {"black": 3}}, infection_deck="real"))
    panel.follow(("draw", "picker", "Card 1 of 2"))
    assert panel.rows() == ["lima", "cairo", "other"]
    panel.follow(
        (">cairo", "question"),
        ("draw", "picker", "Cairo: no outbreak", "Card 2 of 2"),
        (">other", "picker"),
        (">red", "picker"),
        (">tokyo", "refusal", "cannot be on top"),
        ("outbreak", "card", "Tokyo"),
        ("undo", "undo", "Tokyo -1 red", "back on top"),
    )


def test_no_picker_opens_for_an_epidemic_that_no_card_could_allow(start):
    start(NewGame(infection_deck="real")).follow(("epidemic", "refusal", "set-up cards first"))


def test_with_a_stick_draw_and_epidemic_jump_by_colour(rig):
    panel = rig(position([SIX], infection_deck="real"))
    panel.press("draw")
    visited = [panel.rows()[panel.press(key).body.selected] for key in ["draw"] * 4 + ["epidemic"]]
    assert visited == ["lima", "cairo", "tokyo", "essen", "tokyo"]


def test_no_two_games_read_alike_under_resume(start):
    panel = start(position(SIX))
    for _ in range(3):
        panel.live.start(position(SIX), "panel")
        panel.wait()
    panel.follow(("menu", "menu"), (">resume", "resume"))
    assert len({row.text for row in panel.screen.body.rows}) == 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_of_a_new_game_is_drawn_with_its_value(rig, language):
    panel = rig(words=Words(language))
    for row in panel.screen.body.rows:
        assert any(
            line.endswith(row.detail) and line[:2] == row.text[:2] for line in lines(panel.screen)
        ), row
        panel.press("down")

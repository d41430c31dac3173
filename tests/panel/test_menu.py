"""Journeys through the menu, each with a stick and with four buttons."""

import pytest

from companion.rules import NewGame
from companion.rules.commands import Event
from companion.text import LANGUAGES, Words
from hardware.screens import lines
from tests.panel.rig import position

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]


@pytest.fixture(params=["waveshare-hat", "breadboard"])
def start(rig, request):
    return lambda game=None: rig(game, request.param)


def top_cards(box):
    return [group.cards[0] for group in box.state.infection.groups[:6]]


def test_every_choice_of_a_new_game_and_then_the_same_again(start):
    box = start()
    for row in ("players", "epidemics", "infection_deck", "medic", "quarantine-specialist"):
        box.choose(row)
    box.choose("box")
    box.choose("first-edition")
    assert "quarantine-specialist" not in box.rows()
    box.follow((">start", "table", "Deal 4"))
    first = box.state
    assert (first.box.edition, len(first.players), first.table.epidemics) == (1, 2, 6)
    assert (first.table.infection_deck, first.table.shields) == ("real", ("medic",))
    box.follow(
        ("menu", "menu"), (">new-game", "new-game", "Same as last game"), ("outbreak", "table")
    )
    assert (box.live.snapshot.game, box.state) == (2, first)


def test_same_as_last_game_comes_first_and_the_replaced_game_can_be_resumed(start):
    box = start(position(SIX))
    box.follow(("draw", "card", "Cairo"), ("menu", "menu"))
    assert "resume" not in box.rows()
    before = box.state
    box.follow((">new-game", "new-game", "can be resumed"))
    assert box.screen.body.rows[0].text == "Same as last game"
    box.follow(("outbreak", "table"), ("menu", "menu"), (">resume", "resume", "Game 1, turn 1"))
    box.follow(("outbreak", "shown-before", "Cairo"), ("menu", "menu"))
    assert (box.live.snapshot.game, box.state) == (1, before)
    assert "resume" not in box.rows(), "a game with no card drawn is not worth resuming"
    box.follow(("undo", "shown-before"), ("undo", "undo", "Cairo -1 black"))


def test_cures_eradication_and_the_win(start):
    cubes = {"tokyo": {"red": 1}, "cairo": {"black": 1}, "lima": {"yellow": 1}}
    box = start(position(cubes=cubes))
    menu = ("outbreak", "menu")
    box.follow(menu, (">cure red", "turn", "Cured red", "No red left? Menu: Eradicated"))
    box.follow(menu, (">cure black", "turn"), menu, (">eradicate", "eradicate"), (">black", "turn"))
    box.follow(menu, (">cure blue", "turn", "Cured, eradicated blue"))
    assert box.state.cures == {
        "red": "cured",
        "black": "eradicated",
        "blue": "eradicated",
        "yellow": "none",
    }
    box.follow(
        ("outbreak", "menu"), (">eradicate", "eradicate"), (">red", "turn", "Eradicated red")
    )
    box.follow(menu, (">cure yellow", "ending", "You win"))
    box.follow(("outbreak", "menu"), ("outbreak", "new-game"), ("outbreak", "table"))


def test_forecast_with_a_dealt_deck(start):
    box = start(position(SIX))
    box.follow(
        ("menu", "menu"),
        (">forecast", "forecast", "top card"),
        (">lima", "forecast", "card 2"),
        ("undo", "forecast", "top card"),
        (">miami", "forecast"),
        (">paris", "forecast", "card 3"),
        (">keep", "turn", "Forecast"),
    )
    assert top_cards(box) == ["miami", "paris", "cairo", "lima", "tokyo", "essen"]


@pytest.mark.parametrize("begun_on_a_phone", [False, True])
def test_forecast_with_a_real_deck(start, begun_on_a_phone):
    box = start(position([SIX], infection_deck="real"))
    if begun_on_a_phone:
        box.phone(Event("forecast"))
    else:
        box.follow(("menu", "menu"), (">forecast", "picker"))
    box.follow(*((f">{city}", "picker") for city in SIX[:5]), (">miami", "turn"))
    assert top_cards(box) == SIX


def test_one_quiet_night(start):
    box = start(position(infection_deck="real"))
    box.follow(
        ("menu", "menu"),
        (">one-quiet-night", "turn", "Quiet night is next"),
        ("draw", "quiet", "Nothing is infected"),
        ("draw", "turn", "Player 2", "48 cards"),
    )
    assert box.state.infection.discard == ()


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
    box = start(position(SIX, {"cairo": {"black": 3}, "lima": {"yellow": 2}}))
    shown = (("menu", "menu"), (">count", "counts"), (">shown", "count"))
    box.follow(("draw", "question"), *shown, ("draw", "count"), ("draw", "count"))
    box.follow(("outbreak", "no-outbreak", "Cairo", "Add 1 black, making 2"), ("draw", "card"))
    box.follow(*shown, ("draw", "count"), ("outbreak", "shown-before", "Lima has 2 yellow"))
    box.follow(("draw", "turn"))
    assert (box.state.count("cairo", "black"), box.state.count("lima", "yellow")) == (2, 2)
    counts = (("menu", "menu"), (">count", "counts"))
    box.follow(*counts, (">outbreaks", "count"), ("epidemic", "count"), ("outbreak", "turn", "1/8"))
    box.follow(*counts, (">cards", "count"), ("draw", "count"), ("outbreak", "turn", "47 cards"))
    box.follow(*counts, (">turn", "seats"), (">3", "turn"), (5, "turn", "Player 4"))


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
    box = start(position([["cairo", "lima"]], {"cairo": {"black": 3}}, infection_deck="real"))
    box.follow(("draw", "picker", "Card 1 of 2"))
    assert box.rows() == ["lima", "cairo", "other"]
    box.follow(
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
    box = rig(position([SIX], infection_deck="real"))
    box.press("draw")
    visited = [box.rows()[box.press(key).body.selected] for key in ["draw"] * 4 + ["epidemic"]]
    assert visited == ["lima", "cairo", "tokyo", "essen", "tokyo"]


def test_no_two_games_read_alike_under_resume(start):
    box = start(position(SIX))
    for _ in range(3):
        box.controller.changed(box.live.start(position(SIX), "panel"), box.now)
    box.follow(("menu", "menu"), (">resume", "resume"))
    assert len({row.text for row in box.screen.body.rows}) == 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_of_a_new_game_is_drawn_with_its_value(rig, language):
    box = rig(words=Words(language))
    for row in box.screen.body.rows:
        assert any(
            line.endswith(row.detail) and line[:2] == row.text[:2] for line in lines(box.screen)
        ), row
        box.press("down")

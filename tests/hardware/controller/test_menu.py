"""Journeys through the menu, each with a stick and with four buttons."""

import pytest

from companion.rules import NewGame, Seat
from companion.rules.commands import SetOutcome
from companion.rules.content import EXPANSIONS
from companion.text import LANGUAGES, Words
from hardware.screens import Choices, lines
from tests.support.panel_host import FakeHotspot
from tests.support.positions import position
from tests.support.rig import REAL_BOARDS
from tests.support.rulebook import COLOURS

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]


@pytest.fixture(params=["waveshare-hat", "breadboard"])
def start(rig, request):
    return lambda game=None: rig(game, request.param)


def test_every_choice_of_a_new_game_and_then_the_same_again(start):
    panel = start()
    panel.follow(("outbreak>players>players>epidemics", "choices", "Players | 2", "Standard"))
    panel.choose("more", "infection_deck", "box", "first-edition")
    panel.follow(("undo", "choices"), ("undo", "new-game", "First edition", "Real infection"))
    panel.follow(("draw", "list", "Deal 4"))
    first = panel.state
    assert (first.box.edition, len(first.players), first.table.epidemics) == (1, 2, 5)
    # That edition has no Quarantine Specialist.
    assert (first.table.infection_deck, first.table.shields) == ("real", ("medic",))
    panel.follow(("menu>new-game", "new-game", "2 players, Standard"), ("draw", "list"))
    assert (panel.live.snapshot.game, panel.state) == (2, first)


def test_the_game_that_a_new_one_replaced_can_be_resumed(start):
    panel = start(position(SIX))
    panel.follow(("draw", "card", "Cairo"), ("menu>new-game", "new-game"), ("outbreak", "choices"))
    assert "resume" not in panel.rows()
    before = panel.state
    panel.follow((">start", "list"), ("menu>new-game", "new-game"))
    panel.follow(("outbreak>resume", "resume", "Game 1, turn 1"))
    panel.follow((">1", "card", "Cairo", "Shown before", "Game resumed"))
    assert (panel.live.snapshot.game, panel.state) == (1, before)
    panel.follow(("menu>new-game", "new-game"), ("outbreak", "choices"))
    assert "resume" not in panel.rows(), "a game with no card drawn is not worth resuming"
    panel.press("undo", "undo")
    panel.follow(("undo", "card"), ("undo", "undo", "Cairo -1 black"))


def test_cures_eradication_and_the_win(start):
    cubes = {"tokyo": {"red": 1}, "cairo": {"black": 1}, "lima": {"yellow": 1}}
    panel = start(position(cubes=cubes))
    panel.follow(("menu>cure>cure red", "turn", "Cured red", "No red left? Eradicate it"))
    panel.follow(("menu>cure>cure black", "turn"), ("menu>cure>eradicate>black", "turn"))
    panel.follow(("menu>cure>cure blue", "turn", "Cured, eradicated blue"))
    assert panel.state.cures == {
        "red": "cured",
        "black": "eradicated",
        "blue": "eradicated",
        "yellow": "none",
    }
    panel.follow(("menu>cure>eradicate>red", "turn", "Eradicated red"))
    panel.follow(("menu>cure>cure yellow", "ending", "You win"))
    panel.follow(("menu", "menu"), ("outbreak", "new-game"), ("draw", "list"))


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_a_cure_takes_at_most_five_presses(rig, board):
    for colour in COLOURS:
        panel = rig(position(SIX, {"essen": dict.fromkeys(COLOURS, 1)}), board)
        panel.menu("cure", f"cure {colour}")
        assert (panel.state.cures[colour], panel.screen.kind) == ("cured", "turn")
        assert panel.presses <= 5


def test_one_quiet_night(start):
    panel = start(position(infection_deck="real"))
    panel.follow(
        ("menu>event>one-quiet-night", "turn", "Quiet night is next"),
        ("draw", "quiet", "Nothing is infected"),
        ("draw", "turn", "Player 2"),
    )
    assert (panel.state.infection.discard, panel.state.player_deck.left) == ((), 48)


def test_undo_brings_the_last_card_back_before_it_takes_it_back_and_redo_plays_it(start):
    start(position(SIX)).follow(
        ("draw", "card"),
        ("draw", "card"),
        ("draw", "turn"),
        ("undo", "card", "Lima", "Shown before: Add 1 yellow"),
        ("undo", "undo", "Lima -1 yellow"),
        ("menu>corrections>redo", "card", "Lima", "Add 1 yellow"),
    )


def test_pages(start):
    start(position([["cairo", "lima"]], discard=["paris"])).follow(
        ("menu>pages", "on-top", "Cairo", "Lima"),
        ("down", "counters", "25 turns left", "50 cards", "Outbreaks 0/8", "Rate 2"),
        ("down", "odds", "Cairo"),
        ("down", "odds", "Each of 45 others", "<1%"),
        ("down", "diseases", "24 blue", "not cured"),
        ("down", "discards", "Paris"),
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
        (">cairo", "card"),
        ("draw", "picker", "Card 2 of 2"),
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
    panel.follow(("menu>new-game", "new-game"), ("outbreak>resume", "resume"))
    assert len({row.text for row in panel.screen.body.rows}) == 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("form", [[], ["more"], ["referee", "tracking"], ["settings"]], ids=str)
def test_every_setting_is_drawn_with_its_value(rig, language, form):
    panel = rig(words=Words(language))
    panel.press("outbreak")
    panel.choose(*form)
    for id_, row in zip(panel.rows(), panel.screen.body.rows, strict=True):
        panel.move_to(id_)
        drawn = lines(panel.screen)
        assert any(it.endswith(row.detail) and it[:2] == row.text[:2] for it in drawn), row


EVERYTHING = {"expansions": tuple(EXPANSIONS), "players": (Seat(role="troubleshooter"), Seat())}
GAMES = {
    "default": {},
    "real cards": {"infection_deck": "real", "assistance": "all"},
    "dealt epidemics": {"epidemic_cards": "dealt", "deal": "pears"},
    "the referee": {"tracking": "full", "player_deck": "dealt", "hands": "open"},
    "a campaign": {"box": "legacy_season_2"},
    "mutation": {"challenges": ("virulent-strain", "mutation"), "deal": "pears", **EVERYTHING},
    "hinterlands": {"challenges": ("hinterlands", "emergency-events"), "tracking": "decks"},
}


@pytest.mark.parametrize("pace", ["card", "step"])
@pytest.mark.parametrize("choices", GAMES.values(), ids=GAMES)
def test_the_menu_has_at_most_eight_rows(rig, choices, pace):
    panel, sizes = rig(NewGame(**choices)), []
    panel.host.hotspot = FakeHotspot()
    panel.habits(pace=pace)

    def count():
        assert panel.press("menu").kind == "menu"
        sizes.append(len(panel.rows()))
        panel.press("undo")

    for key in ["draw"] * 11 + ["epidemic", "draw", "draw", "outbreak", "undo", "undo"]:
        count()
        panel.press(key)
        while isinstance(panel.screen.body, Choices):
            panel.press("outbreak")
    panel.phone(SetOutcome("won"))
    count()
    assert max(sizes) <= 8

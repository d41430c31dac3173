"""The table's habits at the panel: a step a press, and hints."""

import pytest
from msgspec.structs import replace

from companion.boxes import edition_box
from companion.live import LiveGame
from companion.rules import NewGame
from companion.rules.commands import Draw, SetQuietNight
from companion.text import LANGUAGES, Words
from hardware.screens import render
from tests.hardware.controller.frames import assert_whole, named, placed
from tests.support.positions import position
from tests.support.rig import Rig, words_on

BLACK = {"black": 3}
CARDS = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
# The rate is 4, and no epidemic is left.
LATE = {"epidemics": 5, "drawn": 42}


def by_step(rig, game, **options):
    panel = rig(game, **options)
    panel.habits(pace="step")
    return panel


def test_habits_outlast_the_game_and_a_restart(tmp_path):
    with LiveGame(tmp_path) as live:
        Rig(live).menu("settings", "pace", "hints")
        live.start(NewGame(), "phone")
    with LiveGame(tmp_path) as live:
        panel = Rig(live)
        panel.follow(("menu>new-game", "new-game"), ("draw", "list"))
        panel.follow(("draw", "step"))
        assert (live.habits.pace, live.habits.hints) == ("step", False)


def test_set_up_goes_three_cards_at_a_time(rig):
    panel = by_step(rig, NewGame(seed=1))
    for cubes in (3, 2, 1):
        assert [count for *_, count in placed(panel.press("draw"))] == [cubes] * 3
    panel.follow((600, "step", "Next: Player 1"), ("undo", "undo"))
    assert len(panel.state.step) == 6


def test_a_step_stays_face_up_and_is_one_undo(rig):
    panel = by_step(rig, position(CARDS, **LATE))
    four = "Cairo", "Lima", "Paris", "Tokyo"
    panel.follow(("draw", "step", *four), (600, "step", *four))
    panel.follow(("draw", "step", "Essen", "Miami"), ("undo", "undo"))
    assert panel.state.step == tuple(CARDS[:4])


def heights(frame):
    """Of each band of lit rows in the left half, where the names are."""
    lit = "".join(" #"[bool(frame.crop((0, y, 64, y + 1)).getbbox())] for y in range(10, 54))
    return [len(band) for band in lit.split()]


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_cards_are_at_double_size(rig, language):
    panel = by_step(rig, position(["lima", "paris"], drawn=2), words=Words(language))
    screen = panel.press("draw")
    assert named(screen) == ["lima", "paris"]
    assert [it >= 14 for it in heights(render(screen))] == [True, True]


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_four_cards_fit_one_screen(rig, language):
    cities = list(edition_box(2).cities)
    for at in range(0, len(cities), 4):
        panel = by_step(rig, position(cities[at : at + 4], **LATE), words=Words(language))
        assert named(panel.press("draw")) == cities[at : at + 4]
        assert_whole([panel.screen])


def test_an_epidemic_over_a_steps_cards_asks_whose_however_late(rig):
    panel = by_step(rig, position(CARDS, bottom="osaka"))
    panel.follow(("draw", "step"), ("epidemic", "asking"), ("undo", "step"), (600, "step"))
    panel.follow(("epidemic", "asking"), ("outbreak", "epidemic", "Osaka", "Player 2"))


def test_an_outbreak_can_fill_a_later_cards_city(rig):
    cubes = {"cairo": BLACK, "baghdad": {"black": 2}}
    panel = by_step(rig, position(["lima", "cairo", "baghdad", "paris"], cubes, **LATE))
    panel.follow(("draw", "step"), ("outbreak", "suspects"))
    panel.follow(("outbreak", "outbreak", "around Cairo", "Baghdad"))
    panel.follow(("draw", "step", "If not yet placed"))
    assert named(panel.screen) == ["baghdad", "paris"]
    # It is another card, so Cairo is offered a cube again.
    panel.follow(("outbreak", "suspects"), ("outbreak", "outbreak", "around Baghdad", "Cairo"))
    panel.follow(("draw", "step", "Paris"))


def test_one_step_can_go_a_card_at_a_time(rig):
    panel = by_step(rig, position(CARDS))
    panel.follow(("menu>event>one-card", "card", "Cairo"))
    panel.follow(("draw", "card", "Lima"), ("draw", "step", "Paris", "Tokyo"))


def test_a_quiet_night_and_a_real_deck_are_not_drawn_by_the_step(rig):
    panel = by_step(rig, position(CARDS))
    panel.phone(SetQuietNight(True))
    panel.follow(("draw", "quiet"))
    by_step(rig, position([CARDS], infection_deck="real")).follow(("draw", "picker"))


def test_a_programs_draw_is_one_card_at_any_pace(rig):
    panel = by_step(rig, position(CARDS))
    panel.phone(Draw())
    assert panel.state.step == ("cairo",)


@pytest.mark.parametrize(("players", "turn"), [(2, 3), (3, 7), (4, 9)])
def test_the_actions_and_the_hand_limit_are_told_when_they_first_matter(rig, players, turn):
    panel, told = rig(NewGame(seed=1, players=players)), []
    while panel.state.turn < 11:
        if panel.press("draw").kind == "asking":
            panel.choose("not-come")
        shown = words_on(panel.screen)
        told += [
            (it, panel.state.turn)
            for it in ("4 actions", "7 cards")
            if f"| {it}:" in shown or f"most {it}" in shown
        ]
    assert told == [("4 actions", 1), ("7 cards", turn)]


def test_small_print_lasts_for_the_turn_in_which_it_first_applies(rig):
    panel = rig(position(CARDS, shields=("quarantine-specialist",)))
    shown = [words_on(panel.press("draw")) for _ in range(5)]
    assert ["unless shielded" in it for it in shown] == [True, True, False, False, False]
    panel.follow(("undo", "undo", "if you added one"))


def test_with_hints_off_a_card_is_its_city_colour_and_cubes(rig):
    game = position(CARDS, {"cairo": BLACK}, shields=("medic",), cures={"black": "cured"})
    panel = rig(game)
    panel.habits(hints=False)
    body = panel.press("draw").body
    assert (body.name, body.lead, body.text) == ("Cairo", "Add 1 black", ())


@pytest.mark.parametrize(
    ("deck", "hints", "pages"), [("dealt", True, 2), ("dealt", False, 1), ("real", False, 2)]
)
def test_a_shuffle_has_a_screen_only_to_be_done_or_taught(rig, deck, hints, pages):
    panel = rig(replace(position(bottom="osaka"), infection_deck=deck))
    panel.habits(hints=hints)
    if panel.press("epidemic").kind == "picker":
        panel.choose("osaka")
    assert (panel.press("draw").kind == "shuffle") == (pages == 2)

"""Nothing on any screen is cut, and the check for that can fail."""

import os
import random
from itertools import product

import pytest

from companion.boxes import edition_box
from companion.rules import NewGame, Seat
from companion.text import LANGUAGES, Words
from companion.text.instructions import Instruction, Listed
from hardware.controller.core import spread_message
from hardware.controller.scenes.layout import laid_out
from hardware.screens import (
    Choices,
    Fact,
    Hint,
    Message,
    Row,
    Screen,
    Spotlight,
    Status,
    faults,
    lines,
    render,
)
from hardware.screens.lettering import SMALL, doubled, wrap
from tests.hardware.controller.frames import assert_whole, broken_names, named
from tests.support.positions import position
from tests.support.repeats import some_of
from tests.support.rig import REAL_BOARDS

CITIES = edition_box(2).cities


@pytest.mark.parametrize(
    ("screen", "fault"),
    [
        (Screen(Message(), title="long " * 9), "too wide"),
        (Screen(Message(text=("long " * 60,))), "no room"),
        (Screen(Status((Fact("w" * 40),))), "off the screen"),
        (Screen(Message(text=("ก",))), "no glyph"),
        (Screen(Choices((Row("long " * 9),))), "too wide"),
        (Screen(Spotlight("Lima", text=("a",) * 5), "title"), "not at double size"),
        (Screen(Message(), hints=(Hint("A", "long " * 9),)), "off the screen"),
    ],
)
def test_faults_are_found(screen, fault):
    assert any(found.startswith(fault) for found in faults(screen))


@pytest.mark.parametrize("name", ["Ho Chi Minh City", "Città del Messico", "胡志明市"])
def test_a_name_that_is_broken_across_lines_is_found(name):
    for at in range(1, len(name)):
        assert broken_names([f"Lima, {name[:at]}", name[at:]]) == [name.replace(" ", "")]
    assert broken_names(["Lima,", name]) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_is_on_one_line_at_double_size(language):
    for city in (*CITIES.values(), *edition_box(1).cities.values()):
        frame = render(Screen(Spotlight(city.names[language])))
        _, top, _, bottom = frame.getbbox()
        assert (frame.mode, frame.size) == ("1", (128, 64))
        assert bottom - top >= 14
        assert doubled(city.names[language], 128, SMALL).width <= 128


def read_on(panel):
    """The cities on this screen, and on the rest of its scene."""
    cities = named(panel.screen)
    while panel.screen.hints[0].text == panel.words.say("More"):
        cities += named(panel.press("draw"))
    return cities


@some_of(("language", "pace"), list(product(LANGUAGES, ("card", "step"))), keep=[3])
def test_every_city_fits_with_every_caveat_and_its_whole_outbreak_is_shown(rig, language, pace):
    for name, city in CITIES.items():
        cubes, cures = {name: {city.colour: 3}}, {city.colour: "cured"}
        game = position([name], cubes, cures=cures, shields=("medic", "quarantine-specialist"))
        panel = rig(game, words=Words(language))
        panel.habits(pace=pace)
        assert named(panel.press("draw"))[0] == name
        if panel.press("outbreak").kind == "suspects":
            panel.choose(f"{name} {name}")
        assert [it for it in read_on(panel) if it != name] == list(city.links)
        panel.press("outbreak"), panel.press("undo")
        while panel.press("undo").kind != "undo":
            pass
        assert [it for it in read_on(panel) if it != name] == list(city.links)
        panel.menu("corrections", "redo")
        assert {*read_on(panel)} >= {*city.links}
        assert_whole(panel.seen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_city_fits_in_an_epidemic(rig, language):
    for name, city in CITIES.items():
        game = position(
            cubes={name: {city.colour: 1}},
            bottom=name,
            cures={city.colour: "cured"},
            shields=("quarantine-specialist",),
        )
        panel = rig(game, words=Words(language))
        assert named(panel.press("epidemic")) == [name]
        panel.press("outbreak")
        while panel.screen.kind == "outbreak":
            panel.press("draw")
        assert panel.screen.kind == "shuffle"
        assert_whole(panel.seen)


def test_chinese_prose_breaks_anywhere_but_a_name_does_not():
    assert wrap("芝加哥、墨西哥城、旧金山、悉尼", 110) == ["芝加哥、墨西哥城、", "旧金山、悉尼"]
    assert wrap("一二三四五六七八九十", 60) == ["一二三四五六", "七八九十"]


def test_a_long_player_name_and_four_long_cards_on_top_leave_room_for_what_to_do(rig):
    cards = ["ho-chi-minh-city", "st-petersburg", "san-francisco", "johannesburg"]
    seats = (Seat(name="Ana"), Seat(name="W" * 40))
    panel = rig(position(cards, epidemics=5, drawn=42, players=seats))
    panel.follow((0, "turn", "WW…", "Epidemic 0%", "take 2 cards", "then …"))
    assert named(panel.screen) == cards[:3]


@pytest.mark.parametrize("pace", ["card", "step"])
@pytest.mark.parametrize(("board", "language"), [*zip(REAL_BOARDS, LANGUAGES, strict=True)])
def test_random_keys_never_break_or_cut_a_screen(rig, board, language, pace):
    for seed in range(int(os.environ.get("PANEL_SEEDS", "1"))):
        chance = random.Random(f"{board} {pace} {seed}")
        shields = ("medic", "quarantine-specialist")
        game = NewGame(seed=seed, shields=shields, assistance="all")
        panel = rig(game, board, Words(language))
        panel.habits(pace=pace, hints=True)
        keys = ["draw"] * 9 + ["outbreak"] * 4 + ["epidemic"] * 2 + ["undo", "menu"]
        keys += ["up", "down"] * panel.board.has_stick
        for _ in range(300):
            panel.press(chance.choice(keys), after=chance.choice([1, 1, 30]))
            if panel.state.outcome:
                panel.live.start(game, "panel")
                panel.restart()
        assert_whole(panel.seen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_redone_card_fits_with_all_of_its_small_print(rig, language):
    game = position(["san-francisco"], cures={"blue": "cured"}, shields=("medic",))
    panel = rig(game, words=Words(language))
    panel.press("draw"), panel.press("undo"), panel.menu("corrections", "redo")
    assert named(panel.screen) == ["san-francisco"]
    assert_whole(panel.seen)


def test_the_cards_on_top_never_cost_the_turn_a_second_screen(rig):
    tall = ["chennai", "kinshasa", "manila", "miami", "new-york", "sao-paulo", "sydney", "taipei"]
    panel = rig(position([(*tall, "tokyo")], bottom="lima"))
    panel.follow((0, "turn", "Chennai", "…"), ("epidemic", "epidemic", "Lima"))


def test_a_steps_lone_row_with_too_much_small_print_goes_on_as_plain_text(rig):
    row = Listed("lima", "yellow", "Lima", "+1 yellow", "if yellow is on the board")
    told = Instruction(kind="step", heading="", title="", listed=(row,), notes=("long " * 20,))
    screens = spread_message(laid_out(rig(position()).controller._context, told))
    assert_whole(screens)
    drawn = " ".join(line for screen in screens for line in lines(screen))
    assert "Lima +1 yellow" in drawn
    assert row.note in drawn

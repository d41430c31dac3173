"""Nothing on any screen is cut, and the check for that can fail."""

import os
import random

import pytest

from companion.boxes import edition_box
from companion.rules import NewGame, Seat
from companion.text import LANGUAGES, Words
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
    render,
)
from hardware.screens.lettering import SMALL, doubled, wrap
from tests.support.positions import position
from tests.support.repeats import some_of
from tests.support.rig import REAL_BOARDS, words_on

CITIES = edition_box(2).cities


def assert_whole(screens):
    assert [(words_on(it), faults(it)) for it in screens if faults(it)] == []


@pytest.mark.parametrize(
    ("screen", "fault"),
    [
        (Screen("", Message(), title="long " * 9), "too wide"),
        (Screen("", Message(text=("long " * 60,))), "no room"),
        (Screen("", Status((Fact("w" * 40),))), "off the screen"),
        (Screen("", Message(text=("ก",))), "no glyph"),
        (Screen("", Choices((Row("long " * 9),))), "too wide"),
        (Screen("", Spotlight("Lima", text=("a",) * 5), "title"), "not at double size"),
        (Screen("", Message(), hints=(Hint("draw", "A", "long " * 9),)), "off the screen"),
    ],
)
def test_faults_are_found(screen, fault):
    assert any(found.startswith(fault) for found in faults(screen))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_is_on_one_line_at_double_size(language):
    for city in (*CITIES.values(), *edition_box(1).cities.values()):
        frame = render(Screen("card", Spotlight(city.names[language])))
        _, top, _, bottom = frame.getbbox()
        assert (frame.mode, frame.size) == ("1", (128, 64))
        assert bottom - top >= 14
        assert doubled(city.names[language], 128, SMALL).width <= 128


@some_of("language", LANGUAGES, keep=[2])
def test_every_city_fits_with_every_caveat_and_its_whole_chain_is_shown(rig, language):
    for name, city in CITIES.items():
        game = position(
            [name],
            {name: {city.colour: 3}},
            cures={city.colour: "cured"},
            shields=("quarantine-specialist",),
        )
        panel = rig(game, words=Words(language))
        assert panel.press("draw").city == name
        panel.press("up"), panel.press("undo"), panel.press("outbreak")
        listed = list(panel.screen.place)
        while len(listed) < len(city.links):
            assert panel.press("draw").kind == "chain"
            listed += panel.screen.place
        assert [it.city for it in listed] == list(city.links)
        removed = list(panel.press("undo").remove)
        while panel.press("draw").kind == "undo":
            removed += panel.screen.remove
        assert removed == listed
        panel.press("draw")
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
        assert panel.press("epidemic").question.epidemic
        panel.press("outbreak")
        while panel.screen.kind == "chain":
            panel.press("draw")
        assert panel.screen.kind == "intensify"
        assert_whole(panel.seen)


def test_chinese_prose_breaks_anywhere_but_a_name_does_not():
    assert wrap("芝加哥、墨西哥城、旧金山、悉尼", 110) == ["芝加哥、墨西哥城、", "旧金山、悉尼"]
    assert wrap("一二三四五六七八九十", 60) == ["一二三四五六", "七八九十"]


def test_a_long_player_name_and_four_long_cards_leave_room_for_the_figures(rig):
    cards = ["ho-chi-minh-city", "st-petersburg", "san-francisco", "johannesburg"]
    seats = (Seat(name="W" * 40), Seat(name="Ana"))
    panel = rig(position(cards, epidemics=5, drawn=42, players=seats))
    panel.follow(*[("draw", "card")] * 4, ("draw", "turn", "WW…", "Outbreaks 0/8"))


class Wordy(Words):
    """Stands in for a language that takes far more room."""

    def say(self, message, /, **values):
        said = super().say(message, **values)
        return f"{said} {said}"


def test_a_list_too_long_for_one_screen_is_spread_over_several(rig):
    game = position(["hong-kong"], {"hong-kong": {"red": 3}}, shields=("quarantine-specialist",))
    panel = rig(game, words=Wordy())
    panel.press("draw")
    pages = [panel.press("outbreak")]
    while panel.press("draw").kind == "chain":
        pages.append(panel.screen)
    assert len(pages) > 1
    assert [it.city for page in pages for it in page.place] == list(CITIES["hong-kong"].links)


@pytest.mark.parametrize(
    ("board", "deck", "language"),
    [
        ("waveshare-hat", "dealt", "en"),
        ("waveshare-hat", "real", "it"),
        ("breadboard", "dealt", "zh"),
        ("breadboard", "real", "en"),
        ("adafruit-bonnet", "dealt", "it"),
    ],
)
def test_random_keys_never_break_or_cut_a_screen(rig, board, deck, language):
    chance = random.Random(board + deck)
    panel = rig(NewGame(seed=1, infection_deck=deck, shields=("medic",)), board, Words(language))
    keys = ["draw"] * 8 + ["outbreak"] * 4 + ["epidemic"] * 2 + ["undo", "menu"]
    keys += ["up", "down"] * panel.board.has_stick
    for _ in range(400):
        panel.press(chance.choice(keys), after=chance.choice([1, 1, 30]))
    assert len({screen.kind for screen in panel.seen}) >= 10
    assert_whole(panel.seen)


@pytest.mark.parametrize("pace", ["card", "step"])
@pytest.mark.parametrize(("board", "language"), [*zip(REAL_BOARDS, LANGUAGES, strict=True)])
def test_nor_do_they_with_no_questions(rig, board, language, pace):
    for seed in range(int(os.environ.get("PANEL_SEEDS", "1"))):
        chance = random.Random(f"{board} {pace} {seed}")
        shields = ("medic", "quarantine-specialist")
        game = NewGame(seed=seed, shields=shields, assistance="all", questions=False)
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


@some_of("language", LANGUAGES, keep=[1])
def test_every_city_fits_unasked_as_a_card_in_a_step_and_in_its_outbreak(rig, language):
    for name, city in CITIES.items():
        cubes, cures = {name: {city.colour: 3}}, {city.colour: "cured"}
        game = position([name], cubes, cures=cures, shields=("medic",), questions=False)
        for pace in ("card", "step"):
            panel = rig(game, words=Words(language))
            panel.habits(pace=pace)
            assert panel.press("draw").place[0].city == name
            listed = list(panel.press("outbreak").place)
            while len(listed) < len(city.links):
                listed += panel.press("draw").place
            assert [it.city for it in listed] == list(city.links)
            panel.press("outbreak"), panel.press("undo")
            panel.press("undo"), panel.press("menu"), panel.choose("redo")
            while panel.screen.kind == "chain":
                panel.press("draw")
            assert_whole(panel.seen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_redone_card_fits_with_all_of_its_small_print(rig, language):
    game = position(["san-francisco"], cures={"blue": "cured"}, shields=("medic",))
    panel = rig(game, words=Words(language))
    panel.press("draw"), panel.press("undo"), panel.press("menu"), panel.choose("redo")
    assert panel.screen.city == "san-francisco"
    assert_whole(panel.seen)

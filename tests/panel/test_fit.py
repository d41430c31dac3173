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
from tests.panel.rig import position, words_on
from tests.support.panel_rig import REAL_BOARDS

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


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_city_fits_with_every_caveat_and_its_whole_chain_is_shown(rig, language):
    for name, city in CITIES.items():
        game = position(
            [name],
            {name: {city.colour: 3}},
            cures={city.colour: "cured"},
            shields=("quarantine-specialist",),
        )
        box = rig(game, words=Words(language))
        assert box.press("draw").city == name
        box.press("up"), box.press("undo"), box.press("outbreak")
        listed = list(box.screen.place)
        while len(listed) < len(city.links):
            assert box.press("draw").kind == "chain"
            listed += box.screen.place
        assert [it.city for it in listed] == list(city.links)
        removed = list(box.press("undo").remove)
        while box.press("draw").kind == "undo":
            removed += box.screen.remove
        assert removed == listed
        box.press("draw")
        assert_whole(box.seen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_city_fits_in_an_epidemic(rig, language):
    for name, city in CITIES.items():
        game = position(
            cubes={name: {city.colour: 1}},
            bottom=name,
            cures={city.colour: "cured"},
            shields=("quarantine-specialist",),
        )
        box = rig(game, words=Words(language))
        assert box.press("epidemic").question.epidemic
        box.press("outbreak")
        while box.screen.kind == "chain":
            box.press("draw")
        assert box.screen.kind == "intensify"
        assert_whole(box.seen)


def test_chinese_prose_breaks_anywhere_but_a_name_does_not():
    assert wrap("芝加哥、墨西哥城、旧金山、悉尼", 110) == ["芝加哥、墨西哥城、", "旧金山、悉尼"]
    assert wrap("一二三四五六七八九十", 60) == ["一二三四五六", "七八九十"]


def test_a_long_player_name_and_four_long_cards_leave_room_for_the_figures(rig):
    cards = ["ho-chi-minh-city", "st-petersburg", "san-francisco", "johannesburg"]
    seats = (Seat(name="W" * 40), Seat(name="Ana"))
    box = rig(position(cards, epidemics=5, drawn=42, players=seats))
    box.follow(*[("draw", "card")] * 4, ("draw", "turn", "WW…", "Outbreaks 0/8"))


class Wordy(Words):
    """Stands in for a language that takes far more room."""

    def say(self, message, /, **values):
        said = super().say(message, **values)
        return f"{said} {said}"


def test_a_list_too_long_for_one_screen_is_spread_over_several(rig):
    game = position(["hong-kong"], {"hong-kong": {"red": 3}}, shields=("quarantine-specialist",))
    box = rig(game, words=Wordy())
    box.press("draw")
    pages = [box.press("outbreak")]
    while box.press("draw").kind == "chain":
        pages.append(box.screen)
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
    box = rig(NewGame(seed=1, infection_deck=deck, shields=("medic",)), board, Words(language))
    keys = ["draw"] * 8 + ["outbreak"] * 4 + ["epidemic"] * 2 + ["undo", "menu"]
    keys += ["up", "down"] * box.board.has_stick
    for _ in range(400):
        box.press(chance.choice(keys), after=chance.choice([1, 1, 30]))
    assert len({screen.kind for screen in box.seen}) >= 10
    assert_whole(box.seen)


@pytest.mark.parametrize("pace", ["card", "step"])
@pytest.mark.parametrize(("board", "language"), [*zip(REAL_BOARDS, LANGUAGES, strict=True)])
def test_nor_do_they_with_no_questions(rig, board, language, pace):
    for seed in range(int(os.environ.get("PANEL_SEEDS", "1"))):
        chance = random.Random(f"{board} {pace} {seed}")
        shields = ("medic", "quarantine-specialist")
        game = NewGame(seed=seed, shields=shields, assistance="all", questions=False)
        box = rig(game, board, Words(language))
        box.habits(pace=pace, hints=True)
        keys = ["draw"] * 9 + ["outbreak"] * 4 + ["epidemic"] * 2 + ["undo", "menu"]
        keys += ["up", "down"] * box.board.has_stick
        for _ in range(300):
            box.press(chance.choice(keys), after=chance.choice([1, 1, 30]))
            if box.state.outcome:
                box.live.start(game, "panel")
                box.restart()
        assert_whole(box.seen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_city_fits_unasked_as_a_card_in_a_step_and_in_its_outbreak(rig, language):
    for name, city in CITIES.items():
        cubes, cures = {name: {city.colour: 3}}, {city.colour: "cured"}
        game = position([name], cubes, cures=cures, shields=("medic",), questions=False)
        for pace in ("card", "step"):
            box = rig(game, words=Words(language))
            box.habits(pace=pace)
            assert box.press("draw").place[0].city == name
            listed = list(box.press("outbreak").place)
            while len(listed) < len(city.links):
                listed += box.press("draw").place
            assert [it.city for it in listed] == list(city.links)
            box.press("outbreak"), box.press("undo")
            box.press("undo"), box.press("menu"), box.choose("redo")
            while box.screen.kind == "chain":
                box.press("draw")
            assert_whole(box.seen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_redone_card_fits_with_all_of_its_small_print(rig, language):
    game = position(["san-francisco"], cures={"blue": "cured"}, shields=("medic",))
    box = rig(game, words=Words(language))
    box.press("draw"), box.press("undo"), box.press("menu"), box.choose("redo")
    assert box.screen.city == "san-francisco"
    assert_whole(box.seen)

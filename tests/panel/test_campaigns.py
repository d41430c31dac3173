"""Tracking only the decks, other boxes, deck changes, mending and the language."""

import contextlib
import os
import random

import pytest
from msgspec.structs import replace

from companion import rules
from companion.errors import CompanionError
from companion.live.record import read_record
from companion.rules import NewGame
from companion.rules import commands as do
from companion.text import LANGUAGES, Words
from hardware.screens import Choices, Message, Screen, distinct_names, faults, render
from hardware.signals import cue_for
from tests.panel import odd_boxes
from tests.panel.rig import position, words_on

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
SEEDS = range(int(os.environ.get("PANEL_SEEDS", "1")))
UNLINKED = b"""
setup_draw = [1]
[cities]
Oslo = { colour = "blue" }
Quito = { colour = "blue" }
Accra = { colour = "blue" }
"""


def details(box):
    return {row.id: row.detail for row in box.screen.body.rows}


def test_outbreaks_are_counted_link_by_link_and_wait_for_the_players(rig):
    box = rig(position(SIX, tracking="decks"))
    box.follow(
        ("draw", "card", "Cairo", "Add 1 black", "If full, press Outbreak"),
        ("up", "card"),
        ("draw", "card", "Lima"),
        ("outbreak", "chain", "Outbreak 1: Lima", "marker to 1", "Bogotá", "Santiago"),
        ("outbreak", "suspects"),
        (">santiago lima", "chain", "Outbreak 2: Santiago", "No cubes spread"),
    )
    assert cue_for(box.live.snapshot) == "outbreak"
    box.follow((600, "chain"), ("undo", "undo", "Outbreak 2", "marker to 1"))


def test_without_links_an_outbreak_is_only_counted(rig):
    box = rig()
    box.live.shelf.add(UNLINKED, "unlinked.toml")
    box.live.start(NewGame(box="unlinked", players=2, epidemics=4, questions=False), "panel")
    box.restart()
    box.follow(
        ("draw", "setup"),
        ("draw", "turn"),
        ("draw", "card"),
        ("outbreak", "counted", "Outbreak 1", "marker to 1", "each linked city"),
        ("outbreak", "counted", "Outbreak 2"),
        ("undo", "undo", "Outbreak 2", "cubes it spread"),
        ("menu", "menu"),
        (">count-outbreak", "counted", "Outbreak 2"),
        *[("outbreak", "counted")] * 5,
        ("outbreak", "ending", "too many outbreaks"),
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_long_name_fits_an_epidemics_outbreak(rig, language):
    box = rig(words=Words(language))
    odd_boxes.start_extreme(box, ("lodz",), tracking="decks", infection_deck="real")
    box.phone(do.Epidemic(odd_boxes.LONG, force=True))
    assert (box.press("outbreak").kind, faults(box.screen)) == ("chain", [])
    box.phone(do.Undo())
    box.press("outbreak")
    box.phone(do.Outbreak())
    assert [it for screen in (box.screen, box.press("draw")) for it in faults(screen)] == []


def test_decks_shows_no_counts_and_eradicates_only_when_told(rig):
    box = rig(position(SIX, tracking="decks", assistance="all"))
    while box.press("down").kind != "turn":
        pass
    box.follow(("menu", "menu"), (">count", "counts"))
    assert not {"city", "supply", "shown"} & set(box.rows())
    assert not [it for it in box.seen if it.kind == "risk" or "supply" in words_on(it).lower()]
    box.follow(("menu", "menu"), (">cure red", "turn", "No red left? Menu"), ("menu", "menu"))
    box.follow((">eradicate", "eradicate"), (">red", "turn"))
    assert box.state.cures["red"] == "eradicated"


def test_the_form_follows_the_box_and_the_next_game_keeps_it(rig):
    box = rig()
    box.live.shelf.add(odd_boxes.extreme_file(), "extreme.toml")
    (box.live.shelf.folder / "broken.toml").write_text("extends = 3")
    box.restart()
    box.choose("box")
    assert "broken" not in box.rows()
    box.choose("nine-cities")
    box.choose("tracking")
    assert (details(box)["tracking"], details(box)["epidemics"]) == ("decks only", "5")
    box.follow((">box", "boxes"), (">extreme", "new-game"), (">players", "new-game"))
    assert [details(box)[it] for it in ("players", "epidemics", "tracking")] == ["8", "0", "cubes"]
    box.follow((">epidemics", "new-game"), (">tracking", "new-game"), (">start", "table"))
    box.live.shelf.delete("extreme")
    box.follow(("menu", "menu"), (">new-game", "new-game", "Same as last"), (">start", "table"))
    state = box.state
    assert (state.box.id, state.table.tracking, state.table.epidemics) == ("extreme", "decks", 30)


def test_pickers_offer_the_games_own_cards(rig):
    box = rig(position([SIX], discard=["osaka"], infection_deck="real"))
    box.phone(do.RemoveCard("osaka", destroy=True), do.AddCard("lima", 0))
    box.follow(("draw", "picker"), (">other", "picker"), (">red", "picker"))
    assert "osaka" not in box.rows()
    box.follow(("menu", "menu"), (">forecast", "picker"), (">lima", "picker"), (">lima", "picker"))
    assert "lima" not in box.rows()


def test_an_empty_deck_offers_the_reshuffle(rig):
    box = rig(odd_boxes.EXHAUSTED)
    box.follow(("draw", "reshuffle"), (">raise", "turn", "reshuffled"), ("draw", "card"))
    assert (box.state.rate_steps, box.state.infection.size) == (1, 47)


def test_a_mend_and_an_import_give_no_new_instruction(rig):
    box = rig(position([SIX], infection_deck="real"))
    box.follow(("draw", "picker"), (">cairo", "card"))
    record = read_record(box.live.record(), "record")
    odd_boxes.mend_to("lima")(box)
    box.follow(
        (60, "chores", "Mended"),
        ("menu", "menu"),
        ("undo", "chores"),
        ("undo", "undo", "earlier entry", "Check the board"),
    )
    box.controller.changed(box.live.take_up(record, "phone"), box.now)
    box.follow((1, "shown-before", "Cairo"))


@pytest.mark.parametrize("game", [None, position(SIX)], ids=["before any game", "in a game"])
def test_the_language_changes_at_once_and_everywhere(rig, game):
    box = rig(game)
    if game:
        box.press("draw"), box.press("menu")
    assert details(box)["settings"] == "A/文"
    box.follow(
        (">settings", "settings", "A/文", "English"),
        (">language", "settings", "A/文", "Italiano"),
        (">language", "settings", "A/文", "中文"),
        ("undo", "menu" if game else "new-game"),
    )
    if game:
        box.follow(("undo", "card", "开罗"))
    box.restart()
    assert box.controller.words.language == "zh"


def test_letters_that_the_font_lacks_lose_their_accents():
    odd, plain = (Screen("", Message(text=(it,))) for it in ("Łďẵş", "Ldas"))
    assert (faults(odd), render(odd).tobytes()) == ([], render(plain).tobytes())


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    upper, lower = distinct_names(tuple(odd_boxes.TWINS), 96)
    assert ("Upper" in upper, "Lower" in lower) == (True, True)


def phone_command(chance, state):
    card = chance.choice([*state.box.cities, *state.box.other_cards])
    colour, real = chance.choice(state.box.colours), state.table.infection_deck == "real"
    return chance.choice(
        [
            do.AddCard(card, chance.choice([None, 0])),
            do.RemoveCard(card, chance.choice([None, 0]), chance.random() < 0.5),
            do.DrawBottom(card if real else None, chance.choice([0, 1, 3]), force=True),
            do.SetRate(chance.choice([1, 12]), 2),
            do.SetPlayerDeck(60, 30),
            do.SetCubes(card, colour, 3),
            do.Cure(colour),
            do.Reshuffle(),
            do.Event(chance.choice(["forecast", "one-quiet-night"])),
            do.SetTracking("decks") if chance.random() < 0.1 else do.Undo(),
            do.Draw(card if real else None, force=True),
            *(chance.choices(rules.legal(state) or [do.Redo()], k=8) if state.is_full else ()),
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("name", "tracking", "deck"),
    [
        ("extreme", "cubes", "dealt"),
        ("extreme", "decks", "real"),
        ("nine-cities", "decks", "dealt"),
        ("torn-cards", "cubes", "real"),
        ("five-players", "full", "dealt"),
        ("legendary", "decks", "dealt"),
    ],
)
def test_keys_and_phones_never_break_cut_or_trap_the_panel(rig, name, tracking, deck, seed):
    chance = random.Random(f"{name}{tracking}{seed}")
    board = chance.choice(["waveshare-hat", "breadboard"])
    box = rig(None, board, Words(chance.choice(list(LANGUAGES))))
    choices = {"tracking": tracking, "infection_deck": deck, "assistance": "cards"}
    choices["shields"] = chance.choice([(), ("quarantine-specialist",)])
    if name == "extreme":
        odd_boxes.start_extreme(box, **choices)
    else:
        game = replace(rules.usual_choices(box.live.shelf.get(name)), seed=seed, **choices)
        box.controller.changed(box.live.start(game, "phone"), box.now)
    keys = ["draw"] * 9 + ["outbreak"] * 5 + ["epidemic"] * 2 + ["undo", "menu"]
    keys += ["up", "down"] * box.board.has_stick
    for _ in range(200 if len(SEEDS) > 1 else 100):
        if chance.random() < 0.15:
            with contextlib.suppress(CompanionError):
                box.phone(phone_command(chance, box.state))
        if isinstance(box.screen.body, Choices) and chance.random() < 0.4:
            box.choose(chance.choice(box.rows()))
        else:
            box.press(chance.choice(keys), after=chance.choice([1, 1, 30]))
    assert [(words_on(it), faults(it)) for it in box.seen if faults(it)] == []
    assert len({screen.kind for screen in box.seen}) >= 5
    assert can_play_on(box), words_on(box.screen)


def can_play_on(box):
    """Whether the plainest keys make a play, unless the game is over or waits for a phone."""
    box.press("menu"), box.press("undo")
    revision = box.live.snapshot.revision
    for _ in range(30):
        box.press(
            "outbreak"
            if box.screen.kind == "refusal" or isinstance(box.screen.body, Choices)
            else "draw"
        )
        if box.live.snapshot.revision > revision:
            return True
    return rules.prompt(box.state).type in ("over", "take", "discard")

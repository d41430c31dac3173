"""Tracking only the decks, other boxes, deck changes, mending and the language."""

import contextlib
import os
import random

import pytest
from msgspec.structs import replace

from companion import rules
from companion.errors import CompanionError
from companion.rules import NewGame
from companion.rules import commands as do
from companion.storage.records.record import read_record
from companion.text import LANGUAGES, Words
from hardware.screens import Choices, Message, Screen, distinct_names, faults, render
from hardware.signals import cue_for
from tests.hardware.controller.frames import assert_whole
from tests.support import odd_boxes
from tests.support.positions import position
from tests.support.rig import words_on

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
SEEDS = range(int(os.environ.get("PANEL_SEEDS", "1")))
UNLINKED = b"""
setup_draw = [1]
[cities]
Oslo = { colour = "blue" }
Quito = { colour = "blue" }
Accra = { colour = "blue" }
"""


def test_outbreaks_are_counted_link_by_link_and_wait_for_the_players(rig):
    panel = rig(position(SIX, tracking="decks"))
    panel.follow(
        ("draw", "card", "Cairo", "Add 1 black"),
        ("draw", "card", "Lima"),
        ("outbreak", "outbreak", "around Lima", "marker to 1", "Bogotá", "Santiago"),
        ("outbreak", "suspects"),
        (">santiago lima", "outbreak", "marker to 2", "No cubes spread"),
    )
    assert cue_for(panel.live.snapshot) == "outbreak"
    panel.follow((600, "outbreak"), ("undo", "undo", "Outbreak 2", "marker to 1"))


def test_without_links_an_outbreak_is_only_counted(rig):
    panel = rig()
    panel.live.shelf.add(UNLINKED, "unlinked.toml")
    panel.live.start(NewGame(box="unlinked", players=2, epidemics=4), "panel")
    panel.restart()
    panel.follow(
        ("draw", "setup"),
        ("draw", "turn"),
        ("draw", "card"),
        ("outbreak", "outbreak", "marker to 1", "each linked city"),
        ("outbreak", "outbreak", "marker to 2"),
        ("undo", "undo", "Outbreak 2", "cubes it spread"),
        ("outbreak", "outbreak", "marker to 2"),
        *[("outbreak", "outbreak")] * 5,
        ("outbreak", "ending", "too many outbreaks"),
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_long_name_fits_an_epidemics_outbreak(rig, language):
    panel = rig(words=Words(language))
    odd_boxes.start_extreme(panel, ("lodz",), tracking="decks", infection_deck="real")
    panel.phone(do.Epidemic(odd_boxes.LONG, force=True))
    assert (panel.press("outbreak").kind, faults(panel.screen)) == ("outbreak", [])
    panel.phone(do.Undo())
    panel.press("outbreak")
    panel.phone(do.Outbreak())
    assert [it for screen in (panel.screen, panel.press("draw")) for it in faults(screen)] == []


def test_decks_shows_no_counts_and_eradicates_only_when_told(rig):
    panel = rig(position(SIX, tracking="decks", assistance="all"))
    while panel.press("down").kind != "turn":
        pass
    panel.follow(("menu>corrections", "options"))
    assert not {"city", "supply", "check"} & set(panel.rows())
    assert not [it for it in panel.seen if it.kind == "risk" or "supply" in words_on(it).lower()]
    panel.follow(
        ("menu>cure>cure red", "turn", "No red left?"), ("menu>cure>eradicate>red", "turn")
    )
    assert panel.state.cures["red"] == "eradicated"


def test_the_form_follows_the_box_and_the_next_game_keeps_it(rig):
    panel = rig()
    panel.live.shelf.add(odd_boxes.extreme_file(), "extreme.toml")
    panel.live.shelf.folder.mkdir()
    (panel.live.shelf.folder / "broken.toml").write_text("extends = 3")
    panel.restart()
    panel.follow(("outbreak>more>box", "boxes"))
    assert "broken" not in panel.rows()
    panel.follow((">extreme", "choices"), ("undo>players", "choices"))
    assert [panel.details()[it] for it in ("players", "epidemics")] == ["8", "0 epidemics"]
    panel.follow((">epidemics>start", "list"))
    panel.live.shelf.delete("extreme")
    panel.follow(("menu>new-game", "new-game", "8 players, 30 epidemics"), ("draw", "list"))
    state = panel.state
    assert (state.box.id, state.table.tracking, state.table.epidemics) == ("extreme", "cubes", 30)


def test_pickers_offer_the_games_own_cards(rig):
    panel = rig(position([SIX], discard=["osaka"], infection_deck="real"))
    panel.phone(do.RemoveCard("osaka", destroy=True), do.AddCard("lima", 0))
    panel.follow(("draw", "picker"), (">other", "picker"), (">red", "picker"))
    assert "osaka" not in panel.rows()
    panel.follow(("menu>event>forecast", "picker"), (">lima", "picker"), (">lima", "picker"))
    assert "lima" not in panel.rows()


def test_an_empty_deck_offers_the_reshuffle(rig):
    panel = rig(odd_boxes.EXHAUSTED)
    panel.follow(
        ("draw", "options"), (">raise", "list", "to space 2"), ("draw", "turn"), ("draw", "card")
    )
    assert (panel.state.rate_steps, panel.state.infection.size) == (1, 47)


def test_a_campaign_is_one_press_and_is_asked_a_month_that_it_does_not_know(rig):
    panel = rig()
    panel.live.start(NewGame(box="legacy_season_1", month=3), "panel")
    panel.phone(do.SetOutcome("cards"))
    panel.menu("new-game")
    assert "March, second try, 6 events" in words_on(panel.screen)
    panel.press("draw")
    assert panel.state.player_deck.size == 48 + 6 - 4 * 2 + 5

    # Its deck came with an imported game, from the middle of a year.
    record = read_record(panel.live.record(), "record")
    panel.live.boxes.delete("campaign_1")
    panel.live.take_up(record, "phone")
    panel.wait(60)
    panel.menu("new-game")
    for row in ("7 2", "3"):
        panel.press("draw")
        panel.choose(row)
    assert "July, second try, 3 events" in words_on(panel.screen)
    panel.press("draw")
    assert panel.live.next_game()[0].month == 7


def test_a_mend_and_an_import_give_no_new_instruction(rig):
    panel = rig(position([SIX], infection_deck="real"))
    panel.follow(("draw", "picker"), (">cairo", "card"))
    record = read_record(panel.live.record(), "record")
    odd_boxes.mend_to("lima")(panel)
    panel.follow(
        (60, "list", "Mended"),
        ("menu", "menu"),
        ("undo", "list"),
        ("undo", "undo", "earlier entry", "Check the board"),
    )
    panel.live.take_up(record, "phone")
    panel.wait()
    panel.follow((1, "card", "Cairo", "Shown before"))


@pytest.mark.parametrize("game", [None, position(SIX)], ids=["before any game", "in a game"])
def test_the_language_changes_at_once_and_everywhere(rig, game):
    panel = rig(game)
    if game:
        panel.press("draw")
    panel.menu()
    assert panel.details()["settings"] == "A/文"
    panel.follow(
        (">settings", "settings", "A/文", "English"),
        (">language", "settings", "A/文", "Italiano"),
        (">language", "settings", "A/文", "中文"),
        ("undo", "menu"),
        ("undo", "card", "开罗") if game else ("undo", "new-game"),
    )
    panel.restart()
    assert panel.controller.words.language == "zh"


def test_letters_that_the_font_lacks_lose_their_accents():
    odd, plain = (Screen(Message(text=(it,))) for it in ("Łďẵş", "Ldas"))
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
    panel = rig(None, board, Words(chance.choice(list(LANGUAGES))))
    choices = {"tracking": tracking, "infection_deck": deck, "assistance": "cards"}
    choices["shields"] = chance.choice([(), ("quarantine-specialist",)])
    if name == "extreme":
        odd_boxes.start_extreme(panel, **choices)
    else:
        game = replace(rules.usual_choices(panel.live.shelf.get(name)), seed=seed, **choices)
        panel.live.start(game, "phone")
        panel.wait()
    keys = ["draw"] * 9 + ["outbreak"] * 5 + ["epidemic"] * 2 + ["undo", "menu"]
    keys += ["up", "down"] * panel.board.has_stick
    for _ in range(200 if len(SEEDS) > 1 else 100):
        if chance.random() < 0.15:
            with contextlib.suppress(CompanionError):
                panel.phone(phone_command(chance, panel.state))
        if isinstance(panel.screen.body, Choices) and chance.random() < 0.4:
            panel.choose(chance.choice(panel.rows()))
        else:
            panel.press(chance.choice(keys), after=chance.choice([1, 1, 30]))
    assert_whole(panel.seen)
    assert len({screen.kind for screen in panel.seen}) >= 5
    assert can_play_on(panel), words_on(panel.screen)


def can_play_on(panel):
    """Whether the plainest keys make a play, unless the game is over or waits for a phone."""
    panel.press("menu"), panel.press("undo")
    revision = panel.live.snapshot.revision
    for _ in range(30):
        panel.press(
            "outbreak"
            if panel.screen.kind == "refusal" or isinstance(panel.screen.body, Choices)
            else "draw"
        )
        if panel.live.snapshot.revision > revision:
            return True
    return rules.prompt(panel.state).type in ("over", "take", "discard")

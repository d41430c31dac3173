"""The narration as outside programs read it, and what each play or undo tells."""

import json
import random
from collections import Counter

import pytest

from companion import rules
from companion.live import LiveGame
from companion.rules import Refusal
from companion.rules import commands as do
from companion.storage import bookmark
from companion.text import LANGUAGES, Words
from tests.support import team
from tests.support.client import in_focus
from tests.support.games import new_game
from tests.support.positions import position, refereed
from tests.support.repeats import some_of
from tests.support.rulebook import CITIES, COLOUR, COLOURS, NEIGHBOURS
from web.views.state import Presenter

FULL = {"black": 3}
SHIELD = ("quarantine-specialist",)


def steps_of(instruction):
    rows = (f"{it['name']} {it['does']}".strip() for it in instruction["listed"])
    return [*instruction["steps"], *rows]


class Table:
    def __init__(self, live):
        self.live = live

    def view(self, language="en"):
        return json.loads(Presenter().state_json(self.live.current(), Words(language)))

    def start(self, game):
        self.live.start(game, "phone")

    def play(self, *commands):
        for command in commands:
            self.live.play([command], "phone")
        return self.view()

    def notes(self):
        blocks = self.view()["narration"]["showing"]["instructions"]
        return [note for it in blocks for note in it["notes"]]

    def shown(self):
        """Each step on show, with a mark on those that were shown before."""
        blocks = self.view()["narration"]["showing"]["instructions"]
        return ["(seen) " * it["repeated"] + step for it in blocks for step in steps_of(it)]


@pytest.fixture
def table(tmp_path):
    with LiveGame(tmp_path) as live:
        yield Table(live)


def cube_beats(view, fresh=True):
    beats = (it for it in view["narration"]["beats"] if it["fresh"] == fresh and "cubes" in it)
    return [(it["do"], it["city"], it["colour"], it["cubes"]) for it in beats]


def board_of(view):
    return Counter({(city, it): n for city, own in view["cubes"].items() for it, n in own.items()})


def any_command(dice, state):
    city, colour = dice.choice(list(CITIES)), dice.choice(COLOURS)
    if dice.random() < 0.7 and (legal := rules.legal(state)):
        kind = dice.choice(list(dict.fromkeys(map(type, legal))))
        return dice.choice([it for it in legal if type(it) is kind])
    return dice.choice(
        [
            *[do.Undo(), do.Redo()] * 3,
            do.SetCubes(city, COLOUR[city], dice.randint(0, 3), force=True),
            do.SetCure(colour, dice.choice(["none", "cured", "eradicated"])),
            do.SetPawn(0, city),
            do.SetOutbreaks(dice.choice([0, 7])),
            do.SetOutcome(None),
            do.DrawBottom(cubes=3),
        ]
    )


@some_of("seed", range(8), keep=[0, 1, 2])
def test_with_everything_tracked_the_fresh_beats_add_up_to_the_cubes(table, seed):
    dice = random.Random(seed)
    table.start(new_game(**team.choices(seed), seed=seed, hands="open"))
    board, kinds = board_of(table.view()), Counter()
    for _ in range(250):
        command = any_command(dice, table.live.snapshot.state)
        if dice.random() < 0.03:
            command = do.Undo(dice.choice(table.live.timeline(8)).revision)
        try:
            view = table.play(command)
        except Refusal:
            continue
        for what, city, colour, cubes in cube_beats(view):
            board[city, colour] += {"add": cubes, "remove": -cubes}[what]
            kinds[view["change"]["kind"], what] += 1
        assert board == board_of(view), command
        if dice.random() < 0.3:
            table.live.go_on("panel")
            assert table.view()["narration"]["beats"] == view["narration"]["beats"]
    assert {("play", "add"), ("undo", "remove")} <= set(kinds)


def test_a_plain_card(table):
    table.start(position(["cairo"]))
    told = table.play(do.Draw())["narration"]
    assert told["speech"] == "Next city: Cairo, one black."
    beat = {"do": "add", "city": "cairo", "colour": "black", "cubes": 1, "fresh": True}
    assert told["beats"] == [beat | {"text": "Add 1 black"}]
    after = table.play(do.Event("one-quiet-night"))
    assert cube_beats(after, fresh=False) == [("add", "cairo", "black", 1)]
    assert after["narration"]["speech"] == ""


def test_a_plain_cards_speech_is_short_in_every_language(table):
    for city in ("ho-chi-minh-city", "st-petersburg", "mexico-city", "johannesburg"):
        cured = {
            "cubes": {NEIGHBOURS[city][0]: {COLOUR[city]: 1}},
            "cures": {COLOUR[city]: "cured"},
        }
        table.start(position([city], shields=SHIELD, **cured))
        table.play(do.Draw())
        for language in LANGUAGES:
            assert 0 < len(table.view(language)["narration"]["speech"]) <= 80


def test_the_ninth_set_up_card_stays_while_hands_are_named(table):
    table.start(new_game(tracking="full", players=2, seed=1))
    ninth = table.play(*[do.Draw()] * 9)
    add = f"Add 1 {ninth['card']['colour']}"
    assert (table.shown(), in_focus(ninth)["steps"]) == ([add], [add])
    table.live.go_on("phone")
    assert table.shown() == ["Name 4 cards on a phone"]


@pytest.mark.parametrize("move", [do.Drive("chicago"), do.Event("airlift", "chicago", pawn=0)])
def test_the_medic_arrives_on_cured_cubes(table, move):
    medic = {"role": "medic", "hand": ("airlift",)}
    table.start(refereed(cubes={"chicago": {"blue": 2}}, ana=medic, cures={"blue": "cured"}))
    assert cube_beats(table.play(move)) == [("remove", "chicago", "blue", 2)]
    assert table.shown()[:-1] == ["Take 2 blue off Chicago", "Eradicated blue"]


def test_the_medic_stands_on_cubes_at_a_cure(table):
    blues = ("atlanta", "chicago", "london", "paris")
    medic = {"role": "medic", "city": "essen"}
    table.start(refereed(cubes={"essen": {"blue": 3}}, ana={"hand": blues}, ben=medic))
    table.play(do.Cure("blue"))
    assert table.shown()[:-1] == ["Take 3 blue off Essen", "Cured blue", "Eradicated blue"]


def test_the_losing_outbreaks_cubes_are_new_once_the_count_is_corrected(table):
    table.start(position(["santiago"], {"santiago": {"yellow": 3}}, outbreaks=7))
    table.play(do.Draw(), do.Outbreak())
    revived = table.play(do.SetOutbreaks(0))
    assert table.shown() == ["Add 1 yellow around Santiago:", "Lima"]
    assert in_focus(revived)["title"] == "Outbreak in Santiago"


def test_a_chain_that_an_ending_hid_is_still_owed(table):
    cubes = {"santiago": {"yellow": 3}, "lima": {"yellow": 3}}
    table.start(refereed(["lima"], cubes, outbreaks=6, actions_left=0))
    table.play(do.Draw(), do.Draw(), do.SetOutbreaks(2))
    assert table.shown()[1:4] == ["Add 1 yellow to:", "Bogotá", "Mexico City"]


@pytest.mark.parametrize("aside", [do.Cure("blue"), do.Event("one-quiet-night"), do.SetActive(1)])
def test_an_epidemic_stays_with_its_shuffle_until_someone_goes_on(table, aside):
    table.start(position(bottom="tokyo", infection_deck="real"))
    table.play(do.Epidemic("tokyo"), aside)
    assert table.shown()[0] == "(seen) Fill to 3 red"
    assert "If you have not, shuffle the discards onto the deck" in table.shown()
    missed = "Resilient Population? Undo first" in table.notes()
    assert missed == (not isinstance(aside, do.Correction))
    table.play(do.Undo())
    assert "(seen) Fill to 3 red" in table.shown()


def test_the_shuffle_is_told_even_if_its_epidemic_never_got_to_it(table):
    table.start(position(cubes={"tokyo": {"red": 1}}, bottom="tokyo", infection_deck="real"))
    table.play(do.Epidemic("tokyo"))
    table.live.play([do.Outbreak(), do.Event("one-quiet-night")], "phone")
    assert any("shuffle" in it for it in table.shown())


def test_a_shuffle_that_is_owed_outlasts_the_rest_of_a_chain(table):
    table.start(position(bottom="tokyo", infection_deck="real", tracking="decks"))
    table.play(do.Epidemic("tokyo"), do.Outbreak(), do.Event("one-quiet-night"), do.Outbreak())
    assert "Add 1 to each linked city" in table.shown()
    assert table.shown()[-1] == "If you have not, shuffle the discards onto the deck"


def test_an_epidemics_outbreak_fills_its_city(table):
    table.start(position(cubes={"santiago": {"yellow": 1}}, bottom="santiago"))
    told = table.play(do.Epidemic(), do.Outbreak())
    assert cube_beats(told) == [("fill", "santiago", "yellow", 3), ("add", "lima", "yellow", 1)]
    assert table.shown()[:3] == ["Fill Santiago to 3", "Add 1 yellow around Santiago:", "Lima"]


REAL_HANDS = {"player_deck": "real"}
UNDONE = {
    "a card whose city may have been full": (
        position(["cairo"], {"cairo": FULL}),
        [do.Draw()],
        ["Cairo -1 black, if you added one"],
    ),
    "an epidemic at decks": (
        position(bottom="tokyo", tracking="decks"),
        [do.Epidemic()],
        ["Tokyo back to what it had", "Rate marker back 1"],
    ),
    "an outbreak at decks": (
        position(["cairo"], tracking="decks"),
        [do.Draw(), do.Outbreak()],
        [
            "If added, take 1 black off Algiers, Baghdad, Istanbul, Khartoum, Riyadh",
            "Outbreak marker to 0",
        ],
    ),
    "an outbreak that was only counted": (
        position(["cairo"], tracking="decks"),
        [do.Draw(), do.Outbreak(), do.Outbreak()],
        ["Take off any cubes it spread", "Outbreak marker to 1"],
    ),
    "a card at decks": (
        position(["cairo"], tracking="decks"),
        [do.Draw()],
        ["Cairo -1 black, if you added one"],
    ),
    "a card that may have been shielded": (
        position(["cairo"], shields=SHIELD),
        [do.Draw()],
        ["Cairo -1 black, if you added one"],
    ),
    "a station": (
        refereed(ana={"city": "lagos"}, game=REAL_HANDS),
        [do.Build()],
        ["Take the station off Lagos", "From the player discards, take back Lagos"],
    ),
    "a flight": (
        refereed(game=REAL_HANDS),
        [do.DirectFlight("osaka")],
        ["Ana goes back to Atlanta", "From the player discards, take back Osaka"],
    ),
    "an outbreak of an epidemic, whose cubes stay": (
        position(bottom="santiago"),
        [do.Epidemic(), do.Outbreak()],
        ["Lima -1 yellow, if you added one", "Outbreak marker to 0"],
    ),
    "a cure": (position(cubes={"cairo": FULL}), [do.Cure("black")], ["No cure for black"]),
}


@pytest.mark.parametrize("what", UNDONE)
def test_an_undo_says_all_that_goes_back_with_its_conditions(table, what):
    game, plays, tasks = UNDONE[what]
    table.start(game)
    offered = table.play(*plays)["narration"]["keys"]["undo"]["detail"]
    undone = table.play(do.Undo())["narration"]["showing"]["instructions"][0]
    assert undone["steps"] == tasks
    assert undone["heading"] == f"“{offered}”"


def test_undoing_a_correction_says_where_things_are_again(table):
    table.start(refereed())
    table.live.play([do.SetPawn(0, "lima"), do.SetStation("atlanta", False)], "phone")
    table.play(do.Undo())
    assert table.shown()[:2] == ["Ana goes back to Atlanta", "Put a station back in Atlanta"]


def test_an_outbreak_at_decks_keeps_its_epidemics_cubes(table):
    table.start(position(bottom="tokyo", tracking="decks"))
    table.play(do.Epidemic(), do.Outbreak())
    assert table.shown()[:2] == ["Fill Tokyo to 3", "Add 1 red around Tokyo:"]


def test_cubes_that_are_owed_outlast_an_action_and_a_card_outlasts_a_cure(table):
    blues = ("atlanta", "chicago", "london", "paris", "essen")
    cubes = {"chicago": {"red": 2}, "tokyo": {"red": 1}, "milan": {"blue": 1}}
    medic = {"role": "medic", "hand": blues}
    table.start(
        refereed(["cairo", "lima"], cubes, ben=medic, cures={"red": "cured"}, actions_left=0)
    )
    table.play(do.Draw(), do.Draw(), do.Draw(), do.Cure("blue"))
    assert table.shown() == ["(seen) Add 1 yellow"]
    view = table.play(do.Drive("chicago"), do.Pass())
    assert table.shown() == ["(seen) Take 2 red off Chicago", "1 action left"]
    assert view["narration"]["keys"]["draw"]["detail"] == ""


def test_a_rewind_asks_for_what_else_was_entered_even_once_the_card_has_gone(table):
    table.start(position(["cairo", "lima"], {"paris": {"blue": 3}}))
    table.play(do.Draw(), do.SetCubes("paris", "blue", 1), do.Draw(), do.Cure("blue"))
    table.live.go_on("panel")
    table.live.rewind_for_epidemic("phone")
    assert table.shown()[2:4] == ["Enter again: Paris has 1 blue", "Enter again: Cured blue"]


def test_a_game_taken_up_again_repeats_its_last_card(table):
    table.start(position(["cairo", "lima"]))
    table.play(do.Draw(), do.Draw())
    table.start(position())
    table.live.resume(1, "phone")
    assert (table.shown(), cube_beats(table.view())) == (["(seen) Add 1 yellow"], [])


def test_a_redo_straight_after_an_undo_does_not_double_the_cube(table):
    table.start(position(["cairo"]))
    (told,) = table.play(do.Draw(), do.Undo(), do.Redo())["narration"]["showing"]["instructions"]
    assert (told["steps"], told["notes"]) == (["Add 1 black"], ["only if you followed the undo"])


def test_a_redo_says_what_nobody_has_just_chosen(table):
    table.start(refereed(cubes={"atlanta": {"blue": 2}}))
    table.play(do.Treat("blue"), do.Undo())
    table.live.go_on("phone")
    table.play(do.Redo())
    assert table.shown() == ["Take 1 blue off Atlanta", "3 actions left"]


def test_no_card_of_a_hand_is_told(table):
    table.start(refereed(actions_left=0))
    view = table.play(do.Draw())
    drawn = view["players"][0]["hand"][2:]
    assert len(drawn) == 2
    assert [it["text"] for it in view["narration"]["beats"]] == ["Ana drew 2 cards"]


MOMENTS = {
    "a step's last card": (position(["cairo", "lima"]), [do.Draw()] * 2),
    "the ninth set-up card": (new_game(seed=1), [do.Draw()] * 9),
    "an undo's list": (position(["cairo"]), [do.Draw(), do.Undo()]),
}


@pytest.mark.parametrize("bookmark_is", ["kept", "lost", "junk"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_a_restart_shows_the_same(tmp_path, moment, bookmark_is):
    game, plays = MOMENTS[moment]
    with LiveGame(tmp_path) as live:
        Table(live).start(game)
        before = Table(live).play(*plays)
    if bookmark_is != "kept":
        (tmp_path / bookmark.FILE_NAME).write_bytes(b"" if bookmark_is == "lost" else b"\xff{[")
    with LiveGame(tmp_path) as live:
        assert Table(live).view() == before


def test_a_restart_does_not_bring_back_what_the_table_has_gone_on_from(tmp_path):
    with LiveGame(tmp_path) as live:
        Table(live).start(position(["cairo", "lima"]))
        Table(live).play(do.Draw(), do.Draw())
        live.go_on("panel")
    with LiveGame(tmp_path) as live:
        assert Table(live).shown() == ["Act, then take 2 cards"]

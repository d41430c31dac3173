"""Each key means one thing, whatever the screen and the clock."""

import copy
from contextlib import contextmanager

import pytest

from companion.live import LiveGame, deals
from companion.rules import NewGame, effects
from companion.rules.commands import Cure, Draw, Event, Redo, SetOutbreaks, Undo
from companion.values import replace
from hardware.screens import Choices, faults, lines
from tests.support.positions import position
from tests.support.repeats import some_of
from tests.support.rig import Rig

KEYS = ("draw", "epidemic", "outbreak", "undo")
TEN_MINUTES = 600
FULL = {"yellow": 3}
SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
# The second turn of four players, in the pile that holds the first epidemic.
WITH_EPIDEMIC = position(SIX, bottom="sao-paulo", drawn=2)


@pytest.fixture
def live(tmp_path):
    with LiveGame(tmp_path) as live:
        yield live


def text_on(rig):
    assert faults(rig.screen) == []
    return " ".join(lines(rig.screen))


@contextmanager
def put_back(rig):
    """Whatever is pressed within it is forgotten, by the game's log and by the panel."""
    writer, panel = rig.live._writer, rig.panel
    kept = writer._now, writer.habits, panel._reached, rig.host.preferences
    # A dialogue holds callbacks on itself, so the way to it is pressed again instead.
    controller = copy.copy(rig.controller)
    controller._stack, controller._drawn = (
        [*map(copy.copy, controller._stack)],
        [*controller._drawn],
    )
    connection = writer.folder.store.connection
    connection.execute("SAVEPOINT trial")
    yield
    connection.execute("ROLLBACK TO trial")
    connection.execute("RELEASE trial")
    writer._now, writer.habits, panel._reached, rig.host.preferences = kept
    panel._controller = controller


def twice(rig, way, key, wait):
    """What two presses of a key come to, on the screen at the end of this way."""
    with put_back(rig):
        rig.press(*way)
        rig.wait(wait)
        rig.press(key)
        first = rig.live.snapshot
        rig.wait(wait)
        rig.press(key)
        second = rig.live.snapshot
        if second.revision > first.revision:
            assert second.game == first.game, "a repeat started a game"
            news = second.latest.effects if second.kind == "play" else ()
            unwanted = effects.Cured | effects.Eradicated | effects.EventPlayed | effects.Corrected
            assert [it for it in news if isinstance(it, unwanted)] == [], (way, key)
        return second.state, second.narration.at, lines(rig.screen)


def ways_into_the_menu(rig):
    """To the menu, to each of its rows, and to what each row opens."""
    down = "down" if rig.board.has_stick else "draw"
    with put_back(rig):
        rig.press("menu")
        rows = [row for row in rig.rows() if row not in ("join", "shut-down")]
    moved = [("menu", *[down] * at) for at in range(len(rows))]
    return [*moved, *((*way, "outbreak") for way in moved)]


@some_of(
    ("board", "pace", "choices"),
    [
        ("waveshare-hat", "card", {}),
        ("breadboard", "step", {}),
        ("adafruit-bonnet", "step", {"epidemic_cards": "dealt"}),
        ("breadboard", "card", {"infection_deck": "real"}),
    ],
    keep=[0, 1],
)
def test_two_presses_do_the_same_early_and_late_and_never_cure(
    live, monkeypatch, board, pace, choices
):
    rig = Rig(live, NewGame(seed=3, epidemics=6, **choices), board)
    rig.habits(pace=pace)
    monkeypatch.setattr(deals, "secret_for", lambda _: deals.new_secret(3))
    # A backup would meet the trials' open transaction.
    live.backups.close()
    tried = set()
    # So that it is soon lost.
    rig.phone(SetOutbreaks(4))
    while "ending" not in tried:
        kind = rig.screen.kind
        ways = [(), ("undo",), ("outbreak",), ("epidemic",)]
        ways = ways + ways_into_the_menu(rig) * (kind in ("outbreak", "ending"))
        for way in ways if kind not in tried else [()]:
            for key in KEYS + ("menu", "down") * (kind not in tried and not way):
                assert twice(rig, way, key, 0) == twice(rig, way, key, TEN_MINUTES), (way, key)
        tried.add(kind)
        play_on(rig)
    assert tried >= {"list", "epidemic", "outbreak", "ending", pace}


def play_on(rig):
    """A table that never treats, and so soon loses."""
    keys = rig.controller._context.show.keys
    full = [it for card in rig.state.recent for it in card.offered if it.may_overflow]
    if keys.outbreak.suspects[:1] and keys.outbreak.suspects[0].city in {it.city for it in full}:
        rig.press("outbreak")
    else:
        is_due = (
            rig.state.phase == "turn"
            and rig.state.turn in (2, 6, 10, 15, 19, 23)
            and keys.draw.does != "go-on"
        )
        rig.press("epidemic" if is_due and not rig.state.table.deals_epidemics else "draw")
    while isinstance(rig.screen.body, Choices):
        rig.press("outbreak")


@pytest.mark.parametrize(
    ("game", "pace", "keys", "stays"),
    [
        (position(["lima"], {"lima": FULL}), "card", ("draw", "outbreak"), "Santiago"),
        (position(SIX), "step", ("draw",), "Cairo"),
        (replace(position(SIX), epidemic_cards="dealt"), "card", ("draw",), "Take 2 cards"),
        (WITH_EPIDEMIC, "card", ("epidemic",), "São Paulo"),
    ],
)
@pytest.mark.parametrize(
    ("rows", "name"),
    [
        (("cure", "cure red"), "Cured, eradicated red"),
        (("event", "one-quiet-night"), "One Quiet Night"),
    ],
)
def test_what_is_entered_is_confirmed_by_name_over_the_instruction(
    live, game, pace, keys, stays, rows, name
):
    rig = Rig(live, game)
    rig.habits(pace=pace)
    rig.press(*keys, "menu")
    rig.choose(*rows)
    rig.wait(TEN_MINUTES)
    assert name in lines(rig.screen)[-1]
    assert stays in text_on(rig)


@pytest.mark.parametrize("pace", ["card", "step"])
@pytest.mark.parametrize("by_the_corrections", [False, True])
def test_an_epidemic_noticed_after_going_on_skips_nobody(live, pace, by_the_corrections):
    rig = Rig(live, WITH_EPIDEMIC)
    rig.habits(pace=pace)
    rig.press(*["draw"] * (3 if pace == "card" else 1))
    if by_the_corrections:
        rig.press("menu")
        rig.choose("corrections", "late-epidemic")
    else:
        rig.press("epidemic", *["outbreak"] * (pace == "step"))
        assert lines(rig.screen)[0] == "Epidemic 1 of 5 Player 3"
        rig.press("epidemic")
    assert "It was the last player's" in text_on(rig)
    before = rig.state
    rig.choose("this-turn")
    assert {"Cairo", "Lima"} <= set(text_on(rig).replace(",", "").split())
    rig.press("undo")
    assert rig.state == before
    rig.press("menu")
    rig.choose("corrections", "redo")
    while not rig.state.epidemics:
        rig.press("draw")
    assert lines(rig.screen)[0] == "Epidemic 1 of 5 Player 2"
    while rig.state.phase != "turn":
        rig.press("draw")
    assert (rig.state.active, rig.state.player_deck.drawn, rig.state.step[0]) == (2, 4, "sao-paulo")


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize(("earlier", "drawn"), [(0, 2), (1, 12), (4, 42)])
def test_every_epidemic_says_to_move_the_rate_marker(live, hints, earlier, drawn):
    rig = Rig(live, position(SIX, bottom="sao-paulo", epidemics=earlier, drawn=drawn))
    rig.habits(hints=hints)
    rig.press("epidemic")
    read = []
    while not rig.state.step:
        read.append(text_on(rig))
        rig.press("draw")
    assert sum(f"Rate marker up, to space {earlier + 2}" in it for it in read) == 1


def test_the_turns_screen_says_to_take_two_cards_and_what_the_turn_can_reach(live):
    rig = Rig(live, position(["cairo", ("lima", "paris"), "tokyo"]))
    for change in (Cure("red"), Event("one-quiet-night"), Undo()):
        rig.phone(change)
        while rig.screen.kind != "turn":
            rig.press("draw")
        assert "take 2 cards" in text_on(rig)
        assert "On top: Cairo, then Lima, Paris" in text_on(rig)
        assert "Tokyo" not in text_on(rig)


def test_a_restart_leaves_an_epidemics_heading(live):
    rig = Rig(live, WITH_EPIDEMIC)
    *before, _ = lines(rig.press("epidemic"))
    rig.restart()
    assert lines(rig.screen)[:-1] == before
    assert "Restarted" in lines(rig.screen)[-1]


def test_a_steps_small_print_marks_its_own_row_and_names_its_colour(live):
    rig = Rig(
        live, position(["tokyo", "lima"], {"osaka": {"red": 1}}, cures={"red": "cured"}, drawn=2)
    )
    rig.habits(pace="step")
    assert lines(rig.press("draw"))[1:-1] == [
        "Tokyo +1 red*",
        "Lima +1 yellow",
        "* if red is on the board",
    ]


@pytest.mark.parametrize("key", ["outbreak", "undo", "draw", "epidemic"])
def test_a_key_a_second_after_a_phones_draw_does_nothing(live, key):
    rig = Rig(live, position(SIX))
    rig.phone(Draw(), pause=0)
    drawn = rig.state
    rig.press(key, after=1)
    assert (rig.state, rig.screen.kind) == (drawn, "card")
    assert "Too late" in text_on(rig)
    assert rig.panel.describe()["guards"][key] > 1
    assert "Lima" in lines(rig.press("draw"))


def test_a_card_gone_back_to_after_a_restart_reads_as_shown_before(live):
    rig = Rig(live, position(SIX))
    rig.press("draw", "draw", "draw")
    rig.restart()
    assert "Shown before: Add 1 yellow" in lines(rig.press("undo"))


@pytest.mark.parametrize(
    ("meanwhile", "epidemics"),
    [
        ([Cure("red"), Undo(), Redo()], 1),
        ([Cure("red"), Cure("blue"), Undo()], 1),
        ([Cure("red"), Undo(), Undo()], 0),
    ],
)
def test_a_late_epidemic_stays_due_until_it_is_itself_taken_back(live, meanwhile, epidemics):
    rig = Rig(live, WITH_EPIDEMIC)
    rig.press("draw", "draw")
    live.rewind_for_epidemic("phone")
    for command in meanwhile:
        rig.phone(command)
    waiting = rig.state
    while rig.state == waiting:
        rig.press("draw")
    assert rig.state.epidemics == epidemics


def test_outbreak_twice_on_a_turns_screen_declares_none(live):
    rig = Rig(live, position(SIX))
    assert rig.press("draw", "draw", "draw").kind == "turn"
    assert rig.press("outbreak", "outbreak").kind == "suspects"
    assert rig.state.outbreaks == 0


def test_each_undo_names_its_card_though_a_long_list_was_left_unread(live):
    rig = Rig(live, position(["lima", "washington"]))
    rig.press("draw", "draw", "outbreak", "undo")
    assert rig.screen.hints[0].text == "More"
    rig.press("undo")
    assert "Outbreak marker to 0" in text_on(rig)
    assert "Washington -1 blue" in text_on(rig)
    rig.press("undo")
    assert "Lima -1 yellow" in text_on(rig)


def test_an_epidemic_shows_outbreak_and_whose_and_moves_its_marker_once(live):
    rig = Rig(live, position(SIX, bottom="osaka", epidemics=1, drawn=12))
    rig.press("draw", "draw", "draw", "epidemic")
    assert "Rate marker up" in text_on(rig)
    assert "Outbreak" in lines(rig.screen)[-1]
    assert "Whose?" in lines(rig.screen)[-1]
    rig.press("outbreak", "draw")
    assert "Shown before: Rate marker up" in text_on(rig)


def test_a_steps_cards_give_an_epidemics_chance_of_two_digits(live):
    rig = Rig(live, position(SIX))
    rig.habits(pace="step")
    # Two of the eight cards that are left of a pile of ten.
    assert "25%" in lines(rig.press("draw"))[0]


def test_the_last_turn_is_said_beside_the_cards_on_top(live):
    rig = Rig(live, position([("ho-chi-minh-city", "san-francisco", *SIX)], drawn=50, epidemics=5))
    assert "Last turn" in text_on(rig)
    assert "On top" in text_on(rig)


@pytest.mark.parametrize("late", [1, TEN_MINUTES])
@pytest.mark.parametrize("key", ["outbreak", "undo", "draw"])
def test_a_key_meant_for_a_list_that_a_phone_closed_does_nothing(live, key, late):
    rig = Rig(live, position(SIX), "breadboard")
    rig.press("menu")
    rig.phone(Draw())
    drawn = rig.state
    rig.press(key, after=late)
    assert rig.state == drawn
    assert "Cairo" in text_on(rig)
    assert "Too late" in text_on(rig)
    assert "Lima" in lines(rig.press("draw"))

"""The default game on the panel: outbreaks, a step a press, hints and habits."""

import pytest
from msgspec.structs import replace

from companion.live import LiveGame
from companion.rules import NewGame
from companion.rules.commands import Draw, SetQuietNight
from tests.support.positions import position
from tests.support.rig import REAL_BOARDS, Rig, words_on
from tests.support.rulebook import COLOURS

BLACK = {"black": 3}
CARDS = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
# The rate is 4, and no epidemic is left.
LATE = {"epidemics": 5, "drawn": 42}


def unasked(*args, **fields):
    return position(*args, questions=False, **fields)


def by_step(rig, game, **options):
    panel = rig(game, **options)
    panel.habits(pace="step")
    return panel


def test_a_game_begun_here_asks_nothing_whatever_the_last_one_did(rig):
    panel = rig(NewGame(players=2))
    panel.follow(("menu", "menu"), (">new-game", "new-game"))
    assert panel.rows() == ["start", "players", "epidemics", "more"]
    panel.follow((">start", "table"))
    assert (panel.state.table.questions, len(panel.state.players)) == (False, 2)


def test_habits_outlast_the_game_and_a_restart(tmp_path):
    with LiveGame(tmp_path) as live:
        panel = Rig(live)
        for row in ("questions", "hints", "start"):
            panel.choose(row)
        assert panel.state.table.questions
        live.start(NewGame(questions=False), "phone")
    with LiveGame(tmp_path) as live:
        panel = Rig(live)
        panel.follow(("menu", "menu"), (">new-game", "new-game"), (">start", "table"))
        assert (panel.state.table.questions, live.habits.hints) == (True, False)
        panel.follow(
            ("menu", "menu"), (">settings", "settings"), (">pace", "table", "Questions off")
        )
        assert (panel.state.table.questions, live.habits.pace) == (False, "step")


def test_a_chain_is_picked_with_the_full_neighbour_first(rig):
    panel = rig(unasked(["algiers"], {"algiers": BLACK, "istanbul": BLACK}))
    panel.follow(
        ("draw", "card", "Algiers", "If full, press Outbreak"),
        ("outbreak", "chain", "Outbreak 1: Algiers", "marker to 1", "Cairo", "Istanbul", "Paris"),
        ("outbreak", "suspects", "from the Algiers card"),
        ("outbreak", "chain", "Outbreak 2: Istanbul", "marker to 2", "Moscow"),
    )
    assert "Algiers" not in words_on(panel.screen)


def test_the_neighbours_on_show_lead_even_if_none_should_be_full(rig):
    panel = rig(unasked(["cairo", "osaka"], {"cairo": BLACK}))
    panel.follow(
        ("draw", "card"), ("draw", "card"), ("outbreak", "chain"), ("outbreak", "suspects")
    )
    assert panel.rows() == ["taipei osaka", "tokyo osaka", "cairo cairo"]


def test_a_long_list_is_read_before_the_chain_goes_on(rig):
    cubes = {"hong-kong": {"red": 3}, "bangkok": {"red": 3}}
    rig(unasked(["hong-kong"], cubes, shields=("quarantine-specialist",))).follow(
        ("draw", "card"),
        ("outbreak", "chain", "Bangkok"),
        ("outbreak", "chain", "Taipei"),
        ("outbreak", "suspects"),
        ("outbreak", "chain", "Outbreak 2: Bangkok"),
    )


def test_a_city_that_two_cards_reached_has_two_rows_that_differ(rig):
    panel = by_step(rig, unasked(["cairo", "algiers"], {"cairo": BLACK, "algiers": {"black": 2}}))
    panel.follow(("draw", "step"), ("outbreak", "chain"), ("outbreak", "suspects"))
    details = [row.detail for row in panel.screen.body.rows if row.text == "Algiers"]
    assert details == ["(Cairo)", "own card"]


def test_the_first_epidemic_is_taught_after_its_outbreak_too(rig):
    rig(unasked(cubes={"osaka": {"red": 1}}, bottom="osaka")).follow(
        ("epidemic", "epidemic"), ("outbreak", "chain"), ("draw", "intensify", "Rate marker up")
    )


def test_questions_wait_for_the_cards_that_were_turned_without_them(rig):
    panel = by_step(rig, unasked(CARDS, {"cairo": BLACK}))
    panel.follow(("draw", "step"), ("menu", "menu"), (">settings", "settings"))
    panel.follow((">questions", "refusal", "Finish this turn"))
    assert (panel.state.table.questions, panel.live.habits.pace) == (False, "step")


def test_an_outbreak_noticed_after_the_wait_is_in_the_menu(rig):
    panel = rig(unasked(CARDS, {"cairo": BLACK}))
    panel.follow(("draw", "card"), ("draw", "card"), (20, "turn"), ("outbreak", "menu"))
    panel.follow((">outbreak", "suspects"), ("outbreak", "chain", "Outbreak 1: Cairo"))
    panel.follow(("draw", "turn", "Player 2", "Outbreaks 1/8"))


def test_a_mistaken_outbreak_gives_its_card_back(rig):
    rig(unasked(CARDS)).follow(
        ("draw", "card"),
        ("draw", "card"),
        ("outbreak", "chain", "Lima"),
        ("undo", "undo", "Bogotá"),
        ("draw", "undo", "marker to 0"),
        ("draw", "shown-before", "Lima", "Add 1 yellow"),
    )


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_a_cure_takes_three_presses_on_average_and_at_most_five(rig, board):
    up, down = ("up", "down") if board != "breadboard" else ("epidemic", "draw")
    costs = []
    for colour in COLOURS:
        panel = rig(unasked(CARDS, {"essen": dict.fromkeys(COLOURS, 1)}), board)
        panel.follow(("draw", "card"), ("draw", "card"), (20, "turn"))
        panel.presses = 0
        panel.press("outbreak")
        away = panel.rows().index(f"cure {colour}") - panel.screen.body.selected
        for key in (*[down] * away, *[up] * -away, "outbreak"):
            panel.press(key)
        assert (panel.state.cures[colour], panel.screen.kind) == ("cured", "turn")
        costs.append(panel.presses)
    assert max(costs) <= 5
    assert sum(costs) / len(costs) <= 3


def test_set_up_goes_three_cards_at_a_time(rig):
    panel = by_step(rig, NewGame(seed=1, questions=False))
    for cubes in (3, 2, 1):
        assert [it.cubes for it in panel.press("draw").place] == [cubes] * 3
    panel.follow((600, "step", "7–9/9"), ("draw", "turn"), ("undo", "undo"))
    assert len(panel.state.step) == 6


def test_a_step_stays_face_up_and_is_one_undo(rig):
    panel = by_step(rig, unasked(CARDS, **LATE))
    four = "Cairo", "Lima", "Paris", "Tokyo"
    panel.follow(("draw", "step", "In this order", *four), (19, "step"), (1, "face-up", *four))
    panel.follow((600, "face-up"), ("draw", "step", "Essen", "Miami"), ("undo", "undo"))
    assert panel.state.step == tuple(CARDS[:4])


def test_after_the_wait_an_epidemic_begins_the_next_turn_unasked(rig):
    panel = by_step(rig, unasked(CARDS, bottom="osaka"))
    panel.follow(("draw", "step"), ("epidemic", "asking"), ("undo", "step"), (20, "face-up"))
    panel.follow(("epidemic", "epidemic", "Osaka"))


@pytest.mark.parametrize("wait", [0, 60])
def test_an_outbreak_can_fill_a_later_cards_city(rig, wait):
    cubes = {"cairo": BLACK, "baghdad": {"black": 2}}
    panel = by_step(rig, unasked(["lima", "cairo", "baghdad", "paris"], cubes, **LATE))
    assert [it.hint for it in panel.press("draw").body.entries] == ["", "full?", "", ""]
    if wait:
        panel.follow((wait, "face-up"), ("outbreak", "menu"), (">outbreak", "suspects"))
    panel.follow(("outbreak", "chain", "Outbreak 1: Cairo", "Baghdad"))
    panel.follow(("draw", "step", "If not yet placed", "3–4/4"))
    assert [(it.name, it.hint) for it in panel.screen.body.entries] == [
        ("Baghdad", "full?"),
        ("Paris", ""),
    ]
    # It is another card, so Cairo is offered a cube again.
    panel.follow(("outbreak", "chain", "Outbreak 2: Baghdad", "Cairo"), ("draw", "step", "Paris"))


def test_one_step_can_go_a_card_at_a_time(rig):
    panel = by_step(rig, unasked(CARDS))
    panel.follow(("menu", "menu"), (">one-card", "card", "Cairo"), ("draw", "card", "Lima"))
    panel.follow((20, "face-up"), ("draw", "step", "Paris", "Tokyo"))


def test_a_quiet_night_and_a_real_deck_are_not_drawn_by_the_step(rig):
    panel = by_step(rig, unasked(CARDS))
    panel.phone(SetQuietNight(True))
    panel.follow(("draw", "quiet"))
    by_step(rig, unasked([CARDS], infection_deck="real")).follow(("draw", "picker"))


def test_a_programs_draw_is_one_card_at_any_pace(rig):
    panel = by_step(rig, unasked(CARDS))
    panel.phone(Draw())
    assert panel.state.step == ("cairo",)


@pytest.mark.parametrize(("players", "turn"), [(2, 3), (3, 7), (4, 9)])
def test_the_actions_and_the_hand_limit_are_told_when_they_first_matter(rig, players, turn):
    panel, told = rig(NewGame(seed=1, players=players, questions=False)), []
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
    panel = rig(unasked(CARDS, shields=("quarantine-specialist",)))
    shown = [words_on(panel.press("draw")) for _ in range(5)]
    assert ["unless shielded" in it for it in shown] == [True, True, False, False, False]
    panel.follow(("undo", "undo", "if you added one"))


def test_with_hints_off_a_card_is_its_city_colour_and_cubes(rig):
    game = unasked(CARDS, {"cairo": BLACK}, shields=("medic",), cures={"black": "cured"})
    panel = rig(game)
    panel.habits(hints=False)
    body = panel.press("draw").body
    assert (body.name, body.lead, body.text) == ("Cairo", "Add 1 black", ())


@pytest.mark.parametrize(
    ("deck", "hints", "pages"), [("dealt", True, 2), ("dealt", False, 1), ("real", False, 2)]
)
def test_a_shuffle_has_a_screen_only_to_be_done_or_taught(rig, deck, hints, pages):
    panel = rig(replace(unasked(bottom="osaka"), infection_deck=deck))
    panel.habits(hints=hints)
    if panel.press("epidemic").kind == "picker":
        panel.choose("osaka")
    assert (panel.press("draw").kind == "intensify") == (pages == 2)

"""What the panel says and offers under the expansions."""

import pytest

from companion.rules import NewGame
from companion.rules.commands import Draw, Event, SetCure
from tests.support.positions import position
from tests.support.rig import words_on

NINE = ("algiers", "beijing", "cairo", "delhi", "essen", "lagos", "milan", "osaka", "miami")


def test_an_expansions_rows_come_only_with_it(rig):
    base = rig(position(discard=["lima"]))
    base.press("menu")
    plain = base.rows()
    base.live.start(position(discard=["lima"], expansions=("on-the-brink",)), "panel")
    base.press("menu")
    added = set(base.rows()) - {*plain, "resume"}
    assert added == {"commercial-travel-ban", "new-assignment", "decks"}


def test_the_form_keeps_only_what_goes_together(rig):
    panel = rig()
    panel.choose("players", "epidemics", "epidemics", "on-the-brink", "mutation", "troubleshooter")
    panel.choose("state-of-emergency", "superbug", "events", "6", "start")
    table = panel.state.table
    assert (len(panel.state.players), table.epidemics, table.chosen_events) == (5, 7, 6)
    assert (table.challenges, table.tracking) == (("superbug",), "decks")
    assert panel.state.players[0].role == "troubleshooter"


def test_superbugs_card_goes_on_top_after_the_ninth_cards_cube(rig):
    panel = rig(NewGame(tracking="decks", infection_deck="real", challenges=("superbug",)))
    for city in NINE:
        panel.phone(Draw(city))
    panel.follow((0, "setup", "Miami", "Add 1 yellow"), ("draw", "told", "Superbug goes on top"))


def test_under_the_zone_ban_nothing_asks_for_a_chain(rig):
    full = {"santiago": {"yellow": 3}, "lima": {"yellow": 3}}
    game = position(
        ["santiago"],
        full,
        expansions=("in-the-lab",),
        questions=False,
        in_force=("infection-zone-ban",),
    )
    panel = rig(game)
    panel.follow(("draw", "card"), ("outbreak", "chain", "Lima", "as far as there is room"))
    assert "Press Outbreak" not in words_on(panel.screen)
    assert [it.text for it in panel.screen.hints if it.key == "outbreak"] == ["Menu"]


def test_a_citys_other_colour_leads_the_neighbours_that_had_room(rig):
    cubes = {"santiago": {"yellow": 3, "purple": 3}}
    panel = rig(position(["santiago"], cubes, challenges=("mutation",), questions=False))
    panel.press("draw", "outbreak")
    panel.choose("santiago santiago")
    panel.press("outbreak")
    assert panel.rows() == ["santiago santiago purple", "lima santiago"]


@pytest.mark.parametrize(("quiet", "rolls"), [(False, True), (True, False)])
def test_a_quiet_night_skips_the_hinterlands_die(rig, quiet, rolls):
    game = position(
        challenges=("hinterlands",), tracking="decks", in_force=("one-quiet-night",) * quiet
    )
    panel = rig(game)
    assert ("Roll" in words_on(panel.screen)) == rolls
    assert ("Hinterlands die" in words_on(panel.press("draw"))) == rolls


def test_a_hinterlands_outbreak_is_counted_again_for_each_full_city(rig):
    panel = rig(position(challenges=("hinterlands",), tracking="decks", questions=False))
    panel.follow(("menu", "menu"), (">cardless-outbreak", "options"), (">red", "counted"))
    panel.follow(("outbreak", "counted", "Outbreak 2"))


def test_a_card_that_is_left_to_the_table_puts_the_corrections_first(rig):
    panel = rig(position(challenges=("emergency-events",), tracking="decks"))
    panel.follow(("epidemic", "options"), (">time-runs-out", "told", "Do what the card says"))
    panel.press("menu")
    assert panel.rows()[:2] == ["count", "decks"]
    panel.follow((">decks", "options"), (">look", "count"), ("outbreak", "told", "1. ", "2. "))


def test_a_new_role_changes_the_shields_that_cards_warn_of(rig):
    panel = rig(position(["lima"], expansions=("on-the-brink",)))
    panel.phone(Event("new-assignment", pawn=1, role="quarantine-specialist"))
    panel.follow(("draw", "card", "unless shielded"))


def test_a_late_epidemic_can_take_back_a_corrected_cure(rig):
    panel = rig(position(["lima"]))
    panel.phone(Draw())
    panel.phone(SetCure("red", "cured"))
    panel.live.rewind_for_epidemic("phone")
    panel.follow((0, "undo", "Lima"))

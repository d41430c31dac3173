"""What the panel says and offers under the expansions."""

import pytest

from companion.rules import NewGame
from companion.rules.commands import Draw, Event, SetCure
from tests.hardware.controller.frames import named
from tests.support.positions import position
from tests.support.rig import words_on

NINE = ("algiers", "beijing", "cairo", "delhi", "essen", "lagos", "milan", "osaka", "miami")


def test_an_expansions_rows_come_only_with_it(rig):
    def rows(**choices):
        panel = rig(position(discard=["lima"], **choices))
        panel.menu("event")
        events = panel.rows()
        panel.menu("corrections")
        return {*events, *panel.rows()}

    added = rows(expansions=("on-the-brink",)) - rows()
    assert added == {"commercial-travel-ban", "new-assignment", "in-force", "decks"}


def test_the_form_keeps_only_what_goes_together(rig):
    panel = rig()
    panel.press("outbreak")
    panel.choose("players", *["epidemics"] * 3, "more", "on-the-brink", "mutation")
    panel.choose("troubleshooter", "state-of-emergency", "superbug", "events", "6")
    panel.press("undo", "undo", "draw")
    table = panel.state.table
    assert (len(panel.state.players), table.epidemics, table.chosen_events) == (5, 7, 6)
    assert (table.challenges, table.tracking) == (("superbug",), "decks")
    assert panel.state.players[0].role == "troubleshooter"


def test_superbugs_card_goes_on_top_after_the_ninth_cards_cube(rig):
    panel = rig(NewGame(tracking="decks", infection_deck="real", challenges=("superbug",)))
    for city in NINE:
        panel.phone(Draw(city))
    panel.follow((0, "setup", "Miami", "Add 1 yellow"), ("draw", "list", "Superbug goes on top"))


def test_under_the_zone_ban_nothing_asks_for_a_chain(rig):
    full = {"santiago": {"yellow": 3}, "lima": {"yellow": 3}}
    game = position(
        ["santiago"],
        full,
        expansions=("in-the-lab",),
        in_force=("infection-zone-ban",),
    )
    panel = rig(game)
    panel.follow(("draw", "card"), ("outbreak", "outbreak", "Lima", "up to 3 yellow"))
    assert "Outbreak again" not in words_on(panel.screen)
    assert "outbreak" not in panel.hinted_keys()


def test_a_citys_other_colour_leads_the_neighbours_that_had_room(rig):
    cubes = {"santiago": {"yellow": 3, "purple": 3}}
    panel = rig(position(["santiago"], cubes, challenges=("mutation",)))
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
    panel = rig(position(challenges=("hinterlands",), tracking="decks"))
    panel.follow(("outbreak>cardless-outbreak>red", "outbreak"))
    panel.follow(("outbreak", "outbreak", "marker to 2"))


def test_a_card_that_is_left_to_the_table_is_entered_as_a_correction(rig):
    panel = rig(position(challenges=("emergency-events",), tracking="decks"))
    panel.follow(("epidemic", "options"), (">time-runs-out", "list", "Do what the card says"))
    panel.follow(("menu>corrections>decks>look", "count"), ("outbreak", "list", "1. ", "2. "))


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


def test_a_footnote_costs_no_city_its_whole_name(rig):
    longest = "ho-chi-minh-city"
    panel = rig(position([longest], challenges=("mutation",), tracking="decks"))
    panel.habits(pace="step")
    panel.follow(("draw", "step", "+1 red", "+1 purple*"))
    assert named(panel.screen)[:2] == [longest] * 2

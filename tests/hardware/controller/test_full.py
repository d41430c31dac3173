"""Journeys with everything tracked: actions come from a phone, and the keys draw and infect."""

import pytest
from msgspec.structs import replace

from companion.boxes import edition_box
from companion.rules import NewGame
from companion.rules.commands import Discard, Draw, Drive, Event, Pass, Share, Take, Treat
from tests.hardware.controller.frames import placed, removed
from tests.support.positions import refereed
from tests.support.rig import PHONE, words_on
from tools.scenes import ACTED, ACTING, CHAIN, DUE, FULL, GUARD, REAL_CARDS, SEVEN, SIX

CITIES = edition_box(2).cities
EVENTS = ("forecast", "one-quiet-night", "resilient-population")


def shown(panel):
    return words_on(panel.screen)


def test_a_turn_with_both_decks_dealt(rig):
    panel = rig(ACTING)
    panel.follow((0, "turn", "Ana", "4 actions left"))
    panel.phone(Treat("blue"))
    panel.follow((0, "turn", "Ana", "3 actions left", "1 blue"))
    panel.phone(Drive("chicago"))
    panel.follow((60, "turn", "2 actions left", "Ana drove to Chicago"))
    panel.phone(Pass()), panel.phone(Pass())
    panel.follow(
        ("draw", "pause", "Ana drew 2 cards", "2 infection cards"),
        ("draw", "card", "Cairo", "Add 1 black"),
        ("outbreak", "notice"),
        ("undo", "card"),
        ("draw", "card", "Lima"),
        ("draw", "turn", "Ben", "4 actions left"),
    )


@pytest.mark.parametrize(
    ("deck", "key"), [("dealt", "draw"), ("real", "draw"), ("real", "epidemic")]
)
def test_stray_presses_keep_the_actions(rig, deck, key):
    panel = rig(refereed(SIX, game={"player_deck": deck}))
    before = panel.state
    panel.follow(*[(key, "end-actions", "4 actions left"), ("draw", "turn")] * 2)
    assert panel.state == before
    panel.press(key), panel.press("outbreak")
    assert (panel.state.actions_left, panel.state.player_deck.drawn) == (0, 2)


def test_a_draw_after_an_undo_asks_too(rig):
    panel = rig(ACTING)
    panel.phone(Pass())
    panel.follow(("undo", "undo", "Ana passed"), ("draw", "turn"), ("draw", "end-actions"))


def test_real_player_cards_are_named_on_a_phone_and_an_epidemic_by_key(rig):
    panel = rig(refereed(game=REAL_CARDS, **DUE))
    panel.follow(
        ("draw", "pause", "Ana", "Name 2 cards", "on a phone"),
        ("draw", "refusal"),
        ("draw", "pause"),
        ("epidemic", "epidemic", "Paulo", "Add 3 yellow"),
        ("draw", "shuffle"),
        ("draw", "pause", "Name 1 card"),
    )
    panel.phone(Take("madrid"))
    panel.follow((0, "pause", "Ana drew 1 card"), ("draw", "outbreak", "Paulo"))


@pytest.mark.parametrize("key", ["draw", "epidemic"])
def test_a_dealt_epidemic_waits_for_its_real_card(rig, key):
    rig(refereed(infection_deck="real", **DUE)).follow(
        ("draw", "epidemic", "bottom infection card"),
        (key, "picker", "Epidemic: bottom card?"),
        (">sao-paulo", "epidemic", "Add 3 yellow"),
        ("draw", "shuffle", "Shuffle"),
        ("draw", "picker", "Card 1 of 2"),
    )


def test_the_hand_limit_names_who_must_discard(rig):
    panel = rig(refereed(SIX, ana={"hand": SEVEN}, actions_left=0))
    panel.follow(("draw", "pause", "Ana", "Discard 2 cards"))
    panel.phone(Discard("lagos"))
    panel.follow((0, "pause", "Discard 1 card"))
    panel.phone(Event("one-quiet-night"))
    panel.follow((0, "pause", "One Quiet Night"), ("draw", "quiet"), ("draw", "turn", "Ben"))


def test_a_chain_gives_every_cube_and_who_blocked_what(rig):
    panel = rig(CHAIN)
    panel.press("draw")
    panel.follow(("draw", "outbreak", "Cairo, Algiers", "marker to 2", "Istanbul +2"))
    gains = {"baghdad": 1, "istanbul": 2, "khartoum": 1, "riyadh": 1, "madrid": 1}
    assert {city: cubes for city, _, cubes in placed(panel.screen)} == gains
    panel.follow(("draw", "outbreak", "Specialist blocks Paris"), (600, "outbreak"))
    panel.follow(("undo", "outbreak", "Shown before"), ("undo", "undo"))
    taken = removed(panel.screen)
    while panel.screen.hints[0].text == "More":
        taken += removed(panel.press("draw"))
    assert {city: cubes for city, _, cubes in taken} == gains
    assert not any("unless" in words_on(it) for it in panel.seen)


def test_a_shielded_epidemic_is_still_shown(rig):
    panel = rig(refereed(ben={**GUARD, "city": "bogota"}, **DUE))
    panel.follow(("draw", "epidemic", "Paulo", "No cube", "Quarantine Specialist"))
    assert placed(panel.screen) == []


def test_cubes_not_yet_shown_outlast_an_action(rig):
    crowded = {city: {"red": 3} for city in ("hong-kong", "manila", "bangkok")}
    panel = rig(refereed(["lima", "hong-kong"], crowded, actions_left=0))
    panel.follow(("draw", "pause"), ("draw", "card"), ("draw", "outbreak", "marker to 3"))
    added = placed(panel.screen)
    assert 0 < len(added) < 8
    panel.phone(Pass())
    panel.follow((600, "outbreak", "Shown before"))
    while panel.press("draw").kind != "turn":
        added += placed(panel.screen)
    gains = {"taipei": 2, "ho-chi-minh-city": 3, "kolkata": 2}
    gains |= dict.fromkeys(("shanghai", "san-francisco", "sydney", "chennai", "jakarta"), 1)
    assert sorted((city, cubes) for city, _, cubes in added) == sorted(gains.items())


@pytest.mark.parametrize("hands", ["open", "private"])
@pytest.mark.parametrize("deck", ["dealt", "real"])
def test_no_card_in_a_hand_is_ever_named(rig, hands, deck):
    panel = rig(refereed(SIX, game={"hands": hands, "player_deck": deck}))
    panel.claim_seats()
    panel.phone(Share("manila", 1, 0))
    assert "Ben gave a card" in shown(panel) or "Card shared" in shown(panel)
    panel.press("draw"), panel.press("outbreak")
    if deck == "real":
        panel.phone(Take("madrid"))
    assert "Ana" in shown(panel)
    held = [card for it in panel.live.current("the-phone").state.players for card in it.hand]
    assert len(held) >= 4
    while panel.live.snapshot.can_undo:
        panel.press("undo")
    everything = " ".join(map(words_on, panel.seen))
    assert [it for it in held if it in CITIES and CITIES[it].names["en"] in everything] == []


def test_the_menu_offers_only_what_can_be_played_from_here(rig):
    blues = ("atlanta", "chicago", "london", "paris")
    panel = rig(refereed(SIX, discard=["madrid"], ana={"hand": blues}, ben={"hand": EVENTS[:2]}))
    panel.menu()
    assert "cure" not in panel.rows()
    panel.menu("corrections")
    assert "only-cubes" in panel.rows()
    assert not {"missed-turn", "outbreak", "supply"} & set(panel.rows())
    panel.menu("event")
    assert panel.rows() == list(EVENTS[:2])
    panel.follow((">one-quiet-night", "turn", "Quiet night"))

    planner = {"role": "contingency-planner", "hand": EVENTS[1:], "stored": "forecast"}
    panel = rig(refereed(SIX, discard=["madrid"], ben=planner, game={"hands": "private"}))
    panel.menu()
    assert "event" not in panel.rows()


def test_dropping_to_cubes_in_mid_chain(rig):
    panel = rig(CHAIN)
    panel.follow(
        ("draw", "pause"),
        ("draw", "outbreak"),
        ("menu>corrections>only-cubes", "sure", "take the real cards"),
        ("outbreak", "outbreak", "Shown before", "Istanbul +2"),
        ("draw", "outbreak", "blocks Paris"),
        ("draw", "card", "Lima", "unless shielded"),
        ("menu>corrections", "options"),
    )
    assert "only-cubes" not in panel.rows()


def test_the_form_chooses_the_referee_and_keeps_it(rig):
    panel = rig()
    panel.follow(("outbreak>referee", "choices"))
    assert panel.rows() == ["tracking"]
    panel.follow(
        (">tracking>player_deck>hands", "choices", "open"),
        ("undo>start", "list", "deals the player cards", "Atlanta"),
    )
    table = panel.state.table
    assert (table.tracking, table.player_deck, table.hands) == ("full", "dealt", "open")
    assert "piles" not in shown(panel)
    panel.follow(("menu>new-game", "new-game", "With the referee"), ("draw", "list"))
    assert replace(panel.state.table, shields=()) == replace(table, shields=())
    panel.follow(("menu>new-game", "new-game"), ("outbreak>referee>tracking", "choices", "off"))
    panel.follow(("undo>start", "list", "piles"))
    assert (panel.state.table.tracking, panel.state.table.player_deck) == ("cubes", "real")


def test_real_hands_are_named_before_the_first_turn(rig):
    panel = rig(NewGame(seed=1, players=2, tracking="full"))
    panel.follow((0, "list", "Deal 4"), ("draw", "list", "Atlanta"), *[("draw", "setup")] * 9)
    panel.follow(("draw", "pause", "Player 1", "Name 4 cards"))


def test_the_recent_page_gives_a_chains_cubes(rig):
    panel = rig(refereed(SIX, {"cairo": FULL, "algiers": FULL}, actions_left=0))
    while panel.press("draw").kind != "turn":
        pass
    panel.turn_to("recent")
    panel.press("down")
    assert "Outbreaks in Cairo, Algiers: 1 black to Baghdad, Khartoum" in shown(panel).replace(
        " | ", " "
    )


def test_an_epidemic_key_with_a_dealt_deck_is_explained(rig):
    rig(ACTED).follow(("epidemic", "refusal"), ("draw", "turn"))


def test_the_panel_says_why_a_card_must_be_named_again(rig):
    panel = rig(refereed(game={"player_deck": "real", "hands": "private"}))
    panel.live.claim(0, PHONE)
    panel.phone(Draw(), Take("manila"))
    panel.phone(Take("essen"))
    panel.follow((0, "pause", "also named a card", "Ben", "Name 1 card"))
    assert "Manila" not in words_on(panel.screen)

"""Journeys with everything tracked: actions come from a phone, and the keys draw and infect."""

import pytest
from msgspec.structs import replace

from companion.boxes import edition_box
from companion.rules import NewGame
from companion.rules.commands import Build, Discard, Drive, Event, Pass, Share, Take, Treat
from tests.panel.rig import refereed, words_on
from tests.panel.scenes import ACTED, ACTING, CHAIN, DUE, FULL, GUARD, REAL_CARDS, SEVEN, SIX

CITIES = edition_box(2).cities
EVENTS = ("forecast", "one-quiet-night", "resilient-population")


def shown(box):
    return words_on(box.screen)


def test_a_turn_with_both_decks_dealt(rig):
    box = rig(ACTING)
    box.follow((0, "turn", "Ana", "4 actions left", "Act on a phone"))
    box.phone(Treat("blue"))
    box.follow((0, "turn", "Ana", "3 actions left", "Phone: ", "1 blue"))
    box.phone(Drive("chicago"))
    box.follow((60, "turn", "2 actions left", "Phone: Ana drove to Chicago"))
    box.phone(Pass()), box.phone(Pass())
    box.follow(
        ("draw", "drawn", "Ana drew 2 cards", "2 infection cards"),
        ("draw", "card", "Cairo", "Add 1 black"),
        ("outbreak", "menu"),
        ("undo", "card"),
        ("draw", "card", "Lima"),
        ("draw", "turn", "Ben", "4 actions left", "Cairo | Lima"),
    )


@pytest.mark.parametrize(
    ("deck", "key"), [("dealt", "draw"), ("real", "draw"), ("real", "epidemic")]
)
def test_stray_presses_keep_the_actions(rig, deck, key):
    box = rig(refereed(SIX, game={"player_deck": deck}))
    before = box.state
    box.follow(*[(key, "end-actions", "4 actions left"), ("draw", "turn")] * 2)
    assert box.state == before
    box.press(key), box.press("outbreak")
    assert (box.state.actions_left, box.state.player_deck.drawn) == (0, 2)


def test_a_draw_after_an_undo_asks_too(rig):
    box = rig(ACTING)
    box.phone(Pass())
    box.follow(("undo", "undo", "Ana passed"), ("draw", "end-actions"))


def test_real_player_cards_are_named_on_a_phone_and_an_epidemic_by_key(rig):
    box = rig(refereed(game=REAL_CARDS, **DUE))
    box.follow(
        ("draw", "hands", "Ana", "Name 2 cards", "on a phone"),
        ("draw", "refusal"),
        ("draw", "hands"),
        ("epidemic", "epidemic", "Paulo", "Add 3 yellow"),
        ("draw", "intensify"),
        ("draw", "hands", "Name 1 card"),
    )
    box.phone(Take("madrid"))
    box.follow((0, "drawn", "Phone: Ana named a card"), ("draw", "chain", "Paulo"))


@pytest.mark.parametrize("key", ["draw", "epidemic"])
def test_a_dealt_epidemic_waits_for_its_real_card(rig, key):
    rig(refereed(infection_deck="real", **DUE)).follow(
        ("draw", "epidemic-drawn", "bottom card"),
        (key, "picker", "Epidemic: bottom card?"),
        (">sao-paulo", "epidemic", "Add 3 yellow"),
        ("draw", "intensify", "Shuffle"),
        ("draw", "picker", "Card 1 of 2"),
    )


def test_the_hand_limit_names_who_must_discard(rig):
    box = rig(refereed(SIX, ana={"hand": SEVEN}, actions_left=0))
    box.follow(("draw", "hands", "Ana", "Discard 2 cards", "on a phone"))
    box.phone(Discard("lagos"))
    box.follow((6, "hands", "Over the hand limit", "Discard 1 card"))
    box.phone(Event("one-quiet-night"))
    box.follow((0, "drawn", "One Quiet Night"), ("draw", "quiet"), ("draw", "turn", "Ben"))


def test_a_chain_gives_every_cube_and_who_blocked_what(rig):
    box = rig(CHAIN)
    box.press("draw")
    box.follow(("draw", "chain", "Cairo, Algiers", "marker to 2", "Istanbul +2"))
    gains = {"baghdad": 1, "istanbul": 2, "khartoum": 1, "riyadh": 1, "madrid": 1}
    assert {it.city: it.cubes for it in box.screen.place} == gains
    box.follow(("draw", "chain", "Specialist blocks Paris"), (600, "chain"), ("undo", "undo"))
    removed = list(box.screen.remove)
    while box.press("outbreak").kind == "undo":
        removed += box.screen.remove
    assert sum(it.cubes for it in removed) == 6
    assert not any("unless" in words_on(it) or it.question for it in box.seen)


def test_a_shielded_epidemic_is_still_shown(rig):
    box = rig(refereed(ben={**GUARD, "city": "bogota"}, **DUE))
    box.follow(("draw", "epidemic", "Paulo", "No cube", "Quarantine Specialist"))
    assert box.screen.place == ()


def test_a_play_during_a_card_does_not_repeat_its_cubes(rig):
    box = rig(refereed(SIX, ben={"hand": ("airlift",)}, actions_left=0))
    box.follow(("draw", "drawn"), ("draw", "card"))
    box.phone(Event("airlift", "lima", pawn=0))
    box.follow((0, "shown-before", "Cairo"), ("draw", "card", "Lima"))
    box.phone(Drive("miami"))
    box.follow((0, "turn", "Ben", "3 actions left"), ("menu", "menu"))
    box.follow((">recall", "shown-before", "Lima"))


def test_cubes_not_yet_shown_outlast_an_action(rig):
    crowded = {city: {"red": 3} for city in ("hong-kong", "manila", "bangkok")}
    box = rig(refereed(["lima", "hong-kong"], crowded, actions_left=0))
    box.follow(("draw", "drawn"), ("draw", "card"), ("draw", "chain", "3 outbreaks"))
    placed = list(box.screen.place)
    assert 0 < len(placed) < 8
    box.phone(Pass())
    box.follow((600, "shown-before"))
    while box.press("draw").kind != "turn":
        placed += box.screen.place
    gains = {"taipei": 2, "ho-chi-minh-city": 3, "kolkata": 2}
    gains |= dict.fromkeys(("shanghai", "san-francisco", "sydney", "chennai", "jakarta"), 1)
    assert sorted((it.city, it.cubes) for it in placed) == sorted(gains.items())


def test_undo_says_what_goes_back(rig):
    box = rig(refereed(SIX, {"atlanta": {"blue": 2}}, ana={"hand": ("chicago",)}))
    for action in (Treat("blue"), Drive("chicago"), Build()):
        box.phone(action)
    box.follow(
        ("undo", "undo", "Take the station off Chicago"),
        ("undo", "undo", "Ana goes back to Atlanta"),
        ("undo", "undo", "Put 1 blue back on Atlanta"),
    )


@pytest.mark.parametrize("hands", ["open", "private"])
@pytest.mark.parametrize("deck", ["dealt", "real"])
def test_no_card_in_a_hand_is_ever_named(rig, hands, deck):
    box = rig(refereed(SIX, game={"hands": hands, "player_deck": deck}))
    box.claim_seats()
    box.phone(Share("manila", 1, 0))
    assert "Ben gave a card" in shown(box) or "Card shared" in shown(box)
    box.press("draw"), box.press("outbreak")
    if deck == "real":
        box.phone(Take("madrid"))
    assert "Ana" in shown(box)
    held = [card for it in box.live.current("the-phone").state.players for card in it.hand]
    assert len(held) >= 4
    while box.live.snapshot.can_undo:
        box.press("undo")
    everything = " ".join(map(words_on, box.seen))
    assert [it for it in held if it in CITIES and CITIES[it].names["en"] in everything] == []


def test_the_menu_offers_only_what_can_be_played_from_here(rig):
    blues = ("atlanta", "chicago", "london", "paris")
    game = refereed(SIX, discard=["madrid"], ana={"hand": blues}, ben={"hand": EVENTS[:2]})
    box = rig(game)
    box.press("outbreak")
    unwanted = {"cure", "eradicate", "missed-turn", "outbreak", "resilient-population"}
    assert {*EVENTS[:2], "only-cubes"} <= set(box.rows())
    assert not unwanted & set(box.rows())
    box.choose("count")
    assert "supply" not in box.rows()
    box.press("undo")
    box.follow((">one-quiet-night", "turn", "Quiet night"))

    planner = {"role": "contingency-planner", "hand": EVENTS[1:], "stored": "forecast"}
    box = rig(refereed(SIX, discard=["madrid"], ben=planner, game={"hands": "private"}))
    box.press("outbreak")
    assert not set(EVENTS) & set(box.rows())


def test_dropping_to_cubes_in_mid_chain(rig):
    box = rig(CHAIN)
    box.follow(
        ("draw", "drawn"),
        ("draw", "chain"),
        ("menu", "menu"),
        (">only-cubes", "only-cubes", "take the real cards"),
        ("outbreak", "shown-before", "Istanbul +2"),
        ("draw", "chain", "blocks Paris"),
        ("draw", "card", "Lima", "unless shielded"),
        ("menu", "menu"),
    )
    assert "only-cubes" not in box.rows()


def test_the_form_chooses_the_tracking_and_keeps_it(rig):
    box = rig()
    assert not {"player_deck", "hands"} & set(box.rows())
    box.choose("tracking")
    assert "medic" not in box.rows()
    box.follow(
        (">player_deck", "new-game"),
        (">hands", "new-game", "open"),
        (">start", "table", "The box deals", "Atlanta"),
    )
    table = box.state.table
    assert (table.tracking, table.player_deck, table.hands) == ("full", "dealt", "open")
    assert "Piles" not in shown(box)
    box.follow(("menu", "menu"), (">new-game", "new-game", "Same as last"), (">start", "table"))
    assert replace(box.state.table, shields=()) == replace(table, shields=())
    box.follow(("menu", "menu"), (">new-game", "new-game"), (">tracking", "new-game"))
    box.follow((">tracking", "new-game", "cubes"), (">start", "table", "Piles"))
    assert (box.state.table.tracking, box.state.table.player_deck) == ("cubes", "real")


def test_real_hands_are_named_before_the_first_turn(rig):
    box = rig(NewGame(seed=1, players=2, tracking="full"))
    box.follow((0, "table", "Deal 4"), ("draw", "table", "Atlanta"), *[("draw", "setup")] * 9)
    box.follow((20, "hands", "Player 1", "Name 4 cards"))


def test_the_recent_page_gives_a_chains_cubes(rig):
    box = rig(refereed(SIX, {"cairo": FULL, "algiers": FULL}, actions_left=0))
    while box.press("draw").kind != "turn":
        pass
    box.turn_to("recent")
    assert "Outbreaks in Cairo, Algiers: 1 black to Baghdad, Khartoum" in shown(box).replace(
        " | ", " "
    )


def test_an_epidemic_key_with_a_dealt_deck_is_explained(rig):
    rig(ACTED).follow(("epidemic", "refusal"), ("draw", "turn"))

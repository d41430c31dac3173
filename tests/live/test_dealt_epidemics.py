"""The companion deals the epidemics, and the table holds the other player cards."""

import random
import re
from collections import Counter
from itertools import islice

import pytest

from companion import text
from companion.live import dealer
from companion.narration import Narration, on_show
from companion.rules import Refusal
from companion.rules.commands import Draw
from companion.rules.content import CHALLENGES
from companion.rules.effects import DrawAnnounced
from companion.text.manual_play import manual_play_steps
from companion.values import replace
from tests.support.games import Game
from tests.support.rulebook import CITIES

EMERGENCIES = {it.id for it in CHALLENGES["emergency-events"].one_a_pile}
MUTATIONS = {it.id for it in CHALLENGES["mutation"].shuffled_in}
EVERYTHING = {
    "challenges": ["virulent-strain", "mutation", "emergency-events"],
    "tracking": "decks",
}


def dealt(seed=0, **fields):
    usual = {"epidemic_cards": "dealt", "infection_deck": "dealt"}
    return Game(**usual | {"seed": seed, "position": {}} | fields)


def announced(game):
    return next((it for it in game.effects if isinstance(it, DrawAnnounced)), None)


def go_on(game):
    """Draw, but for naming the strain."""
    if game.view["prompt"].get("about") == "strain":
        return game.send("choose", colour="red")
    return game.send("draw")


def draws(game):
    while not game.state.outcome:
        before = game.state.infection
        go_on(game)
        if draw := announced(game):
            assert game.state.infection == before, "that press turns no card"
            yield draw


def until(found, **fields):
    """The first game whose first draw is like this."""
    games = (dealt(seed, **fields) for seed in range(500))
    return next(game for game in games if found(next(draws(game)).cards))


def kind(card):
    return "emergency" if card in EMERGENCIES else "mutation" if card in MUTATIONS else "epidemic"


def stacked(dice, plain, piles, mutations=0, emergencies=False):
    """A cardboard deck, built as the rulebooks say."""
    cards = ["plain"] * plain + ["mutation"] * mutations
    dice.shuffle(cards)
    deck = []
    for number in range(piles):
        pile = [*cards[number::piles], "epidemic", *["emergency"] * emergencies]
        dice.shuffle(pile)
        deck += pile
    return deck


@pytest.mark.parametrize(
    ("fields", "cardboard"),
    [
        ({}, {"plain": 45, "piles": 5}),
        (
            {"challenges": ["mutation", "emergency-events"], "epidemics": 6, "tracking": "decks"},
            {"plain": 48, "piles": 6, "mutations": 3, "emergencies": True},
        ),
    ],
)
def test_each_turn_has_the_chances_of_stacked_piles(fields, cardboard):
    games, shuffles, dice = 1200, 12_000, random.Random(1)
    first, ours, theirs = dealt(**fields).state, Counter(), Counter()
    for seed in range(games):
        state, secret = first, dealer.new_secret(seed)
        for turn in range(7):
            cards = dealer.deal(state, Draw(), secret).cards
            ours[turn, *sorted(map(kind, cards))] += 1
            state = replace(
                state,
                player_deck=replace(state.player_deck, drawn=2 * turn + 2),
                epidemics=state.epidemics + cards.count("epidemic"),
                cards_drawn=(*state.cards_drawn, *(it for it in cards if it != "epidemic")),
            )
    for _ in range(shuffles):
        deck = stacked(dice, **cardboard)
        for turn in range(7):
            theirs[turn, *sorted(it for it in deck[2 * turn : 2 * turn + 2] if it != "plain")] += 1
    assert set(ours) <= set(theirs)
    for held, count in theirs.items():
        chance = count / shuffles
        assert abs(ours[held] - games * chance) < 4 * (games * chance * (1 - chance)) ** 0.5 + 1, (
            held
        )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("fields", "real_cards", "acting"), [({}, 45, 5), (EVERYTHING, 48, 13)])
def test_draw_plays_a_game_that_uses_up_the_real_deck(seed, fields, real_cards, acting):
    game = dealt(seed, **fields)
    told = list(draws(game))
    cards = [card for it in told for card in it.cards]
    assert game.state.outcome == "cards"
    assert all(it.take + len(it.cards) == 2 for it in told)
    # An odd deck keeps its last card.
    assert (
        real_cards + acting - sum(it.take for it in told) - len(cards) == (real_cards + acting) % 2
    )
    assert sum(it.take for it in told) <= real_cards
    assert len(cards) <= acting
    assert game.state.epidemics == sum(kind(it) == "epidemic" for it in cards)
    if fields:
        assert len(set(cards)) == len(cards)
        assert sorted(game.state.cards_drawn) == sorted(cards)


def test_the_counts_are_those_of_a_stacked_deck():
    ours, theirs = dealt().view, dealt(epidemic_cards="real").view
    for field in ("piles", "player_deck", "turns_left", "epidemic_chance", "epidemic_window"):
        assert ours[field] == theirs[field]


def test_an_event_that_was_just_taken_stops_the_infections():
    game = until(lambda cards: not cards)
    assert (game.view["prompt"]["type"], game.view["epidemic_chance"]) == ("infect", 0)
    game.send("event", card="one-quiet-night")
    view = game.send("draw")
    assert (view["turn"], view["infection"]["discard"]) == (2, [])


def test_an_epidemic_waits_for_the_next_press_and_leaves_room_for_late_entries():
    game = until(lambda cards: cards == ("epidemic",))
    view = game.view
    assert (view["prompt"]["type"], view["epidemics"], view["epidemic_chance"]) == (
        "epidemic",
        0,
        1,
    )
    assert view["epidemic_window"] == {"first": 9, "last": 18}
    game.send("cure", colour="blue")
    game.send("event", card="one-quiet-night")
    view = game.send("draw")
    assert (view["epidemics"], view["card"]["kind"], view["epidemic_chance"]) == (1, "epidemic", 0)


def test_real_infection_cards_are_named_after_the_announcement():
    game = until(lambda cards: cards == ("epidemic",), infection_deck="real")
    assert game.send("draw", city="lima")["cubes"] == {"lima": {"yellow": 3}}
    with pytest.raises(Refusal, match="unused-field"):
        dealt(infection_deck="real").send("draw", city="lima")


@pytest.mark.parametrize(
    "command",
    [
        {"type": "epidemic"},
        {"type": "epidemic", "force": True},
        {"type": "event", "card": "the-mutation-spreads"},
        {"type": "event", "card": "resource-planning"},
    ],
)
def test_the_table_cannot_enter_what_the_companion_deals(command):
    with pytest.raises(Refusal, match="epidemics-are-dealt"):
        dealt(**EVERYTHING).send(**command)


def test_an_emergency_comes_before_a_mutation_event_and_each_has_its_press():
    game = until(lambda it: [*map(kind, it)] == ["emergency", "mutation"], **EVERYTHING)
    prompts = [game.view["prompt"]]
    for card in announced(game).cards:
        assert prompts[-1] == {"type": "drawn", "about": card}
        while (waiting := game.send("draw")["prompt"])["type"] == "bottom":
            pass
        prompts.append(waiting)
    assert prompts[-1]["type"] == "infect"


def test_with_everything_tracked_only_the_real_cards_are_named():
    players = [{"role": "medic", "hand": ["lima"]}, {"role": "scientist", "hand": ["airlift"]}]
    fields = {"tracking": "full", "hands": "open", "players": 2, "position": {"players": players}}
    game = until(lambda cards: cards == ("epidemic",), **fields)
    with pytest.raises(Refusal, match="epidemic-waiting"):
        game.send("event", card="airlift", pawn=0, city="lima")
    game.send("draw")
    assert game.send("draw")["prompt"] == {"type": "take", "seat": 0, "cards": 1}
    with pytest.raises(Refusal, match="epidemics-are-dealt"):
        game.send("epidemic")
    assert game.send("take", card="paris")["prompt"]["type"] == "infect"


def test_an_epidemic_comes_with_no_infection_card_left():
    game = dealt(position={"infection": {"removed": list(CITIES)}})
    for _ in range(60):
        if not game.state.outcome:
            game.send("draw", force=True)
    assert (game.state.outcome, game.state.epidemics) == ("cards", 5)


def test_missed_turns_lose_no_epidemic():
    game = dealt(3)
    for _ in range(7):
        game.send("skip-turn")
    assert sum(len(it.cards) for it in draws(game)) == 5


@pytest.mark.parametrize("turns", [1, 4, 9, 15])
def test_without_the_companion_the_real_cards_make_the_remaining_piles(turns):
    game = dealt(5, **EVERYTHING)
    told = list(islice(draws(game), turns))
    came = Counter(kind(card) for it in told for card in it.cards)
    lines = manual_play_steps(
        text.Words(), game.state, on_show(Narration(), game.state, lambda _: [])
    )
    [piles] = (it for it in lines if it.startswith("Split"))
    in_hand = 48 - sum(it.take for it in told) + 3 - came["mutation"]
    assert sum(map(int, re.findall(r"(\d+) card", piles))) == in_hand
    assert piles.count("an epidemic") == 5 - came["epidemic"]
    assert piles.count("an Emergency Event") == 5 - came["emergency"]

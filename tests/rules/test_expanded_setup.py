"""Starting a game with expansions: the player deck, the combinations and the deal."""

from collections import Counter

import pytest

from companion import rules, text
from companion.boxes import edition_box, shipped_box
from companion.live import dealer
from companion.rules import Refusal
from companion.rules.commands import Draw
from companion.rules.offers import PLAYS
from companion.values import replace
from tests.support.expanded.book import BRINK_EPIDEMICS, MUTATION_EVENTS
from tests.support.games import Game, new_game
from tests.support.rulebook import CITIES

WORDS = text.Words()
BRINK = ["on-the-brink"]


@pytest.mark.parametrize(("players", "left"), [(2, 44), (3, 45), (4, 48), (5, 48)])
def test_two_events_a_player_leave_these_cards(players, left):
    view = Game(players=players, epidemics=4, expansions=BRINK).view
    assert (view["player_deck"]["left"], view["settings"]["events"]) == (left + 4, 2 * players)


@pytest.mark.parametrize(
    ("choices", "piles"),
    [
        ({}, [10] * 5),
        ({"events": 8}, [11, 11, 11, 10, 10]),
        ({"events": 0}, [9] * 5),
        ({"players": 5, "epidemics": 7}, [8, 7, 7, 7, 7, 7, 7]),
        ({"expansions": BRINK, "events": 5}, [10] * 5),
        ({"challenges": ["mutation"]}, [12, 11, 11, 11, 11]),
        ({"challenges": ["emergency-events"], "tracking": "decks"}, [12, 12, 12, 11, 11]),
        (
            {"challenges": ["emergency-events", "superbug"], "tracking": "decks"},
            [13, 13, 13, 12, 12],
        ),
    ],
)
def test_the_piles(choices, piles):
    assert Game(**choices).view["piles"] == piles


def test_the_rate_stays_at_4_after_a_seventh_epidemic():
    assert (
        Game(epidemics=7, position={"epidemics": 7, "player_deck": {"left": 2}}).view["rate"] == 4
    )


def test_the_set_up_says_how_to_build_that_deck():
    challenges = ["virulent-strain", "mutation", "emergency-events", "hinterlands"]
    steps = text.prompt_instruction(
        WORDS, Game(tracking="decks", challenges=challenges).state
    ).steps
    facts = [
        "8 unseen events", "Deal 2", "3 Mutation events", "piles of 11, 10, 10, 10, 10",
        "strain epidemics", "Emergency Event", "Mix an epidemic", "Stack", "12 purple",
        "2 Mutation cards", "Hinterlands", "no purple left",
    ]  # fmt: skip
    assert [fact in step for fact, step in zip(facts, steps, strict=True)] == [True] * len(facts)


@pytest.mark.parametrize(
    ("choices", "code", "says"),
    [
        ({"challenges": ["mutation", "worldwide-panic"]}, "challenges-clash", "Mutation and World"),
        (
            {"challenges": ["mutation", "superbug"], "tracking": "decks"},
            "challenges-clash",
            "Super",
        ),
        ({"challenges": ["superbug"]}, "needs-lower-tracking", "decks only"),
        ({"challenges": ["hinterlands"], "tracking": "full"}, "needs-lower-tracking", "decks only"),
        (
            {"expansions": ["state-of-emergency"], "tracking": "full"},
            "needs-lower-tracking",
            "cubes",
        ),
        (
            {"expansions": ["in-the-lab"], "tracking": "full", "players": [{"role": "pilot"}, {}]},
            "needs-lower-tracking",
            "Pilot",
        ),
        (
            {"expansions": ["state-of-emergency"], "players": [{"role": "veterinarian"}, {}]},
            "role-needs-challenge",
            "Hinterlands",
        ),
        ({"players": [{"role": "generalist"}, {}]}, "not-one-of", "medic"),
        ({"expansions": BRINK, "tracking": "full", "events": 14}, "out-of-range", "0 to 13"),
        ({"events": 31}, "out-of-range", "0 to 30"),
        ({"position": {"strain": "red"}}, "unused-field", "strain"),
        (
            {"challenges": ["virulent-strain"], "position": {"in_force": ["rate-effect"]}},
            "field-needed",
            "strain",
        ),
        (
            {"challenges": ["virulent-strain", "mutation"], "position": {"strain": "purple"}},
            "not-one-of",
            "red",
        ),
        ({"position": {"in_force": ["commercial-travel-ban"]}}, "not-one-of", "one-quiet-night"),
    ],
)
def test_what_does_not_go_together_is_refused_with_its_cause(choices, code, says):
    with pytest.raises(Refusal) as caught:
        Game(**choices)
    assert caught.value.code == code
    assert says in text.error_text(WORDS, caught.value)


@pytest.mark.parametrize("name", ["legendary", "five-players", "torn-cards", "first-edition"])
def test_a_shipped_box_takes_a_challenge_and_stays_as_it_was(name):
    box = shipped_box(name)
    state = rules.start(box, rules.fitted(new_game(challenges=["mutation"]), box))
    assert state.infection.discard[-2:] == ("mutation", "mutation")
    assert state.box.plain == box
    assert rules.start(state.box, rules.same_again(state)) == state


def test_a_base_game_is_offered_nothing_of_an_expansion():
    game = Game(position={})
    with pytest.raises(Refusal, match="not-in-this-game"):
        game.send("event", card="commercial-travel-ban")
    assert [it.id for it in PLAYS["events"](game.state)] == ["forecast", "one-quiet-night"]


def dealt_cards(seed):
    """The hands, and then the whole player deck."""
    chosen = new_game(
        tracking="full", player_deck="dealt", challenges=["virulent-strain", "mutation"]
    )
    secret, box = dealer.new_secret(seed), edition_box(2)
    state = rules.start(box, dealer.deal_table(box, chosen, secret))
    hands, deck = [card for it in state.players for card in it.hand], []
    while state.player_deck.left >= 2:
        drawn = dealer.deal(replace(state, phase="turn"), Draw(), secret).cards
        deck += drawn
        acting = tuple(it for it in drawn if it in (*MUTATION_EVENTS, *BRINK_EPIDEMICS))
        state = replace(
            state,
            player_deck=replace(state.player_deck, drawn=state.player_deck.drawn + 2),
            player_discard=state.player_discard + tuple(it for it in drawn if it not in acting),
            cards_drawn=state.cards_drawn + acting,
            epidemics=state.epidemics + sum(it in BRINK_EPIDEMICS for it in drawn),
        )
    return hands, deck


def test_a_dealt_deck_holds_what_a_built_one_would_in_fair_places():
    events, halves = Counter(), Counter()
    for seed in range(120):
        hands, deck = dealt_cards(seed)
        cards = Counter(hands + deck)
        assert set(cards.values()) == {1}
        assert set(cards) >= {*CITIES, *MUTATION_EVENTS}
        assert not set(hands) & {*MUTATION_EVENTS, *BRINK_EPIDEMICS}
        assert sum(it in BRINK_EPIDEMICS for it in deck) == 5
        own = set(cards) - {*CITIES, *MUTATION_EVENTS, *BRINK_EPIDEMICS}
        assert len(own) == 8
        events.update(own)
        halves.update(deck.index(it) < len(deck) / 2 for it in MUTATION_EVENTS)
    # Four standard errors either way.
    assert len(events) == 13
    assert all(abs(it - 120 * 8 / 13) < 22 for it in events.values())
    assert abs(halves[True] - 180) < 38

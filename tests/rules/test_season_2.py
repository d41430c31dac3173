"""What Season 2 does differently: an empty deck, and plague during set-up."""

import pytest

from tests.live.test_campaigns import STARTING

CARDS = [card for card, copies in STARTING.items() for _ in range(copies)]


def short_deck(client, left, **choices):
    """Two epidemics have come, so the rate is 2 and the marker's next space is 3."""
    deck = {"groups": [CARDS[:left]] if left else [], "discard": CARDS[left:]}
    position = {"epidemics": 2, "infection": deck, "player_deck": {"drawn": 16}}
    return client.start(box="legacy_season_2", position=position, **choices)


@pytest.mark.parametrize("left", [0, 1])
@pytest.mark.parametrize("said", [None, False, True])
def test_a_step_that_empties_the_deck_keeps_its_rate(client, left, said):
    turn = short_deck(client, left)["turn"]
    for _ in range(left):
        client.play("draw")
    if said is not None:
        client.play("reshuffle", raise_rate=said)
    for _ in range(2 - left):
        state = client.play("draw")
    assert (state["turn"], len(state["step"]), state["rate"]) == (turn + 1, 2, 3)


def test_the_marker_is_told_and_taken_back(client):
    short_deck(client, 1)
    client.play("draw")
    assert "Rate marker up, to space 4" in str(client.play("draw")["narration"])
    undone = client.play("undo")
    assert (undone["rate"], "Rate marker back 1" in str(undone["narration"])) == (2, True)


def test_an_epidemic_from_an_empty_deck_moves_the_marker_twice(client):
    short_deck(client, 0)
    client.play("epidemic", force=True)
    client.play("epidemic", force=True)
    assert client.play("draw")["card"]["of"] == 4


@pytest.mark.parametrize("pace", ["card", "step"])
def test_the_outbreak_key_counts_plague_during_set_up(client, pace):
    client.ok("/api/habits", {"pace": pace})
    client.start(box="legacy_season_2")
    state = client.ok("/api/plays", {"commands": [{"type": "draw"}], "whole_step": pace == "step"})
    for _ in range(2):
        state = client.ok("/api/commands", state["narration"]["keys"]["outbreak"]["command"])
    assert (state["outbreaks"], state["phase"]) == (2, "setup")
    # The step's other cards are still to be done.
    named = {it.get("city") for it in state["narration"]["beats"]}
    assert (named >= {*state["step"]}) == (pace == "step")

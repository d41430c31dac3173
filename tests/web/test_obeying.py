"""Screens that once led to a wrong board, or left something unsaid."""

import pytest

from tests.support.client import in_focus
from tests.support.server import serving

OPEN = {"tracking": "full", "hands": "open"}
SEATED = {"players": [{"hand": ["lima"]}, {"hand": ["paris"]}]}
FOUR_CURES = dict.fromkeys(("blue", "yellow", "black", "red"), "cured")


def shown(state):
    """Each instruction's title and steps."""
    return [[it["title"], *it["steps"]] for it in state["narration"]["showing"]["instructions"]]


def test_a_superbug_epidemic_names_the_colour_of_each_condition(client):
    client.start(challenges=["superbug"], infection_deck="real", position={})
    state = client.play("epidemic", city="paris")
    assert shown(state)[0] == ["Paris", "Fill to 3 blue", "Has purple? Add 1 more"]
    assert state["narration"]["showing"]["hints"][0] == "If it had blue: Outbreak"


def test_a_top_up_waits_for_its_epidemics_outbreaks(client):
    position = {"strain": "yellow", "cubes": {"santiago": {"yellow": 1}}}
    client.start(challenges=["virulent-strain"], infection_deck="real", position=position)
    filled = client.play("epidemic", city="santiago", card="uncounted-populations")
    keys = filled["narration"]["keys"]
    assert [it[0] for it in shown(filled)] == ["Santiago"]
    assert (keys["draw"]["does"], keys["epidemic"]["does"]) == ("go-on", "nothing")
    told = client.play("outbreak")["narration"]["showing"]["instructions"]
    assert [(it["title"], it["repeated"]) for it in told[:2]] == [
        ("Outbreak in Santiago", False),
        ("Uncounted Populations", False),
    ]
    assert client.state["cubes"]["lima"] == {"yellow": 2}
    assert "After any outbreaks. Uncounted" in filled["narration"]["speech"]
    assert "exactly 1" in client.state["narration"]["speech"]

    undone = shown(client.play("undo"))
    assert undone[0][1] == "Lima -2 yellow, or as many as you added"
    assert [it[0] for it in undone] == ["Taken back", "Santiago"]


@pytest.mark.parametrize(
    ("card", "says"), [("superbug", "Turn the next card"), ("mutation", "Take the bottom card")]
)
def test_a_challenges_card_after_patient_zero_says_what_comes_next(client, card, says):
    position = {"in_force": ["patient-zero"], "infection": {"removed": ["osaka"], "discard": []}}
    client.start(challenges=[card, "emergency-events"], infection_deck="real", position=position)
    assert shown(client.play("draw", city=card, force=True))[-1] == [card.title(), says]


def test_the_picker_says_that_a_mutation_event_comes_before_the_epidemic(client):
    client.start(**OPEN, challenges=["mutation"], position=SEATED)
    [before] = client.play("draw")["offered"]["hands"]
    [after] = client.play("epidemic")["offered"]["hands"]
    assert "the-mutation-spreads" in before["params"][0]["choices"]
    assert "the-mutation-spreads" in after["params"][0]["others"]
    assert ["before" in it["detail"] for it in (before, after)] == [True, True]


def test_superbug_says_how_it_is_won(client):
    goal = "To win, cure all five and eradicate purple."
    assert goal in shown(client.start(challenges=["superbug"]))[0]
    told = client.start(challenges=["superbug"], position={"cures": FOUR_CURES})["narration"]
    assert (told["in_force"], told["in_force_explained"]) == (["Eradicate purple to win"], [goal])
    assert told["winning"] == goal


def test_a_draw_that_loses_says_so(client):
    position = {"player_deck": {"drawn": 50}, "epidemics": 5}
    draw = client.start(**OPEN, position=position | SEATED)["narration"]["keys"]["draw"]
    assert (draw["question"][0], "loses" in draw["detail"]) == ("Lose the game?", True)
    assert "loses" in in_focus(client.start(position=position))["steps"][0]


def test_a_deal_is_shared_with_the_set_up_that_it_began_with_and_its_box(client, tmp_path):
    client.start(box="legacy-season-1", deal="apple")
    first = [client.play("draw")["card"]["city"] for _ in range(9)]
    client.play("use-real-deck")
    client.play("remove-card", city=first[0], destroy=True)
    client.play("set-outcome", outcome="won")
    deal = client.get("/api/games/1/to-come").json
    assert deal["own_box"]
    assert "dealt infection cards" in deal["set_up"]
    assert "#1" not in deal["set_up"]
    with serving(tmp_path / "other") as other:
        box = other.ok("/api/boxes?name=ours.toml", client.get("/api/games/1/box").body)
        other.start(box=box["id"], deal="apple")
        assert [other.play("draw")["card"]["city"] for _ in range(9)] == first


def test_each_cube_that_comes_off_by_itself_names_its_cause(client):
    seats = [{"role": "containment-specialist", "hand": ["mobile-hospital"]}, {"role": "scientist"}]
    position = {"players": seats, "cubes": {"chicago": {"blue": 3}}}
    client.start(**OPEN, expansions=["on-the-brink"], position=position)
    client.play("event", card="mobile-hospital")
    assert sorted(shown(client.play("drive", city="chicago"))[:2]) == [
        ["Containment Specialist", "Take 1 blue off Chicago"],
        ["Mobile Hospital", "Take 1 blue off Chicago"],
    ]

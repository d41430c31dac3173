"""A table's habits, a step a press, and the figures that screens are given."""

import pytest

from companion.live import LiveGame
from companion.narration import Habits
from companion.text.risk import span_text

POSITION = {
    "cubes": {"cairo": {"black": 3}, "lima": {"yellow": 3}, "paris": {"blue": 2}},
    "epidemics": 1,
    "infection": {"groups": [["cairo", "lima", "paris", "tokyo"]], "discard": ["essen"]},
    "player_deck": {"drawn": 2},
}


def test_a_habit_reaches_every_screen_at_the_same_revision(client):
    revision = client.start()["revision"]
    stream = client.stream("/api/stream")
    stream.next_state()
    client.ok("/api/habits", {"pace": "step", "hints": False})
    state = stream.next_state()
    stream.close()
    assert (state["revision"], state["habits"]["hints"]) == (revision, False)
    assert state["narration"]["keys"]["draw"]["whole_step"]


def test_there_is_one_caller_at_a_time(client):
    for caller in ("first", "second"):
        assert client.ok("/api/habits", {"voice": "caller", "caller": caller})["caller"] == caller
    assert client.ok("/api/habits", {"voice": "off"})["caller"] == ""


@pytest.mark.parametrize(
    "body",
    [
        {"pace": "turn"},
        {"hint": True},
        {"pace": "step", "hints": "no"},
        {"voice": "caller"},
        {"caller": "me"},
        {"voice": "caller", "caller": "<b>"},
    ],
)
def test_a_bad_habit_changes_nothing(client, body):
    assert client.post("/api/habits", body).error == (400, "malformed")
    assert client.live.habits == Habits()


@pytest.mark.parametrize("content", [b"", b"[]", b'{"pace": 3}', b"\xff\x00", b"{" * 9000])
def test_a_damaged_file_of_habits_is_as_none(tmp_path, content):
    (tmp_path / "habits.json").write_bytes(content)
    with LiveGame(tmp_path) as live:
        assert live.habits == Habits()


def test_a_whole_step_is_one_play_with_its_cards_in_order(client):
    infection = {"groups": [["lima"], ["cairo"]]}
    began = client.start(position=POSITION | {"infection": infection})
    state = client.ok("/api/plays", {"commands": [{"type": "draw"}], "whole_step": True})
    assert (state["revision"], state["step"]) == (began["revision"] + 1, ["lima", "cairo"])
    assert state["narration"]["speech"] == "Next city: Lima, one yellow. Cairo, one black."
    told = client.play("outbreak", city="lima")["narration"]
    assert [(it["city"], it["fresh"]) for it in told["beats"] if it["do"] == "add"] == [
        ("bogota", True),
        ("mexico-city", True),
        ("santiago", True),
        ("cairo", False),
    ]
    (turn,) = client.get("/api/log").json["turns"]
    assert turn["plays"][0]["lines"][1]["text"] == "Lima +1 yellow"


@pytest.mark.parametrize(
    ("low", "high", "shown"),
    [
        (0, 0, "0%"),
        (0.101, 0.104, "10%"),
        (0.001, 0.004, "<1%"),
        (0, 0.004, "0–<1%"),
        (0.1, 0.12, "10–12%"),
        (0.1, 0.14, "10–14%"),
        (0.1, 0.3, "10–30%"),
        (0.1, 0.31, ""),
    ],
)
def test_a_range_is_both_its_ends_or_nothing_and_never_a_midpoint(low, high, shown):
    assert span_text(low, high) == shown


def test_screens_get_figures_and_advice_only_from_known_counts(client):
    client.start(position=POSITION)
    client.play("skip-turn")
    odds = client.get("/api/odds").json
    assert odds["range"]["outbreak"] == pytest.approx([0, 5 / 6])
    assert (odds["shown"]["outbreak"], odds["shown"]["offers_check"]) == ("", True)
    assert client.get("/api/advice").json["tips"][0]["options"] == []
    client.play("check-board", threes=[{"city": "cairo", "colour": "black"}])
    assert client.get("/api/odds").json["range"]["outbreak"] == [0.5, 0.5]
    (option,) = client.get("/api/advice").json["tips"][0]["options"]
    assert option["city"] == "cairo"
    assert {"label": "An outbreak", "before": "50%", "after": "0%"} in option["changes"]


def test_a_supply_that_is_not_known_is_never_feared_for(client):
    blacks = "algiers baghdad chennai delhi istanbul karachi moscow tehran riyadh mumbai kolkata"
    cubes = {city: {"black": 2} for city in (*blacks.split(), "cairo")}
    client.start(position=POSITION | {"cubes": cubes})
    assert client.get("/api/odds").json["shown"]["loss"] == "50%"
    client.play("skip-turn")
    odds = client.get("/api/odds").json
    assert odds["loss"] == 0.5
    assert (odds["shown"]["loss_label"], odds["shown"]["loss"]) == ("Losing by outbreaks", "0%")
    assert not any(tip["options"] for tip in client.get("/api/advice").json["tips"])


def test_a_range_says_what_it_supposes(client):
    client.start(position=POSITION, shields=["quarantine-specialist"])
    assert client.get("/api/odds").json["shown"]["supposes"] == "If no shield is in the way"

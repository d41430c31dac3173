"""Two events and a role that the companion has never heard of, made of known kinds of effect."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.errors import Phrase
from companion.live import LiveGame
from companion.odds import odds
from companion.rules import content
from companion.rules.commands import Draw, Outbreak, Undo
from companion.rules.content.kinds import (
    Begin,
    EventDef,
    InfectBottom,
    LastingDef,
    MovePawn,
    Powers,
    RoleDef,
)
from companion.storage.records.record import read_record
from tests.support.phone import Phone
from tests.support.positions import position, refereed
from tests.support.rig import Rig, words_on

CURFEW = EventDef(
    id="curfew",
    name=Phrase("Curfew"),
    summary=Phrase("For a round, the rate is 1."),
    does=Begin(
        LastingDef(
            id="curfew",
            name=Phrase("Curfew"),
            brief=Phrase("Curfew: rate 1"),
            summary=Phrase("Curfew keeps the rate at 1."),
            rounds=1,
            rate=1,
        )
    ),
)
SPILL = EventDef(
    id="spill",
    name=Phrase("Spill"),
    summary=Phrase("Two bottom cards get 2 red cubes and then 1."),
    does=InfectBottom(cubes=(2, 1), colour="red"),
)
COURIER = RoleDef(
    id="courier",
    name=Phrase("Courier"),
    summary=(Phrase("Has five actions, and gives any pawn a lift."),),
    powers=Powers(actions=5, hand_limit=8),
    actions=(
        EventDef(
            id="lift", name=Phrase("Give a lift"), summary=Phrase("Anywhere."), does=MovePawn()
        ),
    ),
)
BOX = b"""
extends = "second-edition"
name = "Homebrew"
events = ["curfew", "spill"]
roles = ["courier", "researcher"]
player_cards = 50
"""
# Four cards on top, of which only Cairo's city is full. The first epidemic has come already.
FOUR = [("cairo", "lima", "paris", "tokyo")]
FULL_CAIRO = {"cairo": {"black": 3}}


@pytest.fixture(autouse=True)
def homebrew():
    with (
        patch.dict(content.EVENTS),
        patch.dict(content.ROLES),
        patch.dict(content.ROLE_ACTIONS),
        patch.dict(content.LASTING),
    ):
        content.add((CURFEW, SPILL), (COURIER,))
        yield


@pytest.fixture
def live(tmp_path):
    with LiveGame(tmp_path) as live:
        live.shelf.add(BOX, "homebrew.toml")
        yield live


def game(made):
    return replace(made, box="homebrew", assistance="all")


def with_a_courier():
    hand = ("curfew", "lagos", "osaka", "delhi", "milan", "seoul", "taipei", "essen")
    return game(refereed(FOUR, FULL_CAIRO, epidemics=1, ana={"role": "courier", "hand": hand}))


def test_a_lasting_event_at_the_panel_for_a_round(live):
    panel = Rig(live, game(position(FOUR, FULL_CAIRO, epidemics=1, players=2)))
    assert odds(panel.state).outbreak == 2 / 4
    panel.follow(("menu", "menu"), (">event", "options", "Curfew", "Spill"))
    panel.follow((">curfew", "turn", "Curfew"))
    assert panel.state.rate == 1
    assert odds(panel.state).outbreak == 1 / 4
    panel.turn_to("risk")
    assert "25%" in words_on(panel.screen)
    panel.follow(("undo", "turn"), ("menu", "menu"), (">event", "options"))
    assert "curfew" not in panel.rows()
    panel.follow(("undo", "menu"), (">corrections", "options", "Curfew: rate 1"))
    panel.follow((">curfew", "turn"))
    assert panel.state.rate == 2
    panel.follow(("undo", "undo"))
    cards = []
    while panel.state.turn < 4:
        cards.append((panel.state.turn, panel.state.rate))
        panel.phone(Draw())
    assert cards == [(1, 1), (2, 1), (3, 2), (3, 2)]
    assert read_record(live.record(), "record").state == panel.state


def test_a_role_at_the_panel(live):
    panel = Rig(live, with_a_courier())
    panel.follow(
        (0, "turn", "5 actions left"),
        ("menu", "menu"),
        (">event", "options"),
        (">lift", "options", "Whose pawn?"),
    )
    panel.follow((">1", "picker", "Which city?"), (">lima", "turn", "4 actions left", "Lima"))
    assert [it.city for it in panel.state.players] == ["atlanta", "lima"]
    panel.menu("event")
    assert "lift" not in panel.rows()


def test_queued_steps_outlast_a_restart(tmp_path, live):
    made = position(cubes={"lima": {"red": 2}}, bottom="lima", infection_deck="real")
    panel = Rig(live, game(made))
    panel.follow(
        ("menu", "menu"),
        (">event", "options"),
        (">spill", "pause", "Turn the bottom"),
        ("draw", "picker"),
    )
    panel.follow((">lima", "card", "Lima", "2 red"))
    live.close()
    with LiveGame(tmp_path) as again:
        panel = Rig(again)
        panel.phone(Outbreak("lima"))
        spread = dict.fromkeys(("bogota", "mexico-city", "santiago"), 1)
        assert panel.state.cubes["red"] == {"lima": 3, **spread}
        panel.follow((0, "outbreak", "Fill Lima to 3"))
        panel.phone(Draw("essen"))
        assert (panel.state.cubes["red"]["essen"], panel.state.cubes["blue"]) == (1, {})
        assert (panel.state.turn, panel.state.infection.discard) == (1, ("lima", "essen"))
        panel.phone(Undo())
        assert len(panel.state.queue) == 1


def test_both_on_the_phone(visit, client):
    client.live.shelf.add(BOX, "homebrew.toml")
    client.live.start(with_a_courier(), "phone")
    phone = Phone(visit, client)
    risk = phone.page.locator("[data-key=risk]")
    expect(phone.stage).to_contain_text("5 actions left")
    expect(risk).to_contain_text("Outbreak 50%")
    (tip,) = (it for it in client.get("/api/advice").json["tips"] if it["title"] == "Curfew")
    assert {"label": "An outbreak", "before": "50%", "after": "25%"} in tip["options"][0]["changes"]

    phone.open("act", "Give a lift", "Ben")
    state = phone.play("Lima")
    assert (state["players"][1]["city"], state["actions_left"]) == ("lima", 4)

    phone.open("event")
    expect(phone.sheet).to_contain_text("For a round, the rate is 1.")
    assert phone.play("Curfew")["in_force"] == ["curfew"]
    expect(phone.stage).to_contain_text("Curfew: rate 1")
    expect(risk).to_contain_text("Outbreak 25%")

    phone.open("menu", "Rules")
    expect(phone.sheet).to_contain_text("CourierHas five actions")
    expect(phone.sheet).to_contain_text("SpillTwo bottom cards")

"""Every offer can be reached from Now, on the phone of the seat that makes it."""

import random

from playwright.sync_api import expect

from companion.live import legal_for
from companion.rules import commands
from tests.support.phone import Phone
from tests.support.repeats import some_of

# Whatever opens a sheet and plays nothing. Draw opens one wherever an offer is behind it.
OPENERS = """.control:is(.control-move, .control-act, .control-more):not([hidden]),
  .now-table .pointer"""
BEHIND_DRAW = ("take", "discard", "choice", "forecast")
KEYS = ("draw", "epidemic", "intensify", "order")
TEAMS = [
    ("epidemiologist", "archivist", "field-operative"),
    ("dispatcher", "researcher", "operations-expert"),
    ("troubleshooter", "contingency-planner", "containment-specialist"),
]
HANDS = (
    ["airlift", "atlanta", "forecast"],
    ["remote-treatment", "lima"],
    ["special-orders", "miami"],
)


def seated(client, visit, seat):
    phone = Phone(visit, client)
    phone.page.evaluate(
        "seat => fetch('/api/seats', {method: 'POST', body: JSON.stringify({seat})})", seat
    )
    phone.page.reload()
    phone.catch_up()
    token = next(it["value"] for it in phone.page.context.cookies() if it["name"].endswith("seat"))
    return phone, token


def words_within_reach(phone, state):
    """Those on Now's buttons, and in the sheet that each of them opens."""
    page, words = phone.page, phone.page.locator(".view-now").inner_text()
    openers = page.locator(OPENERS).all()
    if (
        state["prompt"]["type"] in BEHIND_DRAW
        and state["narration"]["keys"]["draw"]["does"] != "go-on"
    ):
        openers.append(page.locator(".control-draw"))
    for opener in openers:
        if opener.get_attribute("aria-disabled") != "true":
            phone.wait()
            opener.click()
            if "control-more" in opener.get_attribute("class"):
                phone.wait()
                phone.touch(".more-event")
            words += phone.sheet.inner_text()
            page.keyboard.press("Escape")
            expect(page.locator("dialog[open]")).to_have_count(0)
    return words


def wanted(state):
    """A label for each offer that is not a key's own. A picker has only its question."""
    for group, offers in state["offered"].items():
        for offer in offers:
            if group == "hands" and offer.get("params"):
                yield offer["params"][0]["asks"]
            elif offer["id"] not in KEYS and offer["commands"][:1] != [{"type": "pass"}]:
                yield offer["label"]


@some_of(("roles", "deck"), [(it, deck) for it in TEAMS for deck in ("dealt", "real")], keep=[0])
def test_through_a_game_with_private_hands(client, visit, roles, deck):
    seats = [{"role": role, "hand": hand} for role, hand in zip(roles, HANDS, strict=True)]
    position = {"players": seats, "cubes": {"atlanta": {"blue": 2}}, "player_discard": ["paris"]}
    game = {"tracking": "full", "hands": "private", "player_deck": deck, "players": 3, "seed": 1}
    client.start(**game, expansions=["on-the-brink"], position=position)
    phones = [seated(client, visit, seat) for seat in range(3)]
    rng, tried = random.Random(1), set()
    for _ in range(36):
        while client.state["narration"]["keys"]["draw"]["does"] == "go-on":
            client.ok("/api/go-on", {})
        plays = []
        for seat, (phone, token) in enumerate(phones):
            state = client.get("/api/state", {"X-Seat": token}).json
            labels = set(wanted(state))
            # The same offers can be within reach with an action left, and not without.
            moment = seat, state["prompt"]["type"], bool(state["actions_left"])
            if new := {(*moment, it) for it in labels} - tried:
                phone.catch_up()
                words = words_within_reach(phone, state)
                assert [it for it in labels if it not in words] == [], moment
                tried |= new
            plays += [(it, token) for it in legal_for(client.live.current(token))]
        # Those who stay together have most to offer.
        calm = [it for it in plays if isinstance(it[0], commands.Pass)]
        calm = calm or [
            it for it in plays if not isinstance(it[0], commands.Event | commands.RoleAction)
        ]
        play, token = rng.choice(calm or plays)
        client.live.play([play], "phone", token=token)
    if "epidemiologist" in roles:
        assert (1, "turn", False, "Give Player 1 a card for free") in tried

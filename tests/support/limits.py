"""Boxes and games as large as the limits allow."""

import json
import random

COLOURS = ("blue", "yellow", "black", "red")
# Cities, copies of each, and colours.
SHAPES = ((20, 50, 4), (20, 50, 1), (100, 10, 4), (250, 4, 1), (300, 1, 2))
CHALLENGED = ((20, 5, 4), (48, 3, 4))
ODDS = ("odds", "card-odds", "look-ahead", "advice")


def large_box(cities=20, copies=50, colours=4, name="City {}"):
    """A ring with short cuts, at rate 12."""
    names = [name.format(it) for it in range(cities)]
    table = {
        name: {
            "colour": COLOURS[at % colours],
            "copies": copies,
            "links": [names[(at + step) % cities] for step in (1, colours * 2)],
        }
        for at, name in enumerate(names)
    }
    return {
        "name": "Large",
        "rate_track": [12],
        "outbreak_limit": 100,
        "player_cards": 1000,
        "cubes": dict.fromkeys(COLOURS[:colours], 999),
        "cities": table,
    }


def crowded_games(client, shapes=SHAPES):
    """Takes up each in turn, and plays on to turns with no, one or two epidemics to come."""
    for shape in shapes:
        for player_cards in (1000, 30):
            box = large_box(*shape) | {"player_cards": player_cards}
            yield from (shape for _ in _first_turns(client, box))


def challenged_games(client, shapes=CHALLENGED):
    """Under two challenges, with and without cards that do not count against the rate."""
    game = {"challenges": ["virulent-strain", "mutation"], "tracking": "decks"}
    for shape in shapes:
        for free_cards in ({}, {"Raid": {"copies": 4, "counts": False}}):
            box = large_box(*shape) | {"format": 2, "cards": free_cards}
            yield from (shape for _ in _first_turns(client, box, 2, **game))


def _first_turns(client, box, record_format=1, **game):
    record = {"format": record_format, "box": box, "new_game": {"epidemics": 6, **game}}
    state = client.ok("/api/records", record | {"plays": []}) and client.state
    while state["turn"] < 4 and not state["outcome"]:
        turn, state = state["turn"], client.advance(state)
        if state["prompt"]["type"] == "turn" and turn != state["turn"] != 2:
            yield


def long_record(commands=10_000):
    """On 1,000 cards with the longest names, most of which pass through the discards."""
    box = large_box(250, 4, name="A city with a very long name, number {}")
    cards = [f"a-city-with-a-very-long-name-number-{it}" for it in range(250)] * 4
    random.Random(1).shuffle(cards)
    plays = [{"type": "draw", "city": it} for it in cards[:9]]
    while len(plays) < commands:
        plays += [{"type": "draw-bottom", "city": it, "cubes": 0} for it in cards[9:900]]
        plays += [{"type": "remove-card", "city": it} for it in cards[9:900]]
        plays += [
            {"type": "add-card", "city": it, "group": 0, "restore": True} for it in cards[9:900]
        ]
    new_game = {"infection_deck": "real", "tracking": "decks"}
    return json.dumps(
        {"format": 1, "box": box, "new_game": new_game, "plays": plays[:commands]}
    ).encode()

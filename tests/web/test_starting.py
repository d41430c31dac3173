"""What screens offer as the next game, and the check of a game under way."""

import pytest

from tests.support.command_players import CommandPlayers
from tests.support.rulebook import CITIES
from tests.support.table import Habits


def next_game(client):
    offered = client.get("/api/next-game").json
    return offered["choices"], offered["lines"]


def test_a_first_game_is_introductory(client):
    choices, lines = next_game(client)
    assert lines == ["4 players, Introductory"]
    settings = client.start(**choices)["settings"]
    assert (settings["epidemics"], settings["tracking"]) == (4, "cubes")
    assert settings["infection_deck"] == "dealt"


@pytest.mark.parametrize(
    ("chosen", "change", "named"),
    [
        ({}, {"kind": "use-real-deck"}, []),
        ({}, {"kind": "set-tracking", "tracking": "decks"}, []),
        ({"tracking": "full"}, {"kind": "set-tracking", "tracking": "cubes"}, ["With the referee"]),
    ],
)
def test_a_change_in_mid_game_does_not_carry_over(client, chosen, change, named):
    began = client.start(players=2, epidemics=6, position={"players": [{}, {}]}, **chosen)
    assert client.play(**change)["settings"] != began["settings"]
    choices, lines = next_game(client)
    assert lines == ["2 players, Heroic", *named]
    settings = client.start(**choices)["settings"]
    assert settings["infection_deck"] == "dealt"
    assert settings["tracking"] == began["settings"]["tracking"]


def test_real_cards_that_were_chosen_carry_over_and_are_named(client):
    client.start(players=3, infection_deck="real")
    choices, lines = next_game(client)
    assert lines == ["3 players, Standard", "Real infection cards"]
    assert client.start(**choices)["settings"]["infection_deck"] == "real"


@pytest.mark.parametrize(
    ("position", "warned"),
    [
        ({"player_deck": {"left": 40}, "epidemics": 1}, []),
        ({"player_deck": {"left": 38}, "epidemics": 2}, []),
        ({"player_deck": {"left": 47}}, ["would be 3"]),
        ({"player_deck": {"left": 40}}, ["Epidemic 1 must have come"]),
        ({"player_deck": {"left": 40}, "epidemics": 2}, ["Epidemic 2 cannot have come"]),
        ({"epidemics": 1, "outbreaks": 1}, ["Epidemic 1 cannot", "nothing can have broken out"]),
        ({"cubes": {it: {"red": 3} for it in list(CITIES)[:9]}}, ["27 red"]),
    ],
)
def test_counts_that_cannot_be_are_warned_of_and_still_accepted(client, position, warned):
    position = position | {"infection": {"discard": list(CITIES)[:20]}}
    checked = client.ok("/api/check-game", {"position": position})
    assert (len(checked["warnings"]), checked["can_deal"]) == (len(warned), True)
    assert all(part in it for part, it in zip(warned, checked["warnings"], strict=True))
    assert client.get("/api/state").status == 404
    client.start(position=position)


def test_turn_7_with_no_discards_cannot_be_dealt(client):
    position = {"player_deck": {"drawn": 12}, "epidemics": 1}
    checked = client.ok("/api/check-game", {"position": position})
    (warning,) = checked["warnings"]
    assert ("turn 7" in warning, checked["can_deal"]) == (True, False)


class TakingStock(CommandPlayers):
    """They write down what lies on their own table as each turn begins."""

    def __init__(self, seed, habits):
        super().__init__(seed, habits)
        self.positions = []

    def _turn(self):
        table, cubes = self.table, {}
        for (city, colour), count in (+table.board.cubes).items():
            cubes.setdefault(city, {})[colour] = count
        seen = {card for packet in table.pile.packets for card in packet} | {*table.pile.discard}
        position = {
            "cubes": cubes,
            "outbreaks": table.board.outbreaks,
            "epidemics": table.epidemics,
            "player_deck": {"left": len(table.player_cards)},
            "infection": {
                "groups": [list(packet) for packet in table.pile.packets[:-1]],
                "discard": list(table.pile.discard),
                "removed": sorted(CITIES.keys() - seen),
            },
        }
        self.positions.append(position)
        super()._turn()


def test_a_truthful_position_is_never_warned_of(client):
    warned, turns = [], 0
    for seed in range(12):
        habits = Habits(players=2 + seed % 3, treats=5, event_chance=(0, 0.15, 0.5, 1)[seed % 4])
        players = TakingStock(seed, habits)
        players.play()
        for turn, position in enumerate(players.positions, 1):
            checked = client.ok(
                "/api/check-game", {"players": habits.players, "position": position}
            )
            if checked != {"warnings": [], "can_deal": True}:
                warned.append((seed, turn, checked))
        turns += len(players.positions)
    assert (warned, turns > 150) == ([], True)

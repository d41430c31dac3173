"""Each role's powers. The rest of the engine asks here, and tests for no role by name."""

from msgspec import Struct

from companion.rules.state import State


class Powers(Struct, frozen=True, kw_only=True):
    cards_to_cure: int = 5
    moves_others: bool = False
    treats_all: bool = False
    # Removes cubes of cured colours from its city, and keeps them out.
    clears_cured: bool = False
    # Keeps every cube out of its city and the neighbouring ones.
    quarantines: bool = False
    builds_free: bool = False
    flies_from_stations: bool = False
    gives_any_city: bool = False
    gives_events: bool = False
    stores_events: bool = False


NO_POWERS = Powers()
POWERS = {
    "contingency-planner": Powers(stores_events=True),
    "dispatcher": Powers(moves_others=True),
    "medic": Powers(treats_all=True, clears_cured=True),
    "operations-expert": Powers(builds_free=True, flies_from_stations=True),
    "quarantine-specialist": Powers(quarantines=True),
    "researcher": Powers(gives_any_city=True),
    "scientist": Powers(cards_to_cure=4),
}
FIRST_EDITION = POWERS | {
    "operations-expert": Powers(builds_free=True),
    "researcher": Powers(gives_any_city=True, gives_events=True),
}


def powers_of(edition: int, role: str | None) -> Powers:
    return (FIRST_EDITION if edition == 1 else POWERS).get(role or "", NO_POWERS)


def powers(state: State, seat: int) -> Powers:
    return powers_of(state.box.edition, state.players[seat].role)


def shields(state: State, colour: str) -> dict[str, int]:
    """The cities that cannot gain this colour, each with the seat that guards it."""
    guarded: dict[str, int] = {}
    for seat, player in enumerate(state.players):
        if player.city is None:
            continue
        power = powers(state, seat)
        if power.quarantines:
            guarded |= dict.fromkeys((player.city, *state.box.cities[player.city].links), seat)
        if power.clears_cured and state.cures[colour] != "none":
            guarded[player.city] = seat
    return guarded

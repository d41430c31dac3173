"""The state as outsiders see it. Everything served about a game passes through here."""

from typing import Any

import msgspec

from companion import rules
from companion.live.entry import Snapshot
from companion.live.mend import can_mend
from companion.rules import State
from companion.rules.cubes import may_be_full
from companion.rules.full.hands import HIDDEN
from companion.rules.offers import offers
from companion.rules.outlook import is_campaign, near_cures
from companion.rules.state import Player

Json = dict[str, Any]


def snapshot_view(snapshot: Snapshot) -> Json:
    return {
        "revision": snapshot.revision,
        "game": snapshot.game,
        "change": {"kind": snapshot.kind, "source": snapshot.source},
        "latest": snapshot.latest.revision,
        "seats": list(snapshot.seats),
        "habits": _plain(snapshot.narration.habits),
        "habit_changes": snapshot.habit_changes,
        "can_mend": can_mend(snapshot.state),
        "can_undo": snapshot.can_undo,
        "can_redo": snapshot.can_redo,
        **state_view(snapshot.state),
    }


def state_view(state: State) -> Json:
    box, table = state.box, state.table
    counted = box.colours if state.tracks_cubes else ()
    return {
        "settings": {
            "box": box.id,
            "edition": box.edition,
            "outbreak_limit": box.outbreak_limit,
            "rate_track": list(box.rate_track),
            **_plain(table),
        },
        "players": [_player(state, player) for player in state.players],
        **(_full(state) if state.is_full else {}),
        "turn": state.turn,
        "turns_left": rules.turns_left(state),
        "active": state.active,
        "rate": state.rate,
        "rate_change": _plain(state.rate_change),
        "outbreaks": state.outbreaks,
        "epidemics": state.epidemics,
        "epidemic_chance": float(rules.epidemic_chance(state)),
        "cures": dict(state.cures),
        "cubes": _cubes(state),
        "confirmed": _confirmed(state),
        "may_be_full": [{"city": city, "colour": colour} for city, colour in may_be_full(state)],
        "checked": rules.is_checked(state),
        "supply": {colour: rules.supply(state, colour) for colour in counted},
        "supply_exact": {colour: rules.supply_is_exact(state, colour) for colour in counted},
        "infection": {
            "groups": [list(group.cards) for group in state.infection.groups],
            "discard": list(state.infection.discard),
            "removed": list(state.infection.removed),
        },
        "player_deck": {"drawn": state.player_deck.drawn, "left": state.player_deck.left},
        "piles": list(state.player_deck.piles),
        "epidemic_window": _window(state),
        "phase": state.phase,
        "step": list(state.step),
        "card": _card(state),
        "place": _plain(state.place),
        "quiet_night": state.quiet_night,
        "outcome": state.outcome,
        "lost_to": state.lost_to,
        "campaign": is_campaign(state),
        "offers": _plain(offers(state)),
        "prompt": _plain(rules.prompt(state)),
    }


def _player(state: State, player: Player) -> Json:
    seat: Json = {"name": player.name, "role": player.role}
    if state.is_full:
        hand = None if HIDDEN in player.hand else list(player.hand)
        seat |= {
            "city": player.city,
            "hand": hand,
            "cards": len(player.hand),
            "stored": player.stored,
        }
    return seat


def _full(state: State) -> Json:
    return {
        "stations": list(state.stations),
        "actions_left": state.actions_left,
        "player_discard": list(state.player_discard),
        "player_removed": list(state.player_removed),
        "near_cures": _plain(near_cures(state)),
    }


def _window(state: State) -> Json | None:
    """How many cards down the next epidemic can be, the top card being 1."""
    window, drawn = state.player_deck.window(state.epidemics), state.player_deck.drawn
    return {"first": window[0] - drawn, "last": window[-1] - drawn} if window else None


def _cubes(state: State) -> dict[str, dict[str, int]]:
    by_city: dict[str, dict[str, int]] = {}
    for colour, counts in state.cubes.items():
        for city, count in counts.items():
            by_city.setdefault(city, {})[colour] = count
    return dict(sorted(by_city.items()))


def _confirmed(state: State) -> dict[str, list[str]]:
    exact = {
        city: [colour for colour in counts if rules.is_exact(state, city, colour)]
        for city, counts in _cubes(state).items()
    }
    return {city: colours for city, colours in exact.items() if colours}


def _card(state: State) -> Json | None:
    card = state.card
    if card is None:
        return None
    return {
        "kind": card.kind,
        "city": card.city,
        "colour": card.colour,
        "number": card.number,
        "of": card.of,
        "outbreaks": list(card.outbreaks),
        "place": _plain(card.place),
        "blocked": [{"city": city, "seat": seat} for city, seat in card.blocked],
    }


def _plain(value: object) -> Any:
    """As it reads once it has been through JSON: lists, never tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))

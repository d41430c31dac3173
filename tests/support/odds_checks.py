"""Holds the product's odds, look-ahead and advice to the enumeration, one state at a time."""

from itertools import permutations

import msgspec
from msgspec.structs import astuple, replace

from companion import rules
from companion.odds import advice, look_ahead, odds
from tests.support.enumeration import Position

TOLERANCE = 1e-9


def flat(value, path=()):
    """Each number in a JSON value, by its path."""
    if isinstance(value, dict | list | tuple):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return {at: n for key, part in parts for at, n in flat(part, (*path, key)).items()}
    return {path: value} if type(value) in (int, float) else {}


def figures_of(state):
    figures = msgspec.to_builtins(replace(odds(state), range=None))
    for city in figures["cities"].values():
        if at_least := city.pop("at_least", None):
            assert_same(flat([at_least[0], sum(at_least)]), flat([city["drawn"], city["copies"]]))
    return flat(figures)


def assert_same(found, expected):
    for key in {*found, *expected}:
        assert abs(found.get(key, 0) - expected.get(key, 0)) < TOLERANCE, key


def check_odds(state):
    position = Position(state)
    expected = position.odds()
    assert_same(figures_of(state), expected)
    low = expected if state.outcome else position.odds(start=position.known_board())
    found = odds(state).range
    for span, path in (
        (found.outbreak, ("outbreak",)),
        (found.outbreak_loss, ("losses", "outbreaks")),
    ):
        assert_same(flat(span), flat([low[path], expected[path]]))


def check_look_ahead(state):
    found, position = look_ahead(state), Position(state)
    by_turn = position.epidemic_by()
    assert [it.turn for it in found.epidemic_by] == sorted(by_turn)
    assert_same({it.turn: it.chance for it in found.epidemic_by}, by_turn)
    assert sorted(found.cities) == position.cards
    assert_same(flat(msgspec.to_builtins(found.cities)), position.round())


def check_advice(state):
    """Returns the names of the tips that offered something."""
    given, waiting = advice(state), rules.prompt(state)
    found = given.events | {"treat": given.treat}
    free = waiting.type in ("turn", "infect", "intensify", "take", "epidemic", "discard")
    tips = {
        "treat": (waiting.type == "turn", _treats),
        "resilient-population": (free and state.infection.discard, _removals),
        "one-quiet-night": (free and not state.quiet_night, _quiet_night),
        "forecast": (waiting.cities, _orders),
    }
    for name, (playable, try_all) in tips.items():
        tip = found.get(name)
        if state.is_full and try_all in (_removals, _quiet_night):
            held = any(name in (*player.hand, player.stored) for player in state.players)
            playable = playable and (held or (state.to_name and name not in state.player_discard))
        assert (tip is not None) == bool(playable), name
        if tip:
            _check_tip(name, tip, _with_unknown_supplies_ample(state), try_all)
            assert tip.assumes_epidemic == (try_all is _removals and state.phase != "intensify")
    return {name for name, tip in found.items() if tip and tip.options}


def _with_unknown_supplies_ample(state):
    is_known = Position(state).is_known
    ample = {
        colour: 1000
        for colour, counts in state.cubes.items()
        if not all(is_known(city, colour) for city in counts)
    }
    return replace(state, counted_supply=state.counted_supply | ample)


def _check_tip(name, tip, state, try_all):
    now, (schedules, plays) = Position(state), try_all(state)
    before = now.figures(schedules)
    every = {play: then.figures(schedules) for play, then in plays.items()}
    _assert_figures(tip.before, before)
    _assert_figures(tip.least, now.figures(schedules, now.known_board()))
    for option in tip.options:
        play = option.cities or (option.city, option.colour)
        _assert_figures(option.after, every[play])
        _assert_figures(option.least, plays[play].figures(schedules, plays[play].known_board()))
    assert len(set(tip.options)) == len(tip.options)
    ranked = sorted(map(_rounded, every.values()))
    helpful = [after for after in ranked if after < _rounded(before)]
    best = ranked[:1] if name == "forecast" else helpful[:3]
    assert [_rounded(astuple(option.after)) for option in tip.options] == best, name


def _assert_figures(found, expected):
    assert_same(flat(astuple(found)), flat(expected))


def _rounded(figures):
    # Nudged, so that a fraction which ends in a 5 rounds the same way from either side.
    return tuple(round(figure + 1.234e-11, 9) for figure in figures)


def with_count(state, city, colour, count):
    """The cubes taken off go back to the supply."""
    freed = state.count(city, colour) - count
    counts = {name: n for name, n in (state.cubes[colour] | {city: count}).items() if n}
    gone = not counts and state.cures[colour] == "cured"
    return replace(
        state,
        cubes=state.cubes | {colour: counts},
        cures=state.cures | ({colour: "eradicated"} if gone else {}),
        counted_supply={of: n + freed * (of == colour) for of, n in state.counted_supply.items()},
    )


# Each of these gives the schedules that its tip supposes, if any, and the position after each play.


def _treats(state):
    return None, {
        (city, colour): Position(with_count(state, city, colour, count - 1))
        for colour, counts in state.cubes.items()
        for city, count in counts.items()
        if Position(state).is_known(city, colour)
    }


def _removals(state):
    now, schedules, plays = Position(state), None, {}
    if state.phase != "intensify":
        schedules = {((1, 0 if state.quiet_night and not now.mid_step else now.rate(1)),): 1}
    for city in set(state.infection.discard):
        discard = list(state.infection.discard)
        discard.remove(city)
        deck = replace(state.infection, discard=tuple(discard))
        plays[city, None] = Position(replace(state, infection=deck))
    return schedules, plays


def _quiet_night(state):
    return None, {(None, None): Position(replace(state, quiet_night=True))}


def _orders(state):
    plays, below = {}, Position(state).groups[len(state.forecast) :]
    for order in set(permutations(state.forecast)):
        plays[order] = Position(state)
        plays[order].groups = (*((card,) for card in order), *below)
    return None, plays

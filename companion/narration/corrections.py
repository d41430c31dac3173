"""In `full`, the cubes and pieces that a correction or its undo moves with no effect to say so."""

from collections import Counter
from collections.abc import Sequence

from companion.narration.beats import Beat, Change
from companion.rules import effects


def corrected_cubes(change: Change, beats: Sequence[Beat]) -> list[Beat]:
    """The further beats that these need, to add up to the new board."""
    before, after = change.before, change.state
    if before is after:
        return []
    told: Counter[tuple[str | None, str | None]] = Counter()
    for beat in beats:
        if beat.moves_cubes:
            told[beat.city, beat.colour] += -beat.cubes if beat.do == "remove" else beat.cubes
    missing = []
    for colour in after.box.colours:
        named = (city for city, its in told if city and its == colour)
        for city in sorted({*before.cubes[colour], *after.cubes[colour], *named}):
            total = after.count(city, colour)
            if more := total - before.count(city, colour) - told[city, colour]:
                missing.append(
                    Beat("add" if more > 0 else "remove", city, colour, abs(more), total=total)
                )
    return missing


def corrected_pieces(change: Change, beats: Sequence[Beat]) -> list[Beat]:
    """Beats for the pawns and stations that an undo moves, beyond those in these beats."""
    before, after = change.before, change.state
    if not before.is_full:
        return []
    moved = {it.about.pawn for it in beats if isinstance(it.about, effects.Moved)}
    pawns = [
        Beat("pawn", now.city, about=effects.Moved(seat, now.city, was.city, "drive"))
        for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True))
        if was.city and now.city and was.city != now.city and seat not in moved
    ]
    built = [it.about for it in beats if isinstance(it.about, effects.Built)]
    told = {city for it in built for city in (it.city, it.relocated)}
    stations = [
        Beat("station", city, about=effects.Built(city), total=int(city in after.stations))
        for city in sorted({*before.stations} ^ {*after.stations})
        if city not in told
    ]
    return pawns + stations

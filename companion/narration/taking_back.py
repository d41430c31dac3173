"""Everything that goes back on the table when plays are undone, with its conditions."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from companion import rules
from companion.narration.beats import Beat, Condition
from companion.rules import CITY_LIMIT, Effect, State, effects

Spot = tuple[str | None, str | None]
IF_DONE: tuple[Condition, ...] = ("if-done",)


# Each of these has a sentence that puts it back.
REVERSED = (
    effects.ToppedUp,
    effects.CubesLost,
    effects.Resurfaced,
    effects.SamplesChanged,
    effects.RoleChanged,
    effects.EpidemicsPlaced,
)


def take_back(state: State, happened: Sequence[Effect], unsure: Collection[Spot]) -> list[Beat]:
    """The beats that reverse these effects, given the state before the undo.

    The players may not have placed the `unsure` cubes.
    """
    return [
        *_cubes(state, happened, unsure),
        *_pieces(happened),
        *_markers(state, happened),
        *(Beat("marker", about=it) for it in reversed(happened) if isinstance(it, REVERSED)),
        *(_infection_cards(state, happened) if state.table.infection_deck == "real" else ()),
        *(_player_cards(happened) if state.is_full and state.table.player_deck == "real" else ()),
        *(_announced(happened) if not state.is_full else ()),
    ]


def _cubes(state: State, happened: Sequence[Effect], unsure: Collection[Spot]) -> Iterator[Beat]:
    sure: Counter[Spot] = Counter()
    maybe: Counter[Spot] = Counter()
    # A city that was filled took an unknown number.
    filled: dict[Spot, Effect] = {}
    # An earlier card's outbreak can fill a city that had room when its own card was turned.
    broken = {(it.city, it.colour) for it in happened if type(it) is effects.BrokeOut and it.serial}
    # A city that an outbreak reached may since have been topped up for it.
    serials = {it.serial for it in happened if type(it) is effects.BrokeOut}
    topped_up = any(it.topped_up for it in state.recent if it.serial in serials)
    in_setup = False
    for effect in happened:
        match effect:
            case effects.CardDrawn() | effects.EpidemicStruck() | effects.BottomDrawn():
                in_setup = isinstance(effect, effects.CardDrawn) and effect.setup
            case effects.Placed(city, colour, cubes, may_overflow, when):
                had_room = in_setup or (state.tracks_cubes and not may_overflow)
                if not had_room and cubes == CITY_LIMIT:
                    filled[city, colour] = effect
                elif topped_up:
                    maybe[city, colour] += cubes + 1
                elif when:
                    maybe[city, colour] += (
                        2 if when in ("two-if-none", "if-had-fifth-two") else cubes
                    )
                elif (
                    may_overflow
                    or (city, colour) in (*unsure, *broken)
                    or not (in_setup or _surely_placed(state, colour))
                ):
                    maybe[city, colour] += cubes
                else:
                    sure[city, colour] += cubes
            # The card itself had filled the city, and that stands if the card does.
            case effects.BrokeOut(city, colour, _, True) if (city, colour) in sure | maybe:
                filled[city, colour] = effect
            case effects.Treated(_, city, colour, cubes):
                (maybe if (city, colour) in unsure else sure)[city, colour] -= cubes
    for counts, conditions in ((sure, ()), (maybe, IF_DONE)):
        for spot, count in sorted(counts.items(), key=lambda it: -it[1]):
            if count and spot not in filled:
                yield Beat("remove" if count > 0 else "add", *spot, abs(count), conditions)
    for spot, effect in filled.items():
        yield Beat("remove", *spot, CITY_LIMIT, IF_DONE, effect)
    # These moved cubes that the companion cannot name.
    yield from (
        Beat("note", it.city, about=it) for it in happened[::-1] if type(it) is effects.Worded
    )
    for kind in (effects.OutbreakCounted, effects.Mended):
        if kind is effects.OutbreakCounted and "outbreak" in state.box.wording:
            continue
        for effect in [it for it in happened if isinstance(it, kind)][:1]:
            yield Beat("note", about=effect)


def _surely_placed(state: State, colour: str) -> bool:
    unhindered = state.cures[colour] == "none" and not rules.caveats(state, colour)
    return state.is_full or (state.tracks_cubes and unhindered)


def _pieces(happened: Sequence[Effect]) -> Iterator[Beat]:
    first_moves = {it.pawn: it for it in reversed(happened) if isinstance(it, effects.Moved)}
    for move in first_moves.values():
        yield Beat("pawn", move.origin, about=move)
    for effect in reversed(happened):
        if isinstance(effect, effects.Built):
            yield Beat("station", effect.city, about=effect)


def _markers(state: State, happened: Sequence[Effect]) -> Iterator[Beat]:
    counted = [it for it in happened if isinstance(it, effects.BrokeOut | effects.OutbreakCounted)]
    if counted:
        yield Beat("marker", about=counted[0], total=counted[0].outbreaks - counted[0].steps)
    struck = [it for it in happened if isinstance(it, effects.EpidemicStruck)]
    if raised := [*struck, *(it for it in happened if getattr(it, "raised_rate", False))]:
        yield Beat("marker", about=raised[0], total=len(raised))
    for colour in state.box.colours:
        for effect in [it for it in happened if it in _cure_steps(colour)][:1]:
            yield Beat("marker", colour=colour, about=effect)


def _cure_steps(colour: str) -> tuple[Effect, ...]:
    return effects.Cured(colour), effects.Eradicated(colour)


def _infection_cards(state: State, happened: Sequence[Effect]) -> Iterator[Beat]:
    """Players shuffle when they are told to, but the engine hears of it a press later."""
    shuffles = (effects.EpidemicStruck, effects.Intensified)
    last = next((it for it in reversed(happened) if isinstance(it, shuffles)), None)
    may_be_shuffled = state.phase == "intensify"
    if isinstance(last, effects.EpidemicStruck) and state.infection.discard:
        yield Beat(
            "card", conditions=IF_DONE, about=effects.Intensified(len(state.infection.discard))
        )
        may_be_shuffled = False
    for at, effect in reversed(list(enumerate(happened))):
        match effect:
            case effects.Intensified() if not any(
                isinstance(it, effects.EpidemicStruck) for it in happened[:at]
            ):
                # Its epidemic stands, and the game goes back to waiting for this shuffle.
                yield Beat("note", about=effect)
                may_be_shuffled = True
            case effects.Intensified(cards) | effects.Reshuffled(cards) if cards:
                yield Beat("card", about=effect)
            case effects.EventPlayed(_, str(city)):
                yield Beat("card", city, conditions=IF_DONE * may_be_shuffled, about=effect)
            case (
                effects.CardDrawn(city)
                | effects.BottomDrawn(city)
                | effects.EpidemicStruck(str(city))
            ):
                yield Beat("card", city, about=effect)
            case effects.InfectionCardMoved(city):
                yield Beat("card", city, about=effect)
            case effects.ForecastOrdered():
                yield Beat("card", about=effect)


def _player_cards(happened: Sequence[Effect]) -> Iterator[Beat]:
    spent = []
    for effect in reversed(happened):
        match effect:
            case (
                effects.Discarded(_, card)
                | effects.Moved(card=str(card))
                | effects.EventPlayed(card, seat=int())
            ):
                spent.append(card)
            case effects.Shared() | effects.Stored() | effects.Recovered():
                yield Beat("card", about=effect)
    if spent:
        yield Beat("card", cards=tuple(reversed(spent)))
    for effect in [it for it in happened if isinstance(it, effects.PlayerCardsTaken)][:1]:
        yield Beat("card", about=effect)


def _announced(happened: Sequence[Effect]) -> list[Beat]:
    taken = (it for it in happened if isinstance(it, effects.DrawAnnounced) and it.take)
    return [Beat("card", about=it) for it in taken][:1]

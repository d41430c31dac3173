"""What Draw, Epidemic, Outbreak and Undo would do now, and what to ask first."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion import rules
from companion.errors import Phrase
from companion.narration.beats import Narration, Scene
from companion.narration.late_epidemics import late_seat
from companion.narration.pacing import draw_only_goes_on, has_more, lingers
from companion.narration.suspects import Suspect, card_on_show, suspects
from companion.rules import Command, State
from companion.rules.commands import CountOutbreak, Draw, Epidemic, Outbreak, SetEpidemics, Undo
from companion.rules.offers.offer import Offers, find


class Option(Struct, frozen=True):
    id: str
    # None rewinds the infect step.
    command: Command | None
    # For a choice. The others are worded by their id.
    label: Phrase | None = None
    # For an epidemic, whose it would be.
    seat: int | None = None


class Ask(Struct, frozen=True):
    """What a key asks first. The engine hears only of the command that comes of it."""

    about: Literal["whose-epidemic", "overdue", "choice"]
    options: tuple[Option, ...]


class Key(Struct, frozen=True):
    """What one key does. With a real deck, its command still needs the card's name."""

    does: Literal["go-on", "go-back", "play", "ask", "pick", "nothing"]
    command: Command | None = None
    ask: Ask | None = None
    # A Draw that it sends brings the rest of its step.
    whole_step: bool = False
    # For Outbreak: all that it can mean.
    suspects: tuple[Suspect, ...] = ()


class Keys(Struct, frozen=True):
    draw: Key
    epidemic: Key
    outbreak: Key
    undo: Key
    # Beside the keys: making way for an epidemic that was missed, and turning one card of a step.
    late_epidemic: Option | None
    one_card: bool


def keys(narration: Narration, state: State, scenes: Sequence[Scene], offers: Offers) -> Keys:
    """What each key does while these scenes are on show. The engine may yet refuse a command."""
    draw, seat = _draw(narration, state, offers), late_seat(narration, state)
    late = None if seat is None else Option("this-turn", None, seat=seat)
    return Keys(
        draw=draw,
        epidemic=_epidemic(narration, state, late),
        outbreak=_outbreak(state, scenes, offers),
        undo=Key("go-back") if narration.stops else Key("play", Undo()),
        late_epidemic=late,
        one_card=draw.whole_step and draw.does == "play" and _infects(state),
    )


def _infects(state: State) -> bool:
    is_step = state.phase != "setup" and rules.card_wanted(state, Draw()) == "top"
    return is_step and not rules.prompt(state).cities


def _epidemic(narration: Narration, state: State, late: Option | None) -> Key:
    """It asks whose, unless the screen is that of the player whose turn it is."""
    if has_more(narration, state):
        return Key("nothing")
    if late is None or (state.phase == "turn" and not lingers(narration, state)):
        return Key("play", Epidemic())
    options = [late]
    if not state.step_has_begun:
        own = Option(
            "next-turn" if state.phase == "turn" else "second", Epidemic(), seat=state.active
        )
        options.insert(0 if state.phase == "turn" or rules.epidemic_chance(state) else 1, own)
    return Key("ask", ask=Ask("whose-epidemic", tuple(options)))


def _outbreak(state: State, scenes: Sequence[Scene], offers: Offers) -> Key:
    listed = tuple(suspects(state, scenes))
    if city := card_on_show(scenes, listed):
        return Key("play", city.command, suspects=listed)
    if scenes and scenes[0].kind == "counted" and (colour := scenes[0].colour):
        return Key("play", CountOutbreak(colour), suspects=listed)
    if listed or find(offers("cards"), "cardless-outbreak"):
        return Key("pick", suspects=listed)
    # A box with no map has no cities to list.
    is_counted = "cubes" not in state.box.levels and find(offers("cards"), "count-outbreak")
    return Key("play", Outbreak()) if is_counted else Key("nothing")


def _draw(narration: Narration, state: State, offers: Offers) -> Key:
    if draw_only_goes_on(narration, state):
        return Key("go-on")
    if choices := [Option(offer.id, offer.commands[0], offer.label) for offer in offers("choices")]:
        return Key("ask", ask=Ask("choice", tuple(choices)))
    second = state.table.announces_draws and rules.prompt(state).type == "intensify"
    if (
        narration.epidemic_due
        or rules.prompt(state).type == "epidemic"
        or (second and state.epidemics_waiting)
    ):
        return Key("play", Epidemic())
    whole_step = narration.habits.goes_by_step(state) and not (state.step_has_begun or state.queue)
    draw = find(offers("cards"), "draw")
    if draw is None or draw.doubt != "epidemic-overdue":
        return Key("play", Draw(), whole_step=whole_step)
    options = [Option("drawn-now", Epidemic()), Option("drawn-earlier", Epidemic())]
    if state.table.infection_deck == "real":
        options.append(Option("played-by-hand", SetEpidemics(state.epidemics + 1)))
    options.append(Option("not-come", Draw(force=True)))
    return Key("ask", ask=Ask("overdue", tuple(options)), whole_step=whole_step)

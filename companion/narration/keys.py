"""What Draw, Epidemic, Outbreak and Undo would do now, and what to ask first."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from companion import rules
from companion.errors import Phrase
from companion.narration.beats import Narration
from companion.narration.pacing import holds, lingers
from companion.narration.suspects import Suspect, only_suspect, suspects
from companion.rules import Command, Effect, Refusal, State
from companion.rules.commands import Draw, Epidemic, Outbreak, SetEpidemics, Undo
from companion.rules.effects import CardDrawn, StepSkipped
from companion.rules.flow.next_card import draws_apart
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.offers import turning


class Option(Struct, frozen=True):
    id: str
    # None rewinds the infect step.
    command: Command | None
    # For a choice. The others are worded by their id.
    label: Phrase | None = None


class Ask(Struct, frozen=True):
    """What a key asks first. The engine hears only of the command that comes of it."""

    about: Literal["whose-epidemic", "overdue", "choice"]
    options: tuple[Option, ...]


class Key(Struct, frozen=True):
    """A card that the players hold is still to be named in the command."""

    does: Literal["go-on", "play", "ask", "pick"]
    command: Command | None = None
    ask: Ask | None = None
    # A Draw that it sends brings the rest of its step.
    whole_step: bool = False
    # For Outbreak where nothing is asked: all that it can mean.
    suspects: tuple[Suspect, ...] = ()


class Keys(Struct, frozen=True):
    draw: Key
    epidemic: Key
    outbreak: Key
    undo: Key


def keys(narration: Narration, state: State) -> Keys:
    """Whether the rules accept a key's command is for the engine to say."""
    return Keys(
        _draw(narration, state),
        _epidemic(narration, state),
        _outbreak(narration, state),
        Key("play", Undo()),
    )


def outbreak_cities(state: State) -> tuple[str, ...]:
    """The last card's city, and those that it gave a cube, if they can still break out."""
    card = state.card
    if card is None or card.kind == "setup" or card.colour is None:
        return ()
    if card.serial and "cubes" in state.box.levels:
        cities = dict.fromkeys(it.city for it in card.offered)
        return tuple(it for it in cities if rules.accepts(state, Outbreak(it, card=card.city)))
    if not (
        card.place or card.reply or card.worded or (state.tracks_cubes and card.kind != "bottom")
    ):
        return ()
    answered = [card.reply.question.city] if card.reply else []
    cities = dict.fromkeys([card.city, *answered, *(it.city for it in card.place)])
    return tuple(city for city in cities if rules.accepts(state, Outbreak(city)))


def offers_one_card(narration: Narration, state: State) -> bool:
    """Whether the coming step can go a card at a time instead, to play an event between two."""
    key = _draw(narration, state)
    infects = state.phase != "setup" and rules.card_wanted(state, Draw()) == "top"
    return key.whole_step and key.does == "play" and infects and not rules.prompt(state).cities


def _outbreak(narration: Narration, state: State) -> Key:
    listed = tuple(suspects(narration, state))
    if only := only_suspect(narration, state, listed):
        return Key("play", only.command, suspects=listed)
    return Key("pick", suspects=listed) if listed else Key("play", Outbreak())


def _draw(narration: Narration, state: State) -> Key:
    if holds(narration, state):
        return Key("go-on")
    if choices := [Option(it.id, it.commands[0], it.label) for it in turning.choices(state)]:
        return Key("ask", ask=Ask("choice", tuple(choices)))
    second = state.table.announces_draws and rules.prompt(state).type == "intensify"
    if (
        narration.epidemic_due
        or rules.prompt(state).type == "epidemic"
        or (second and state.epidemics_waiting)
    ):
        return Key("play", Epidemic())
    whole_step = narration.habits.goes_by_step(state) and not (state.step_has_begun or state.queue)
    if not _is_overdue(state):
        return Key("play", Draw(), whole_step=whole_step)
    options = [Option("drawn-now", Epidemic()), Option("drawn-earlier", Epidemic())]
    if state.table.infection_deck == "real":
        options.append(Option("played-by-hand", SetEpidemics(state.epidemics + 1)))
    options.append(Option("not-come", Draw(force=True)))
    return Key("ask", ask=Ask("overdue", tuple(options)), whole_step=whole_step)


def _is_overdue(state: State) -> bool:
    if draws_apart(state) or state.phase == "setup" or state.step_has_begun or state.queue:
        return False
    try:
        rules.apply(state, Draw(next(iter(rules.possible_cards(state, Draw())), None)))
    except Refusal as refusal:
        return refusal.code == "epidemic-overdue"
    return False


def _epidemic(narration: Narration, state: State) -> Key:
    options = [Option("this-turn", None)] * is_late_for_epidemic(narration, state)
    options += [Option("next-turn", Epidemic())] * _step_just_ended(narration, state)
    if options and not draws_apart(state):
        return Key("ask", ask=Ask("whose-epidemic", tuple(options)))
    return Key("play", Epidemic())


def is_late_for_epidemic(narration: Narration, state: State) -> bool:
    """Whether an epidemic entered now may belong before the infection cards already turned."""
    # There, both player cards were known before the step began.
    if draws_apart(state) or state.outcome or state.epidemics_this_turn >= CARDS_A_TURN:
        return False
    return state.step_has_begun or _step_just_ended(narration, state)


def begins_step(happened: Iterable[Effect]) -> bool:
    return any(
        isinstance(it, StepSkipped)
        or (isinstance(it, CardDrawn) and it.number == 1 and not (it.setup or it.source))
        for it in happened
    )


def _step_just_ended(narration: Narration, state: State) -> bool:
    return lingers(narration, state) and not (state.card and state.card.kind == "setup")

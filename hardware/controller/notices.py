"""Saying what has just happened: a refusal, an undo, or a line for the title."""

from dataclasses import replace

from msgspec import structs

from companion import rules, text
from companion.errors import CompanionError
from companion.live import Entry, StorageError
from companion.rules import Effect, Refusal, effects
from companion.rules.commands import AddCard, Draw, RemoveCard, SetRate, SetTracking, SkipTurn, Undo
from hardware.controller import doings
from hardware.controller.mode import Context, Mode, Move, Step
from hardware.controller.requests import Play, Request
from hardware.controller.widgets import Notice
from hardware.keys import Key
from hardware.screens import Cubes, Hint, Message, Screen, fits_title, title_naming, unbroken

NOTICE_SECONDS = 20.0

# Effects that give the players a new instruction, as opposed to a note in the margin.
INSTRUCTING = (
    effects.CardDrawn,
    effects.EpidemicStruck,
    effects.Placed,
    effects.BrokeOut,
    effects.OutbreakCounted,
    effects.BottomDrawn,
    effects.NoOutbreak,
    effects.SupplyHeld,
    effects.NightWasQuiet,
    effects.Ended,
)


def instructs(entry: Entry) -> bool:
    # A start with a card in play is a game carried over from a damaged database.
    fresh = entry.kind == "start" and entry.state.card is None
    return fresh or any(isinstance(it, INSTRUCTING) for it in entry.effects)


def is_mend(entry: Entry) -> bool:
    return any(isinstance(it, effects.Mended) for it in entry.effects)


def mended(context: Context) -> Mode:
    say = context.words.say
    what = say("An earlier entry changed. Check the board against the phone.")
    return announcement(context, say("Mended from a phone"), what)


def refusal(context: Context, request: Request, error: CompanionError) -> Mode:
    words = context.words
    why = text.error_text(words, error, context.state.box if context.last else None)
    screen = Screen("refusal", Message(text=(why,)), words.say("Not done"), alert=True)
    if isinstance(error, StorageError):
        retry = (context.hint("outbreak", words.say("Try again")), context.back_hint())
        again: dict[Key, Step] = {"outbreak": request, "draw": request}
        return Notice(context, replace(screen, hints=retry), again, None)
    if not (isinstance(error, Refusal) and error.forceable and isinstance(request, Play)):
        hints: tuple[Hint, ...] = (context.hint("draw", words.say("OK")),)
        return Notice(context, replace(screen, hints=hints), {}, NOTICE_SECONDS)
    forced = context.play(*(structs.replace(it, force=True) for it in request.commands))
    steps: dict[Key, Step] = {"outbreak": forced}
    accept = context.hint("outbreak", words.say("Accept anyway"), words.say("Accept"))
    hints = (accept, context.hint("undo", words.say("Back")))
    if isinstance(request.commands[0], Draw):
        # An overdue epidemic is most often one that was drawn, with the wrong key pressed.
        steps["epidemic"] = Move.PASS
        if error.code == "epidemic-overdue":
            hints = (accept, context.hint("epidemic", words.say("Epidemic")), context.back_hint())
    screen = replace(screen, title=words.say("Are you sure?"), hints=hints)
    return Notice(context, screen, steps, None)


def announcement(context: Context, title: str, message: str) -> Mode:
    """Stays until a key is pressed, and that key does nothing else."""
    hints = (context.hint("draw", context.words.say("OK")),)
    screen = Screen("notice", Message(text=(message,)), title, hints=hints, alert=True)
    return Notice(context, screen, {}, None)


def undone(context: Context, entry: Entry) -> Mode:
    """Draw and Epidemic keep their meaning here, unless that would answer an unseen question."""
    words, waiting = context.words, rules.prompt(context.state)
    remove = tuple(filter(None, map(_placed, entry.effects)))
    lines = [doings.retold(context, entry), _coming_off(context, entry, remove)]
    lines += doings.going_back(context, entry)
    steps: dict[Key, Step] = {"undo": context.play(Undo())}
    hints = [context.hint("outbreak", words.say("OK")), context.undo_hint()]
    if waiting.type in ("setup", "turn", "infect", "intensify", "epidemic"):
        steps |= {"draw": Move.PASS, "epidemic": Move.PASS}
        hints.insert(1, context.hint("draw", words.say("Draw")))
    by_phone = context.snapshot.source == "phone"
    screen = Screen(
        "undo",
        Message(text=tuple(filter(None, lines))),
        words.say("Undone from a phone") if by_phone else words.say("Taken back"),
        hints=tuple(hints),
        alert=True,
        remove=remove,
    )
    had_outbreak = any(
        isinstance(it, effects.BrokeOut | effects.OutbreakCounted) for it in entry.effects
    )
    gives_way = waiting.type == "turn" and not had_outbreak
    return Notice(context, screen, steps, NOTICE_SECONDS if gives_way else None)


def _coming_off(context: Context, entry: Entry, remove: tuple[Cubes, ...]) -> str:
    words, state = context.words, context.state
    if is_mend(entry):
        return words.say("Check the board against the log")
    if any(isinstance(it, effects.OutbreakCounted) for it in entry.effects):
        return words.say("Take off any cubes it spread")
    if not state.tracks_cubes and state.phase != "setup" and remove:
        # The box cannot know how many of them the city had room for.
        cities = text.join(words, (unbroken(context.city(it.city)) for it in remove))
        return words.say("{city} back to what it had", city=cities)
    each = text.take_back_texts(words, state, entry.effects)
    if not each:
        return "" if state.is_full else words.say("No cubes come off")
    unsure = state.phase != "setup" and any(rules.caveats(state, it.colour) for it in remove)
    if len(each) == len(remove) > 2 and len({(it.colour, it.cubes) for it in remove}) == 1:
        cubes = context.cubes(remove[0].cubes, remove[0].colour)
        cities = text.join(words, (unbroken(context.city(it.city)) for it in remove))
        if unsure:
            return words.say("If placed, take {cubes} off {cities}", cubes=cubes, cities=cities)
        return words.say("Take {cubes} off {cities}", cubes=cubes, cities=cities)
    listed = text.join(words, map(unbroken, each))
    return words.say("If placed: {cubes}", cubes=listed) if unsure else listed


def _placed(effect: Effect) -> Cubes | None:
    if isinstance(effect, effects.Placed):
        return Cubes(effect.city, effect.colour, effect.cubes)
    if isinstance(effect, effects.NoOutbreak) and not effect.epidemic:
        return Cubes(effect.city, effect.colour, 1)
    return None


def echo(context: Context) -> str:
    """A title for the change that has just been made; empty if the screen says it all."""
    words, snapshot = context.words, context.snapshot
    said = _what_happened(context, snapshot.latest)
    if snapshot.source == "phone":
        choices = [words.say("Phone: {change}", change=it) for it in said]
        return next(filter(fits_title, choices), words.say("From a phone"))
    if not said:
        return words.say("Redone") if snapshot.kind == "redo" else ""
    return next(filter(fits_title, said), title_naming(said[-1]))


def _what_happened(context: Context, entry: Entry) -> list[str]:
    """Ways to say it, the fullest first."""
    words, state = context.words, context.state
    match entry.effects:
        case [effects.NoOutbreak(city), *_]:
            name = context.city(city)
            return [title_naming(name, lambda it: words.say("{city}: no outbreak", city=it))]
        case [effects.SupplyHeld(colour), *_]:
            return [words.say("Enough {colour} cubes", colour=context.colour(colour))]
    if instructs(entry) or not entry.effects:
        return []
    if state.is_full:
        return doings.ways_to_say(context, entry)
    in_passing = effects.TurnEnded | effects.PlayerCardsTaken
    last = [it for it in entry.effects if not isinstance(it, in_passing)][-1]
    full = text.effect_text(words, state, last)
    match last:
        case effects.ForecastOrdered():
            return [words.say("Forecast is in order")]
        case effects.EventPlayed(_, str(city)):
            return [full, words.say("Removed {city}", city=context.city(city))]
        case effects.Corrected(SkipTurn()):
            return [words.say("Missed turn counted")]
        case effects.Reshuffled():
            return [words.say("Deck reshuffled"), words.say("Reshuffled")]
        case effects.Corrected(AddCard()):
            return [full, words.say("Card added")]
        case effects.Corrected(RemoveCard(destroy=destroy)):
            return [full, words.say("Card destroyed") if destroy else words.say("Card removed")]
        case effects.Corrected(SetRate()):
            return [full, words.say("Rate {rate}", rate=state.rate)]
        case effects.Corrected(SetTracking("decks")):
            return [words.say("Tracking only decks"), words.say("Only decks")]
        case effects.Corrected(SetTracking()):
            return [words.say("Tracking only cubes"), words.say("Only cubes")]
        case effects.Corrected():
            return [full, words.say("Corrected")]
    return [text.play_text(words, state, entry.effects), full]

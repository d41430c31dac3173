"""The narration's news, short enough for a title. It names no card in a hand."""

from companion import rules, text
from companion.rules import CITY_LIMIT, Effect, State, effects
from companion.rules.commands import AddCard, CheckBoard, RemoveCard, SetRate, SetTracking, SkipTurn
from hardware.controller.core import Context
from hardware.screens import fits_title, title_naming

# The best news that came of a play, or else what the players chose.
HEADLINES = (
    effects.Eradicated,
    effects.Cured,
    effects.StrainNamed,
    effects.ForecastOrdered,
    effects.Moved,
    effects.EventPlayed,
    effects.Corrected,
)


def echo(context: Context) -> str:
    """A title for the change that has just been made; empty if the screen says it all."""
    words, snapshot = context.words, context.snapshot
    said = ways_to_say(context)
    if snapshot.source == "phone":
        choices = [words.say("Phone: {change}", change=it) for it in said]
        return next(filter(fits_title, choices), words.say("From a phone"))
    if not said:
        return words.say("Redone") if snapshot.kind == "redo" else ""
    return next(filter(fits_title, said), title_naming(said[-1]))


def ways_to_say(context: Context) -> list[str]:
    """The fullest way first."""
    words, state, told = context.words, context.with_short_names, context.snapshot.narration
    for beat in told.news:
        if said := answered(context, beat.about):
            return [said]
    news = [beat.about for beat in told.news if beat.about]
    if state.outcome or any(map(told.is_fresh, told.scenes)):
        news = [it for it in news if isinstance(it, effects.Intensified)]
    elif drawing := _drawing(context):
        return [drawing, words.say("Player cards")]
    news = [it for it in news if not isinstance(it, effects.Overruled)]
    if not news:
        return []
    chosen = next((it for it in news if not isinstance(it, effects.Intensified)), news[0])
    main = next((it for kind in HEADLINES for it in news if isinstance(it, kind)), chosen)
    if isinstance(main, effects.Eradicated) and effects.Cured(main.colour) in news:
        both = words.say("Cured, eradicated {colour}", colour=context.colour(main.colour))
        return [both, text.effect_text(words, state, main)]
    return [text.effect_text(words, state, main), *_briefly(context, state, main)]


def answered(context: Context, effect: Effect | None) -> str:
    """Empty unless it is a no."""
    say = context.words.say
    match effect:
        case effects.NoOutbreak(city, colour, True) if not rules.caveats(context.state, colour):
            return title_naming(
                context.city(city),
                lambda it: say("Fill {city} to {count}", city=it, count=CITY_LIMIT),
            )
        case effects.NoOutbreak(city):
            return title_naming(context.city(city), lambda it: say("{city}: no outbreak", city=it))
        case effects.SupplyHeld(colour):
            return say("Enough {colour} cubes", colour=context.colour(colour))
    return ""


def _briefly(context: Context, state: State, effect: Effect) -> list[str]:
    words, say = context.words, context.words.say
    match effect:
        case effects.Moved(pawn, _, city):
            name, to = text.seat_name(words, state, pawn), context.city(city)
            room = say("Phone: {change}", change="")
            brief = title_naming(to, lambda it: say("to {city}", city=it), beside=room)
            return [say("{name} to {city}", name=name, city=to), brief]
        case effects.Treated(_, city, colour, count):
            cubes = context.cubes(count, colour)
            off = say("{city} -{cubes}", city=context.city(city), cubes=cubes)
            return [off, say("Treated {cubes}", cubes=cubes)]
        case effects.Built():
            return [say("Station built")]
        case effects.Shared():
            return [say("Card shared")]
        case effects.Discarded():
            return [say("Card discarded")]
        case effects.Stored():
            return [say("Event stored")]
        case effects.Passed():
            return [say("Passed")]
        case effects.EventPlayed(_, str(city)):
            return [say("Removed {city}", city=context.city(city)), say("Event played")]
        case effects.EventPlayed(event):
            return [text.event_name(words, event), say("Event played")]
        case effects.ForecastOrdered():
            return [say("Cards in order")]
        case effects.Intensified():
            return [say("Intensify")]
        case effects.Reshuffled():
            return [say("Deck reshuffled"), say("Reshuffled")]
        case effects.Corrected(SkipTurn()):
            return [say("Missed turn counted")]
        case effects.Corrected(CheckBoard()):
            return [say("Board checked")]
        case effects.Corrected(AddCard()):
            return [say("Card added")]
        case effects.Corrected(RemoveCard(destroy=destroy)):
            return [say("Card destroyed") if destroy else say("Card removed")]
        case effects.Corrected(SetRate()):
            return [say("Rate {rate}", rate=state.rate)]
        case effects.Corrected(SetTracking("decks")):
            return [say("Tracking only decks"), say("Only decks")]
        case effects.Corrected(SetTracking()):
            return [say("Tracking only cubes"), say("Only cubes")]
        case effects.Corrected():
            return [say("Corrected")]
    return []


def _drawing(context: Context) -> str:
    snapshot = context.snapshot
    just_played = context.state.is_full and snapshot.kind in ("play", "redo")
    for effect in snapshot.latest.effects if just_played else ():
        if isinstance(effect, effects.PlayerCardsTaken) and context.state.table.announces_draws:
            return context.words.plural("Take {n} card", "Take {n} cards", context.state.to_name)
        if isinstance(effect, effects.PlayerCardsTaken):
            return context.words.say("{name} drew 2 cards", name=context.name(effect.seat))
        if isinstance(effect, effects.Received):
            return context.words.say("{name} named a card", name=context.name(effect.seat))
    return ""

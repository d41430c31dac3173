"""What players did with pawns and cards. Everyone sees the panel, so it names no card in a hand."""

from msgspec.structs import replace

from companion import text
from companion.live import Entry, privacy
from companion.rules import Effect, State, effects
from hardware.controller.mode import Context
from hardware.screens import short_name, title_naming


def retold(context: Context, entry: Entry) -> str:
    """One play in full, for an undo."""
    words, state = context.words, _short_names(context.state)
    happened = _public(entry)
    # Real cards have to be fetched back from the discards. The box sees to dealt ones.
    fetched = state.table.player_deck == "real" or len(happened) == 1
    left_out: tuple[type, ...] = (effects.PlayerCardsTaken, effects.Received, effects.Blocked)
    left_out += () if fetched else (effects.Discarded,)
    rest = text.play_text(words, state, (it for it in happened if not isinstance(it, left_out)))
    parts = (_drawing(context, happened), rest)
    return words.say_as("between clauses", "; ").join(filter(None, parts))


def going_back(context: Context, entry: Entry) -> list[str]:
    """What an undo moves on the table, apart from the cubes that come off."""
    words, state = context.words, _short_names(context.state)
    lines = text.put_back_texts(words, state, entry.effects)
    for effect in entry.effects if state.is_full else ():
        match effect:
            case effects.Built(city, None):
                lines.append(words.say("Take the station off {city}", city=context.city(city)))
            case effects.Built(_, str(old)):
                lines.append(words.say("The station goes back to {city}", city=context.city(old)))
            case effects.PlayerCardsTaken() if state.table.player_deck == "real":
                lines.append(words.say("Any player cards drawn go back on top"))
    return lines


def ways_to_say(context: Context, entry: Entry) -> list[str]:
    """A play that gives no instruction, the fullest way first."""
    words, state, happened = context.words, _short_names(context.state), _public(entry)
    if drawing := _drawing(context, happened):
        return [drawing, words.say("Player cards")]
    main = _main(happened)
    return [text.effect_text(words, state, main), *_briefly(context, state, main)]


def _main(happened: tuple[Effect, ...]) -> Effect:
    """The effect that the players chose, or the best news that came of it."""
    for kind in (effects.Cured, effects.Eradicated, effects.ForecastOrdered, effects.Moved):
        if found := [it for it in happened if isinstance(it, kind)]:
            return found[0]
    in_passing = effects.Intensified | effects.Overruled
    return next((it for it in happened if not isinstance(it, in_passing)), happened[0])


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
        case effects.EventPlayed(event):
            return [text.event_name(words, event), say("Event played")]
        case effects.ForecastOrdered():
            return [say("Forecast is in order")]
        case effects.Intensified():
            return [say("Intensify")]
        case effects.Corrected():
            return [say("Corrected")]
    return []


def _drawing(context: Context, happened: tuple[Effect, ...]) -> str:
    for effect in happened if context.state.is_full else ():
        if isinstance(effect, effects.PlayerCardsTaken):
            return context.words.say("{name} drew 2 cards", name=context.name(effect.seat))
        if isinstance(effect, effects.Received):
            return context.words.say("{name} named a card", name=context.name(effect.seat))
    return ""


def _public(entry: Entry) -> tuple[Effect, ...]:
    """The effects as a phone with no seat would see them if hands were private."""
    closed = replace(entry.state, table=replace(entry.state.table, hands="private"))
    return privacy.visible_entry(replace(entry, state=closed), ()).effects


def _short_names(state: State) -> State:
    players = tuple(replace(it, name=short_name(it.name)) for it in state.players)
    return replace(state, players=players)

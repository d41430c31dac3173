"""Why something was not accepted, in words."""

from collections.abc import Callable
from typing import Any

from companion.boxes import edition_box
from companion.errors import CompanionError
from companion.live import StaleRevision, StorageError
from companion.live.mend import CannotMend
from companion.rules import Box, Refusal
from companion.storage.errors import DamagedData, NotAllowed
from companion.storage.records.record import RefusedRecord
from companion.text.names import id_namers
from companion.text.refusal_sentences import SENTENCES
from companion.text.story import play_text
from companion.text.words import Words

Values = dict[str, Any]


def error_text(words: Words, error: CompanionError, box: Box | None = None) -> str:
    if isinstance(error, Refusal):
        return _refusal_text(words, error, box, _in_words)
    if isinstance(error, CannotMend):
        why = error_text(words, error.refusal, error.state.box)
        if error.play is None:
            return why
        play = play_text(words, error.play.state, error.play.effects)
        return words.say(
            "Nothing was changed, because “{play}” in turn {turn} could not follow. {why}",
            play=play,
            turn=error.state.turn,
            why=why,
        )
    if isinstance(error, RefusedRecord):
        place = words.say("play {number}", number=error.number) if error.number else "new_game"
        why = _refusal_text(words, error.refusal, error.box, _as_typed)
        return words.say("{file}: {place}: {problem}", file=error.file, place=place, problem=why)
    if isinstance(error, StaleRevision):
        return words.say("Someone else got there first, so nothing was changed. Look again.")
    if isinstance(error, DamagedData):
        return words.say("The saved games are damaged, so that was not done. This game goes on.")
    if isinstance(error, NotAllowed):
        return words.say(
            "Not saved: the games belong to another user. See Troubleshooting in the manual."
        )
    if isinstance(error, StorageError):
        return words.say("Not saved: the disk may be full or read-only. Nothing was changed.")
    return words.explain(error)


def _refusal_text(
    words: Words, refusal: Refusal, box: Box | None, name: Callable[[Words, Values], str]
) -> str:
    return " ".join(_sentence(words, it, box, name) for it in (refusal, *refusal.others))


def _sentence(
    words: Words, refusal: Refusal, box: Box | None, name: Callable[[Words, Values], str]
) -> str:
    namers = id_namers(words, box or edition_box(2))
    values: Values = {key: namers.get(key, words.render)(it) for key, it in refusal.values.items()}
    match refusal.code, refusal.values:
        case "epidemic-too-early", {"cards": int(cards)}:
            return words.plural(
                "Too early: the next epidemic's pile is {n} card down.",
                "Too early: the next epidemic's pile is {n} cards down.",
                cards,
            )
        case "forecast-count", {"cards": int(cards)}:
            return words.plural(
                "Forecast takes the top {n} card.", "Forecast takes the top {n} cards.", cards
            )
        case "not-on-top" | "not-at-bottom" | "not-in-discard", {"where": "discard"}:
            return words.say("{city} is in the discard pile.", **values)
        case "not-on-top" | "not-at-bottom" | "not-in-discard", {"where": "removed"}:
            return words.say("{city} has left the game.", **values)
        case "not-on-top" | "not-at-bottom", {"where": "aside"}:
            return words.say("{city} is set aside.", **values)
        case "out-of-range" | "not-one-of", _:
            values["name"] = name(words, values)
    return words.say(SENTENCES[refusal.code].template, **values)


def _as_typed(words: Words, values: Values) -> str:
    return words.say("“{field}”", field=values.get("colour") or values["field"])


def _in_words(words: Words, values: Values) -> str:
    """A number that players enter goes by the name that screens give it."""
    say = words.say
    names = {
        "actions": say("The actions left"),
        "actions_left": say("The actions left"),
        "active": say("The seat whose turn it is"),
        "cards": say("The number of cards"),
        "cubes": say("The number of cubes"),
        "drawn": say("The player cards drawn"),
        "epidemics": say("The number of epidemics"),
        "events": say("The number of events"),
        "first": say("The seat that starts"),
        "group": say("The place in the deck"),
        "hand": say("The size of a hand"),
        "left": say("The player cards left"),
        "outbreaks": say("The number of outbreaks"),
        "players": say("The number of players"),
        "rate": say("The rate"),
        "seat": say("The seat"),
        "pawn": say("The seat"),
        "stations": say("The number of stations"),
        "tracking": say("The tracking"),
        "turns": say("The number of turns"),
    }
    if "colour" in values:
        return say("The number of {colour} cubes", colour=values["colour"])
    return names.get(values["field"]) or _as_typed(words, values)

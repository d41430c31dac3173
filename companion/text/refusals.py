"""Why something was not accepted, in words."""

from collections.abc import Callable
from typing import Any

from companion.errors import CompanionError
from companion.live import StaleRevision, StorageError
from companion.live.errors import DamagedData
from companion.live.mend import CannotMend
from companion.live.record import RefusedRecord
from companion.rules import Box, Refusal
from companion.rules.refusal import RefusalCode
from companion.text.full_refusals import FULL_SENTENCES
from companion.text.names import card_name, colour_name, role_name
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
    if isinstance(error, StorageError):
        return words.say("Not saved: the disk may be full or read-only. Nothing was changed.")
    return words.explain(error)


def _refusal_text(
    words: Words, refusal: Refusal, box: Box | None, name: Callable[[Words, Values], str]
) -> str:
    values = _named(words, refusal.values, box)
    if refusal.code in ("out-of-range", "not-one-of"):
        values["name"] = name(words, values)
    return SENTENCES[refusal.code](words, values)


def _as_typed(words: Words, values: Values) -> str:
    return words.say("“{field}”", field=values.get("colour") or values["field"])


def _named(words: Words, values: Values, box: Box | None) -> Values:
    named = dict(values)
    for field in ("city", "origin", "card"):
        if field in values and box:
            named[field] = card_name(words, box, values[field])
    if "colour" in values:
        named["colour"] = colour_name(words, values["colour"])
    if "role" in values:
        named["role"] = role_name(words, values["role"])
    return named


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


def _misplaced(words: Words, values: Values, in_deck: str) -> str:
    if values["where"] == "discard":
        return words.say("{city} is in the discard pile.", **values)
    if values["where"] == "removed":
        return words.say("{city} has left the game.", **values)
    return in_deck


SENTENCES: dict[RefusalCode, Callable[[Words, Values], str]] = {
    **FULL_SENTENCES,
    "already-broke-out": lambda w, v: w.say("{city} has already broken out for this card.", **v),
    "already-cured": lambda w, v: w.say("The {colour} disease is already cured.", **v),
    "already-eradicated": lambda w, v: w.say("The {colour} disease is eradicated.", **v),
    "answer-contradicts-count": lambda w, v: w.say(
        "With {cubes} there, {city} does not break out.", **v
    ),
    "card-named-twice": lambda w, v: w.say("{city} is named more often than it has cards.", **v),
    "card-needed": lambda w, v: w.say("Name the card's city."),
    "deck-is-dealt": lambda w, v: w.say("The box deals this deck, so name no card."),
    "deck-is-empty": lambda w, v: w.say("The infection deck is empty. Shuffle the discards in."),
    "ending-stands": lambda w, v: w.say("Correct the outbreaks or the cures to play on."),
    "epidemic-mid-step": lambda w, v: w.say("Epidemics come before the turn's infection cards."),
    "epidemic-overdue": lambda w, v: w.say(
        "Epidemic {number} must have come by now: its pile is used up.", **v
    ),
    "epidemic-too-early": lambda w, v: w.count(
        "Too early: the next epidemic's pile is {n} card down.",
        "Too early: the next epidemic's pile is {n} cards down.",
        v["cards"],
    ),
    "forecast-cards-differ": lambda w, v: w.say("Put back the same cards that Forecast showed."),
    "forecast-count": lambda w, v: w.count(
        "Forecast takes the top {n} card.", "Forecast takes the top {n} cards.", v["cards"]
    ),
    "forecast-open": lambda w, v: w.say("Put Forecast's cards back first."),
    "game-in-play": lambda w, v: w.say("This is the game in play. Start another first."),
    "game-over": lambda w, v: w.say("The game is over."),
    "in-setup": lambda w, v: w.say("Draw the set-up cards first."),
    "no-card-shown": lambda w, v: w.say("No infection card is in play to break out."),
    "no-epidemics-left": lambda w, v: w.say("No epidemic is left in the player deck."),
    "no-forecast": lambda w, v: w.say("Play Forecast first."),
    "no-question": lambda w, v: w.say("There is no question to answer."),
    "no-second-epidemic": lambda w, v: w.say("These two cards cannot both be epidemics."),
    "not-a-recent-card": lambda w, v: w.say(
        "That outbreak's card is not among the last ones turned."
    ),
    "not-offered": lambda w, v: w.say(
        "No card of this step or the last offered {city} a cube.", **v
    ),
    "not-at-bottom": lambda w, v: _misplaced(
        w, v, w.say("{city} cannot be at the bottom of the deck.", **v)
    ),
    "not-between-turns": lambda w, v: w.say("Finish this turn first."),
    "not-cured": lambda w, v: w.say("The {colour} disease has no cure yet.", **v),
    "not-in-discard": lambda w, v: _misplaced(
        w, v, w.say("{city} is not in the discard pile.", **v)
    ),
    "not-on-top": lambda w, v: _misplaced(w, v, w.say("{city} cannot be on top yet.", **v)),
    "not-one-of": lambda w, v: w.say("{name} must be one of: {choices}.", **v),
    "nothing-to-intensify": lambda w, v: w.say("No epidemic is waiting to intensify."),
    "nothing-to-redo": lambda w, v: w.say("There is nothing to redo."),
    "nothing-to-undo": lambda w, v: w.say("There is nothing to undo."),
    "out-of-range": lambda w, v: w.say("{name} must be from {least} to {most}.", **v),
    "question-open": lambda w, v: w.say("Answer the question first."),
    "quiet-night-pending": lambda w, v: w.say("One Quiet Night is already waiting."),
    "role-twice": lambda w, v: w.say("Only one player can be the {role}.", **v),
    "supply-too-low": lambda w, v: w.say(
        "That needs more {colour} on the board than the {cubes} tracked. Correct the cities first.",
        **v,
    ),
    "third-epidemic": lambda w, v: w.say("Two player cards hold two epidemics at most."),
    "unknown-city": lambda w, v: w.say("There is no city “{name}”.", **v),
    "unknown-colour": lambda w, v: w.say("There is no colour “{name}”.", **v),
    "unused-field": lambda w, v: w.say("This command takes no “{field}”.", **v),
    "box-exists": lambda w, v: w.say("There is already a box called “{name}”.", **v),
    "box-is-extended": lambda w, v: w.say(
        "The box “{name}” extends this one. Delete that first.", **v
    ),
    "cannot-mend": lambda w, v: w.say("Only games with real decks and open hands can be mended."),
    "deck-not-exhausted": lambda w, v: w.say(
        "The discards are reshuffled only when the deck has run out."
    ),
    "history-is-lost": lambda w, v: w.say(
        "This game lost its earlier plays with a damaged database, so it has no record."
    ),
    "no-step-to-rewind": lambda w, v: w.say("This turn has no infection card to take back."),
    "no-such-card": lambda w, v: w.say(
        "This game has no {city} card. Add it to the deck first.", **v
    ),
    "no-such-play": lambda w, v: w.say("That entry is not in this game's log."),
    "not-between-cards": lambda w, v: w.say("Finish the card in play first."),
    "not-in-that-pile": lambda w, v: w.say("{city} is not in that pile.", **v),
    "outbreak-has-no-card": lambda w, v: w.say(
        "The outbreak in {city} would have no card to cause it. Remove it too.", **v
    ),
}

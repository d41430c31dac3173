"""Hints for a table that is learning, in full and short enough for the panel."""

from companion.narration import Hint
from companion.rules import State
from companion.rules.full.hands import HAND_LIMIT
from companion.rules.state import ACTIONS_A_TURN
from companion.text.names import colour_name
from companion.text.words import Words


def hint_text(words: Words, state: State, hint: Hint) -> str:
    say, colour = words.say, colour_name(words, hint.colour or "")
    match hint.topic:
        case "actions":
            return say(
                "You have {count} actions: move, build, treat, share a card or find a cure.",
                count=ACTIONS_A_TURN,
            )
        case "hand-limit":
            return say(
                "A hand holds {count} cards. Discard or play any more at once.", count=HAND_LIMIT
            )
        case "epidemic":
            return say("Move the rate marker up one. The cities already drawn now come again.")
        case "outbreak":
            return say(
                "A full city spreads instead of taking a fourth cube. Outbreak {limit} loses.",
                limit=state.box.outbreak_limit,
            )
        case "eradication":
            return say("Once no {colour} is on the board, mark it eradicated.", colour=colour)
        case "supply":
            return say("The {colour} cubes may be running out.", colour=colour)
        case "none-left":
            return say("Cured {colour} is still placed, until it is eradicated.", colour=colour)
        case "shielded":
            return _shields(words, state, hint)


def brief_hint(words: Words, state: State, hint: Hint) -> str:
    """Empty where a card's small print already says it."""
    say, colour = words.say, colour_name(words, hint.colour or "")
    return {
        "actions": say("{count} actions: move, build, treat, share, cure", count=ACTIONS_A_TURN),
        "hand-limit": say("Keep at most {count} cards", count=HAND_LIMIT),
        "epidemic": say("Rate marker up one"),
        "outbreak": say("Any full? Press Outbreak") if state.is_unasked else "",
        "eradication": say("No {colour} left? Menu: Eradicated", colour=colour),
        "supply": say("Out of {colour}? Menu", colour=colour),
    }.get(hint.topic, "")


def _shields(words: Words, state: State, hint: Hint) -> str:
    said = []
    if "quarantine-specialist" in state.table.shields:
        said.append(words.say("No cube goes on or next to the Quarantine Specialist."))
    if "medic" in state.table.shields and hint.colour:
        said.append(words.say("No cube of a cured colour goes on the Medic's city."))
    return " ".join(said)

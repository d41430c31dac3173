"""Hints for a table that is learning, in full and short enough for the panel."""

from companion.narration import Hint
from companion.rules import State
from companion.rules.content import ROLES
from companion.rules.model.rule_values import in_force
from companion.text.names import saying
from companion.text.words import Words


def hint_text(words: Words, state: State, hint: Hint) -> str:
    say, colour, now = saying(words, state), hint.colour or "", in_force(state)
    match hint.topic:
        case "actions":
            return say(
                "You have {count} actions: move, build, treat, share a card or find a cure.",
                count=now.actions,
            )
        case "hand-limit":
            return say(
                "A hand holds {count} cards. Discard or play any more at once.",
                count=now.hand_limit,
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
            roles = (ROLES[it] for it in reversed(state.table.shields))
            guards = (it for it in roles if it.powers.shields(cured=bool(hint.colour)))
            return " ".join(words.render(it.shield_hint or it.summary[0]) for it in guards)


def brief_hint(words: Words, state: State, hint: Hint) -> str:
    """Empty where a card's small print already says it."""
    say, colour, now = saying(words, state), hint.colour or "", in_force(state)
    return {
        "actions": say("{count} actions: move, build, treat, share, cure", count=now.actions),
        "hand-limit": say("Keep at most {count} cards", count=now.hand_limit),
        "epidemic": say("Rate marker up one"),
        "outbreak": say("Any full? Press Outbreak") if state.is_unasked else "",
        "eradication": say("No {colour} left? Menu: Eradicated", colour=colour),
        "supply": say("Out of {colour}? Menu", colour=colour),
    }.get(hint.topic, "")

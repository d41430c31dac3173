"""Hints for a table that is learning."""

from companion.narration import Hint, Narration, Scene, hints
from companion.rules import State
from companion.rules.content import ROLES
from companion.rules.model.rule_values import in_force
from companion.text.names import saying
from companion.text.words import Words


def hint_lines(words: Words, state: State, narration: Narration, scene: Scene | None) -> list[str]:
    """The hints for one scene, or with None for the turn's screen, as sentences."""
    return [_hint_text(words, state, hint) for hint in hints(narration, state, scene)]


def _hint_text(words: Words, state: State, hint: Hint) -> str:
    say, colour, now = saying(words, state), hint.colour or "", in_force(state)
    match hint.topic:
        case "actions":
            return say("{count} actions: move, build, treat, share, cure", count=now.actions)
        case "hand-limit":
            return say("Keep at most {count} cards", count=now.hand_limit)
        case "full" if colour:
            return say("4th {colour}? Press Outbreak", colour=colour)
        case "full":
            return say("4th of a colour? Outbreak")
        case "filled":
            return say("If it had {colour}: Outbreak", colour=colour)
        case "epidemic":
            return say("Those cities now come again")
        case "outbreak":
            return say("4th {colour}? Outbreak again", colour=colour)
        case "eradication":
            return say("No {colour} left? Eradicate it", colour=colour)
        case "shielded":
            roles = (ROLES[it] for it in reversed(state.table.shields))
            guards = (it for it in roles if it.powers.shields(cured=bool(hint.colour)))
            return " ".join(words.render(it.shield_hint or it.summary[0]) for it in guards)

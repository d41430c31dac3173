"""Cubes that depend on the board, where the companion cannot see it."""

from companion.rules import State
from companion.rules.model.card import When
from companion.text.names import colour_name
from companion.text.words import Words


def when_text(words: Words, state: State, when: When | None, colour: str) -> str:
    """The condition to put after a number of cubes, or empty if there is none."""
    fifth = state.table.fifth
    own, other = colour_name(words, colour), colour_name(words, fifth.colour if fifth else "")
    return {
        None: "",
        "if-any": words.say("if it has any {colour}", colour=own),
        "two-if-none": words.say("or 2 if it has no {colour}", colour=own),
        "if-had-fifth": words.say("if it had any {colour}", colour=other),
        "if-had-fifth-two": words.say(
            "if it had any {fifth} (2 if no {colour})", fifth=other, colour=own
        ),
        "unless-full": words.say("up to 3 {colour}", colour=own),
        "if-gone": words.say("if no {colour} was on the board", colour=own),
    }[when]


def on_condition(words: Words, state: State, said: str, when: When | None, colour: str) -> str:
    if when is None:
        return said
    caveat = when_text(words, state, when, colour)
    return words.say("{instruction}, {caveat}", instruction=said, caveat=caveat)

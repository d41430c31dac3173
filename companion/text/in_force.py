"""What must stay in sight between cards: the strain, the lasting effects and a win that is near."""

from typing import NamedTuple

from companion.rules import State
from companion.rules.flow.cures import only_the_fifth_is_left
from companion.rules.model.rule_values import step_is_skipped
from companion.text.names import saying
from companion.text.words import Words


class InForce(NamedTuple):
    """One thing that is in force, worded at three lengths."""

    tag: str
    brief: str
    summary: str
    skips_step: bool = False


def in_force_lines(words: Words, state: State) -> list[InForce]:
    say, lines = saying(words, state), []
    if colour := state.strain:
        strain = say("Strain: {colour}", colour=colour)
        lines.append(InForce(strain, strain, say("The strain is {colour}", colour=colour)))
    held = {it.id: it for it in state.modifiers}
    is_quiet = any(it.skips_step for it in state.lasting) and step_is_skipped(state)
    for it in (it for it in state.lasting if not (it.reminder and is_quiet)):
        tag, brief, summary = map(words.render, (it.tag or it.name, it.brief, it.summary))
        if (own := held.get(it.id)) and own.card:
            tag = brief = say("{event}: {city}", event=brief, city=own.card)
        elif own and own.seat is not None:
            brief = say("{event}: {name}", event=brief, name=own.seat)
        if state.table.expansions:
            summary = say(
                "{what}: {steps}", what=tag if own and own.card else it.name, steps=summary
            )
        lines.append(InForce(tag, brief, summary, it.skips_step))
    if not state.is_full and (colour := only_the_fifth_is_left(state)):
        wins = say("No {colour} left wins", colour=colour)
        lines.append(InForce(wins, wins, say("Once no {colour} is left, you win.", colour=colour)))
    elif (
        (fifth := state.table.fifth)
        and fifth.must_be_eradicated
        and _has_the_others(state, fifth.colour)
    ):
        # From here on, a table that knows the base game expects to have won.
        brief = say("Eradicate {colour} to win", colour=fifth.colour)
        lines.append(InForce(brief, brief, winning_text(words, state)))
    return lines


def winning_text(words: Words, state: State) -> str:
    say, fifth = saying(words, state), state.table.fifth
    if not state.box.last_cure_wins:
        return say("Your own game's objectives say when you win.")
    if fifth is None:
        return say("The last cure wins at once. Cubes may still be on the board.")
    if fifth.must_be_eradicated:
        return say("To win, cure all five and eradicate {colour}.", colour=fifth.colour)
    return say(
        "To win, cure all five, or the other four with no {colour} left.", colour=fifth.colour
    )


def _has_the_others(state: State, fifth: str) -> bool:
    return all(status != "none" for colour, status in state.cures.items() if colour != fifth)

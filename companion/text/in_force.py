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
    return lines

"""Changing, inserting or removing past entries of a game with real decks."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from companion import rules
from companion.errors import CompanionError
from companion.live.entry import Entry
from companion.rules import Command, Refusal, State
from companion.rules.mending import Impossible, Note, Past, Replayed, rerun


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    action: Literal["change", "insert", "remove"]
    # The revision of a play in force. An insertion comes just before it.
    play: int
    commands: Annotated[tuple[Command, ...], Meta(max_length=8)] = ()


class Mend(NamedTuple):
    before: State
    after: State
    notes: list[Note]
    # The last entry that stays as it was, and the plays that now follow it.
    base: Entry
    plays: list[tuple[Entry, Replayed]]


class CannotMend(CompanionError):
    """`play` could not have been made after the change; it is None if it is the change itself."""

    def __init__(self, play: Entry | None, cause: Impossible) -> None:
        super().__init__(str(cause))
        self.play = play
        self.state = cause.state
        self.refusal = cause.refusal


def can_mend(state: State) -> bool:
    """A dealt deck's past was the box's own doing, and a rerun could show private cards."""
    table = state.table
    return table.infection_deck == table.player_deck == "real" and table.hands == "open"


def plan_mend(timeline: Sequence[Entry], edits: Sequence[Edit]) -> Mend:
    index = {entry.revision: at for at, entry in enumerate(timeline) if entry.commands}
    if not edits or any(edit.play not in index for edit in edits):
        raise Refusal("no-such-play")
    first = min(index[edit.play] for edit in edits)
    base, before = timeline[first - 1], timeline[-1].state
    if not can_mend(base.state):
        raise Refusal("cannot-mend")
    edited = [pair for entry in timeline[first:] for pair in _edited(entry, edits)]
    try:
        replayed, notes = rerun(
            base.state, [past for _, past in edited], ends_asking=rules.prompt(before).is_question
        )
    except Impossible as cause:
        entry, past = edited[cause.index]
        raise CannotMend(entry if past.effects else None, cause) from None
    plays = [(edited[play.source][0], play) for play in replayed]
    return Mend(before, replayed[-1].state if replayed else base.state, notes, base, plays)


def _edited(entry: Entry, edits: Sequence[Edit]) -> list[tuple[Entry, Past]]:
    inserted, kept = [], Past(entry.commands, entry.effects)
    for edit in edits:
        if edit.play != entry.revision:
            continue
        if bool(edit.commands) == (edit.action == "remove"):
            raise Refusal("unused-field" if edit.commands else "field-needed", field="commands")
        if edit.action == "insert":
            inserted.append(Past(edit.commands))
        else:
            kept = Past(edit.commands)
    return [(entry, past) for past in (*inserted, kept) if past.commands]

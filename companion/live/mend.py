"""Changing, inserting or removing past entries of a game with real decks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from companion import rules
from companion.errors import CompanionError
from companion.live.entry import Entry
from companion.rules import Command, Refusal, State
from companion.rules.commands import Answer, Outbreak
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


class _Planned(NamedTuple):
    entry: Entry
    past: Past
    # The index of the edit that made it, if one did.
    edit: int | None = None


class CannotMend(CompanionError):
    """`play` could not have been made after the change; or else the edit at this index fails."""

    def __init__(self, play: Entry | None, edit: int | None, cause: Impossible) -> None:
        super().__init__(str(cause))
        self.play = play
        self.edit = edit
        self.state = cause.state
        self.refusal = cause.refusal


def can_mend(state: State) -> bool:
    """A dealt deck's past was the companion's own doing, and a rerun could show private cards."""
    table = state.table
    return table.infection_deck == table.player_deck == "real" and not state.hides_hands


def plan_mend(timeline: Sequence[Entry], edits: Sequence[Edit]) -> Mend:
    index = {entry.revision: at for at, entry in enumerate(timeline) if entry.commands}
    if not edits or any(edit.play not in index for edit in edits):
        raise Refusal("no-such-play")
    first = min(index[edit.play] for edit in edits)
    base, before = timeline[first - 1], timeline[-1].state
    if not can_mend(base.state):
        raise Refusal("cannot-mend")
    edited = [it for pair in pairwise(timeline[first - 1 :]) for it in _edited(*pair, edits)]
    try:
        replayed, notes = rerun(
            base.state, [it.past for it in edited], ends_asking=rules.prompt(before).is_question
        )
    except Impossible as cause:
        entry, _, edit = edited[cause.index]
        raise CannotMend(entry if edit is None else None, edit, cause) from None
    plays = [(edited[play.source].entry, play) for play in replayed]
    return Mend(before, replayed[-1].state if replayed else base.state, notes, base, plays)


def _edited(earlier: Entry, entry: Entry, edits: Sequence[Edit]) -> list[_Planned]:
    inserted = []
    kept = _Planned(entry, Past(entry.commands, entry.effects, earlier.state.infection))
    for index, edit in enumerate(edits):
        if edit.play != entry.revision:
            continue
        if bool(edit.commands) == (edit.action == "remove"):
            raise Refusal("unused-field" if edit.commands else "field-needed", field="commands")
        if edit.action == "insert":
            inserted.append(_Planned(entry, Past(edit.commands), index))
        else:
            # The old effects say which city each answer was about.
            same_questions = _replies(edit.commands) == _replies(entry.commands)
            past = Past(edit.commands, entry.effects if same_questions else ())
            kept = _Planned(entry, past, index)
    return [it for it in (*inserted, kept) if it.past.commands]


def _replies(commands: Sequence[Command]) -> list[type]:
    return [type(it) for it in commands if isinstance(it, Answer | Outbreak)]

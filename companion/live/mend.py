"""Changing, inserting or removing past entries of a game with real decks."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from companion.errors import CompanionError
from companion.rules import Command, Refusal, State
from companion.rules.mending import Impossible, Past, Replayed, rerun
from companion.rules.model.infection_deck import InfectionDeck
from companion.storage.model import Entry
from companion.values import replace


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    action: Literal["change", "insert", "remove"]
    # The revision of a play in force. An insertion comes just before it.
    play: int
    commands: Annotated[tuple[Command, ...], Meta(max_length=8)] = ()


class Mend(NamedTuple):
    before: State
    after: State
    # The last entry that stays as it was, and what gives the plays that now follow it.
    base: Entry
    plays: Callable[[], Iterator[tuple[Entry, Replayed]]]


class _Planned(NamedTuple):
    # Without its own state: a long game's would not fit in memory.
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
    return not (state.table.deals_cards or state.hides_hands)


def plan_mend(line: Sequence[int], read: Callable[[int], Entry], edits: Sequence[Edit]) -> Mend:
    """`line` has the revisions of the start and the plays in force."""
    if not edits or not all(it.play in line[1:] and read(it.play).commands for it in edits):
        raise Refusal("no-such-play")
    line = line[min(line.index(it.play) for it in edits) - 1 :]
    base, before = read(line[0]), read(line[-1]).state
    if not can_mend(base.state):
        raise Refusal("cannot-mend")

    def deck_at(revision: int) -> InfectionDeck:
        return read(revision).state.infection

    edited = [
        it
        for earlier, own in pairwise(line)
        for it in _edited(replace(read(own), state=base.state), partial(deck_at, earlier), edits)
    ]
    past = [it.past for it in edited]

    def plays() -> Iterator[tuple[Entry, Replayed]]:
        return ((edited[it.source].entry, it) for it in rerun(base.state, past))

    after = base.state
    try:
        for _, play in plays():
            after = play.state
    except Impossible as cause:
        entry, _, edit = edited[cause.index]
        raise CannotMend(read(entry.revision) if edit is None else None, edit, cause) from None
    return Mend(before, after, base, plays)


def _edited(
    entry: Entry, deck: Callable[[], InfectionDeck], edits: Sequence[Edit]
) -> list[_Planned]:
    inserted = []
    kept = _Planned(entry, Past(entry.commands, deck))
    for index, edit in enumerate(edits):
        if edit.play != entry.revision:
            continue
        if bool(edit.commands) == (edit.action == "remove"):
            raise Refusal("unused-field" if edit.commands else "field-needed", field="commands")
        if edit.action == "insert":
            inserted.append(_Planned(entry, Past(edit.commands), index))
        else:
            kept = _Planned(entry, Past(edit.commands), index)
    return [it for it in (*inserted, kept) if it.past.commands]

"""The live game as subscribers see it."""

from msgspec import Struct

from companion.narration import Narration
from companion.rules import State
from companion.storage.model import Entry, Kind, Recovery, Source


class Snapshot(Struct, frozen=True, kw_only=True):
    """The live game at one revision."""

    revision: int
    game: int
    state: State
    # How this revision came about.
    kind: Kind
    source: Source
    # The start or play that led to the state, which the next undo takes back.
    latest: Entry
    # The play that this revision took back, if it is an undo.
    undone: Entry | None = None
    can_redo: bool = False
    # Where hands are private, the seats whose hands this snapshot shows.
    seats: tuple[int, ...] = ()
    # What the table is told, and how far it has read. It is the same for every seat.
    narration: Narration = Narration()
    # Rises whenever the narration's habits change, until a restart.
    habit_changes: int = 0
    # The same, whenever a game is deleted, or a box, a campaign or the backups change.
    history_changes: int = 0
    # The id of the campaign that this game belongs to.
    campaign: str | None = None
    # Until another game takes this one's place.
    recovery: Recovery | None = None
    # The last automatic backup could not be made.
    backup_failed: bool = False
    # Who caused this snapshot. Going on, or a new habit, gives one at the same revision.
    moved_by: Source = "panel"

    @property
    def moment(self) -> tuple[int, int, int]:
        """Rises whenever the table is to be shown something else."""
        return self.revision, self.narration.moves, self.habit_changes + self.history_changes

    @property
    def can_undo(self) -> bool:
        return self.latest.parent is not None

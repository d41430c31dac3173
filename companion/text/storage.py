"""What came of damage, a backup or a restore, in words."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from companion.storage.model import Recovery
from companion.text.names import join
from companion.text.words import Words

if TYPE_CHECKING:
    from companion.storage.backups.restoring import Preview, Restored

MOST_NAMED = 8


def recovery_lines(words: Words, it: Recovery) -> list[str]:
    """What matters most to the table comes first."""
    if not it.games:
        gone = words.say("None could be recovered. The file is set aside, not deleted.")
        return [gone, *losses(words, it)]
    lines = [words.say("The last plays were lost: check the board.")] * it.went_back
    lines.append(words.plural("{n} game was recovered.", "{n} games were recovered.", it.games))
    return lines + losses(words, it)


def losses(words: Words, it: Recovery) -> list[str]:
    lines = []
    if it.shortened:
        games = _some(words, it.shortened)
        lines.append(words.say("Plays may be missing from game {games}.", games=games))
    if it.lost:
        lines.append(words.say("Nothing is left of game {games}.", games=_some(words, it.lost)))
    if it.boxes_in_doubt:
        lines.append(words.say("Check your boxes and campaigns: one may have lost changes."))
    return lines


def restored_lines(words: Words, restored: "Restored") -> list[str]:
    lines = [
        words.say(
            "Restored. Games: {games}. Boxes: {boxes}. Campaigns: {campaigns}.",
            games=restored.games,
            boxes=restored.boxes,
            campaigns=restored.campaigns,
        ),
        *_remarks(words, restored),
    ]
    if restored.kept:
        lines.append(words.say("What was here before is kept as {file}.", file=restored.kept))
    return lines


def contents_lines(words: Words, preview: "Preview") -> list[str]:
    lines = [words.plural("{n} game", "{n} games", preview.games)]
    if preview.campaigns:
        lines.append(words.say("Campaigns: {names}", names=_some(words, preview.campaigns)))
    if preview.boxes:
        lines.append(words.say("Boxes: {names}", names=_some(words, preview.boxes)))
    return lines


def adding_lines(words: Words, added: "Restored") -> list[str]:
    if not (added.games or added.boxes or added.campaigns):
        return [words.say("All of it is here already.")]
    counts = {"games": added.games, "boxes": added.boxes, "campaigns": added.campaigns}
    return [
        words.say(
            "New or newer. Games: {games}. Boxes: {boxes}. Campaigns: {campaigns}.", **counts
        ),
        *_remarks(words, added),
    ]


def replacing_lines(words: Words, replaced: "Restored") -> list[str]:
    games, names, _ = replaced.removed
    lines = []
    if games:
        lines.append(
            words.plural(
                "{n} game here is removed, or loses plays.",
                "{n} games here are removed, or lose plays.",
                games,
            )
        )
    if names:
        lines.append(words.say("Removed or changed: {names}.", names=_some(words, names)))
    return [*(lines or [words.say("Nothing here is lost.")]), *_remarks(words, replaced)]


def _remarks(words: Words, restored: "Restored") -> Iterator[str]:
    """They read the same before a restore and after it."""
    if count := restored.already_here:
        yield words.plural("{n} game was here already.", "{n} games were here already.", count)
    if count := restored.further:
        yield words.plural(
            "{n} game was played further in the backup, and goes on from there.",
            "{n} games were played further in the backup, and go on from there.",
            count,
        )
    if count := restored.split:
        yield words.plural(
            "{n} game went on differently there. Both copies are kept.",
            "{n} games went on differently there. Both copies are kept.",
            count,
        )
    for name, new_name in restored.renamed[:MOST_NAMED]:
        yield words.say(
            "The backup's “{name}” differs from yours, and is kept as “{new_name}”.",
            name=name,
            new_name=new_name,
        )
    if count := len(restored.removed.spared):
        yield words.plural(
            "{n} game with private hands is not in the backup, and stays.",
            "{n} games with private hands are not in the backup, and stay.",
            count,
        )
    if restored.reshuffled:
        yield words.plural(
            "{n} game under way goes on with its unseen cards shuffled anew.",
            "{n} games under way go on with their unseen cards shuffled anew.",
            restored.reshuffled,
        )
    if restored.recovery:
        yield from (words.say("The file was damaged."), *losses(words, restored.recovery))


def _some(words: Words, names: Sequence[object]) -> str:
    return join(words, map(str, names[:MOST_NAMED])) + "…" * (len(names) > MOST_NAMED)

"""What came of damage, a backup or a restore, in words."""

from typing import TYPE_CHECKING

from companion.storage.model import Recovery
from companion.text.names import join
from companion.text.words import Words

if TYPE_CHECKING:
    from companion.storage.backups.restoring import Restored

MOST_NAMED = 8


def recovery_lines(words: Words, it: Recovery) -> list[str]:
    """What matters most to the table comes first."""
    if not it.games:
        return [words.say("None could be recovered. The file is set aside, not deleted.")]
    lines = [words.say("The last plays were lost: check the board.")] * it.went_back
    lines.append(words.plural("{n} game was recovered.", "{n} games were recovered.", it.games))
    return lines + losses(words, it)


def losses(words: Words, it: Recovery) -> list[str]:
    lines = []
    if it.shortened:
        games = _numbers(words, it.shortened)
        lines.append(words.say("Plays may be missing from game {games}.", games=games))
    if it.lost:
        lines.append(words.say("Nothing is left of game {games}.", games=_numbers(words, it.lost)))
    return lines


def restored_lines(words: Words, it: "Restored") -> list[str]:
    lines = [
        words.say(
            "Restored. Games: {games}. Boxes: {boxes}. Campaigns: {campaigns}.",
            games=it.games,
            boxes=it.boxes,
            campaigns=it.campaigns,
        )
    ]
    if here := it.already_here:
        lines.append(
            words.plural("{n} game was here already.", "{n} games were here already.", here)
        )
    if it.reshuffled:
        lines.append(
            words.plural(
                "{n} game under way goes on with its unseen cards shuffled anew.",
                "{n} games under way go on with their unseen cards shuffled anew.",
                it.reshuffled,
            )
        )
    if it.recovery:
        lines += [words.say("The file was damaged."), *losses(words, it.recovery)]
    if it.kept:
        lines.append(words.say("What was here before is kept as {file}.", file=it.kept))
    return lines


def _numbers(words: Words, games: tuple[int, ...]) -> str:
    return join(words, map(str, games[:MOST_NAMED])) + "…" * (len(games) > MOST_NAMED)

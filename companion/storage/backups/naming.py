"""Names and limits for the boxes and campaigns that a backup adds."""

import re
from collections.abc import Iterable
from itertools import count

from companion.boxes.names import exact
from companion.boxes.shelf import MOST_BOXES
from companion.errors import Phrase
from companion.rules import Box
from companion.rules.model.box import LONGEST_NAME
from companion.typed_files import BadFile

# A name in the backup, and the one that it gets here.
Renaming = tuple[str, str]


def stem(name: str) -> str:
    """Without its number, and short enough to take one."""
    return re.sub(r" \(\d+\)$", "", name)[: LONGEST_NAME - len(" (100)")]


def free_name(name: str, others: Iterable[Box]) -> str:
    """The name itself, or "Name (2)" and so on if one of the others has it."""
    used = {exact(box.name) for box in others}
    names = (f"{stem(name)} ({number})" if number > 1 else name for number in count(1))
    return next(name for name in names if exact(name) not in used)


def check_count(before: int, after: int) -> None:
    if after > max(before, MOST_BOXES):
        raise BadFile(
            Phrase("That would make over {most} boxes or campaigns. Delete some.", most=MOST_BOXES)
        )

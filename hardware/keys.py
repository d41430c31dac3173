"""The panel's keys, by what they mean rather than where they are wired."""

from typing import Literal, get_args

# "menu" is Outbreak held down, or the stick pushed right.
Key = Literal["draw", "epidemic", "outbreak", "undo", "up", "down", "menu"]
KEYS: tuple[Key, ...] = get_args(Key)

"""A worn card. The part asserts, and returns a line on what it saw."""

import faulthandler
import logging
import random
import shutil
from collections import Counter

from tests.support.damage import judge, six_games, spoil

HANG_SECONDS = 30


def damage(folder, times=500):
    """Flips and cuts in the database and its log, in turn with a backup and without."""
    logging.disable(logging.WARNING)
    dice, seen = random.Random(1), Counter()
    both = [six_games(folder / str(it), backed_up=it) for it in (False, True)]
    for number in range(times):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        played = both[number % 2]
        copy = shutil.copytree(played.folder, folder / "copy")
        how = spoil(copy, dice)
        seen[f"{'with' if played.backed_up else 'no'} backup: {judge(played, copy, how)}"] += 1
        shutil.rmtree(copy)
    faulthandler.cancel_dump_traceback_later()
    return f"{times} tries: {dict(sorted(seen.items()))}"

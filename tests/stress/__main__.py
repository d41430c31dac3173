"""The stress run, or the parts named. Everything stays on loopback and in a temporary folder."""

import sys
import tempfile
import time
from pathlib import Path

from tests.stress.abuse import bad_requests, stalls
from tests.stress.damage import damage
from tests.stress.endurance import kills, many_games, races

PARTS = {part.__name__: part for part in (kills, damage, races, stalls, many_games, bad_requests)}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        print(f"{name}: {PARTS[name](Path(folder))} ({time.monotonic() - start:.0f} s)", flush=True)

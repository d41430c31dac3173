"""Figures printed beside their targets."""

import shutil
import statistics
import time

# From one play to the next, so that it comes while the last one's speech is being made.
WHILE_SPEAKING = 0.04
QUIET_SECONDS = 10


def unheard_speech():
    """espeak-ng doing all of its work, with the sound thrown away."""
    if not shutil.which("espeak-ng"):
        raise SystemExit("This is measured with speech on: sudo apt install espeak-ng")
    return ["espeak-ng", "--stdin", "--stdout"]


def p99(figures):
    return statistics.quantiles(figures, n=100)[-1]


def shown(name, figure, unit, target=None):
    """Prints one figure, and returns whether it holds."""
    holds = target is None or figure <= target
    goal = "" if target is None else f" (target: at most {target:g}){'' if holds else ' MISSED'}"
    print(f"{name}: {figure:.3g}{unit}{goal}", flush=True)
    return holds


def progress(items, what):
    """Each of the items, saying now and then how far it has come."""
    items, said = list(items), time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() > said + QUIET_SECONDS:
            print(f"  … {done} of {len(items)} {what}", flush=True)
            said = time.monotonic()
        yield item

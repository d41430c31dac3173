"""A cap on the work that one set of figures may take, so that no box can make them hang."""

import threading
from collections.abc import Callable
from contextlib import ExitStack

from companion.rules import Box

# In steps, each about a microsecond on a laptop.
THIS_TURN = 1_000_000
ADVICE = LOOK_AHEAD = 3_000_000
# For the cards under a challenge, where a step keeps up to 200 bytes. A round is left out rather
# than waited for.
TURNS_CARDS = 250_000
ROUND = 88_000
# Past so many such steps, work waits for its turn, so that several phones cost no more than one.
LIGHT = 30_000
# With so many cards, every count of ways is a long number.
MANY_CARDS = 200
CROWDED = 600_000
# The boards that one colour may be following at once, which bounds the memory.
MOST_PATHS = 30_000
# A step costs more as the map outgrows one machine word.
CITIES_A_WORD = 60
# From one checkpoint to the next, which is as long as a press can wait.
STEPS_A_CHECK = 100

_heavy_work = threading.Lock()


class TooLarge(Exception):
    pass


class Budget:
    def __init__(self, steps: int, box: Box, checkpoint: Callable[[], None] = lambda: None) -> None:
        steps = min(steps, CROWDED) if len(box.infection_cards) > MANY_CARDS else steps
        self._steps = steps // (1 + len(box.cities) // CITIES_A_WORD)
        self._checkpoint = checkpoint
        self._locks = ExitStack()
        self._waits_below = 0
        self._checks_below = self._steps

    def keeping_memory(self) -> ExitStack:
        """A context for work that holds memory. Past `LIGHT` steps, one thread runs at a time."""
        self._waits_below = self._steps - LIGHT
        return self._locks

    def spend(self, steps: int) -> None:
        """Counts work done and calls the checkpoint. Raises `TooLarge` once none is left."""
        self._steps -= steps
        if self._steps >= self._checks_below:
            return
        self._checks_below = max(self._steps - STEPS_A_CHECK, 0)
        if self._steps < 0:
            raise TooLarge
        if self._steps < self._waits_below:
            self._waits_below = 0
            self._locks.enter_context(_heavy_work)
        self._checkpoint()

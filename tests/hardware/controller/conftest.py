from functools import partial

import pytest

from companion.live import LiveGame
from tests.support.rig import Rig


@pytest.fixture
def rig(tmp_path):
    """Call it with a new game, and optionally a board's name."""
    with LiveGame(tmp_path) as live:
        yield partial(Rig, live)

"""In every language, the panel has each letter and cuts no text. PANEL_SEEDS lengthens the run."""

import os
import random
from pathlib import Path

import pytest

from companion import rules
from companion.live import LiveGame
from companion.text import Words
from hardware.screens.icons import SIGNS
from hardware.screens.lettering import LARGE, _lacks
from tests.hardware.controller.frames import assert_whole
from tests.support.repeats import some_of
from tests.support.rig import Rig
from tools.gallery import screen_of
from tools.scenes import SCENES
from tools.translations import TRANSLATED, forms, translations

ON_THE_PANEL = ("hardware/", "companion/text/", "companion/app/doctor/")
GAMES = (
    {"shields": ("medic", "quarantine-specialist"), "assistance": "all"},
    {"infection_deck": "real", "edition": 1, "assistance": "off"},
    {"box": "nine-cities", "infection_deck": "real"},
    {"tracking": "full", "player_deck": "dealt", "epidemics": 4},
    {"tracking": "full", "infection_deck": "real", "hands": "open"},
)
KEYS = ("draw",) * 6 + ("outbreak",) * 5 + ("epidemic", "epidemic", "undo", "menu", "up", "down")


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_font_has_every_letter(language):
    letters = {
        letter
        for message in translations(language)
        if any(place.startswith(ON_THE_PANEL) for place, _ in message.locations)
        for letter in "".join(forms(message.string))
    }
    assert len(letters) > 50
    assert [it for it in letters - {*SIGNS} if not it.isspace() and _lacks(it, LARGE)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_scene_of_the_gallery_fits(tmp_path, language):
    assert_whole(screen_of(it, Path(tmp_path, it.name), language) for it in SCENES)


@some_of("language", TRANSLATED, keep=[0])
def test_random_play_cuts_no_text(tmp_path, language):
    seen = []
    for seed in range(len(GAMES) * int(os.environ.get("PANEL_SEEDS", "1"))):
        dice, board = random.Random(seed), ("waveshare-hat", "breadboard")[seed % 2]
        with LiveGame(tmp_path / str(seed)) as live:
            game = rules.NewGame(seed=seed, **GAMES[seed % len(GAMES)])
            panel = Rig(live, game, board, Words(language))
            for _ in range(250):
                if (
                    dice.random() < 0.3
                    and (legal := rules.legal(panel.state))
                    and not private(panel)
                ):
                    panel.phone(dice.choice(legal))
                key = dice.choice(KEYS)
                panel.press(key if panel.board.has_stick or key not in ("up", "down") else "draw")
            seen += panel.seen
    assert len({screen.kind for screen in seen}) >= 15
    assert_whole(seen)


def private(panel):
    return panel.state.table.hands == "private"

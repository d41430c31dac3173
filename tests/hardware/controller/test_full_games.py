"""Random whole games with everything tracked, played by phone and by key.

PANEL_GAMES sets how many are played for each pair of decks.
"""

import os
import random
import re
from itertools import product

import pytest

from companion import rules
from companion.live import privacy
from companion.rules import NewGame, Seat
from companion.rules.commands import Draw, Epidemic, Intensify, Take
from hardware.screens import Choices
from tests.hardware.controller.frames import assert_whole
from tests.support.rig import PHONE, words_on

GAMES = range(int(os.environ.get("PANEL_GAMES", "1")))
DECKS = list(product(("dealt", "real"), repeat=2))
NAMES = ("W" * 40, "Maximiliana Wolkenstein", "", "Bo")
KEYS = ["draw"] * 4 + ["outbreak"] * 3 + ["epidemic", "undo", "menu", "up", "down"]
DOUBTS = re.compile("unless shielded|is on the board|≥")
BY_KEY = (Draw, Epidemic, Intensify)


class Players:
    """They play at random, by key or by phone."""

    def __init__(self, rig, decks, seed):
        self.chance = chance = random.Random(f"{decks}{seed}")
        game = NewGame(
            seed=seed,
            edition=chance.choice((1, 2, 2)),
            players=tuple(Seat(name=it) for it in chance.sample(NAMES, chance.randint(2, 4))),
            epidemics=chance.choice((5, 6)),
            tracking="full",
            infection_deck=decks[0],
            player_deck=decks[1],
            hands=chance.choice(("open", "private")),
        )
        self.box = rig(game, chance.choice(("waveshare-hat", "breadboard")))
        self.box.claim_seats()

    def play_to_the_end(self):
        for _ in range(1500):
            if self.box.state.outcome:
                return
            self.step()
            yield
        raise AssertionError(f"stuck at {words_on(self.box.screen)}")

    def step(self):
        panel, chance = self.box, self.chance
        screen, waiting = panel.screen, rules.prompt(panel.state)
        if screen.kind == "picker":
            panel.choose(chance.choice([it for it in panel.rows() if it != "other"]))
        elif screen.kind in ("end-actions", "refusal"):
            panel.press("outbreak")
        elif screen.kind == "pause" and panel.state.to_name and self.drew_an_epidemic():
            panel.press("epidemic")
        elif self.needs_a_phone(waiting) or chance.random() < 0.4:
            self.use_the_phone(waiting)
        else:
            panel.press("draw")

    def needs_a_phone(self, waiting):
        is_read = self.box.screen.kind in ("pause", "forecast")
        return is_read and waiting.type in ("take", "discard", "forecast")

    def drew_an_epidemic(self):
        return self.chance.random() < rules.epidemic_chance(self.box.state)

    def use_the_phone(self, waiting):
        plays = privacy.legal_for(self.box.live.current(PHONE))
        if self.box.screen.kind not in ("turn", "pause"):
            plays = [it for it in plays if not isinstance(it, BY_KEY)]
        if self.box.state.phase == "intensify" or waiting.type == "setup":
            plays = [it for it in plays if not isinstance(it, Take)]
        if plays:
            kind = self.chance.choice(list(dict.fromkeys(map(type, plays))))
            self.box.phone(self.chance.choice([play for play in plays if type(play) is kind]))


@pytest.mark.parametrize("seed", GAMES)
@pytest.mark.parametrize("decks", DECKS, ids="-".join)
def test_stray_keys_and_restarts_never_strand_a_game(rig, decks, seed):
    players = Players(rig, decks, 1000 + seed)
    panel, chance = players.box, players.chance
    for _ in players.play_to_the_end():
        if chance.random() > 0.1:
            continue
        for key in chance.choices(KEYS, k=4):
            body = panel.screen.body
            row = panel.rows()[body.selected or 0] if isinstance(body, Choices) else ""
            leaves = key == "outbreak" and row in ("new-game", "only-cubes", "shut-down")
            if not leaves and (panel.board.has_stick or key not in ("up", "down")):
                panel.press(key, after=chance.choice((1, 30)))
        panel.restart()
    assert panel.screen.kind == "ending"
    assert_whole(panel.seen)
    assert [words for screen in panel.seen if DOUBTS.search(words := words_on(screen))] == []

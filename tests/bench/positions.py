"""The positions of seeded games in which no treat is recorded."""

import random

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer
from companion.rules.commands import Draw, Epidemic, Event, ForecastOrder, Outbreak
from tests.support.games import overflowing


def positions(seed, epidemics, players):
    """Every state of one game. Few full cities break out, so bounds drift up and games run long."""
    dice, secret = random.Random(seed), dealer.new_secret(seed)
    state = rules.start(edition_box(2), rules.NewGame(players=players, epidemics=epidemics))
    forecast_turn = dice.randint(2, 20)
    while not state.outcome:
        yield state
        waiting = rules.prompt(state)
        if (full := overflowing(state)) and dice.random() < 0.15:
            command = Outbreak(full[0])
        elif waiting.type == "forecast":
            command = ForecastOrder(waiting.cities)
        elif waiting.type == "turn" and state.turn == forecast_turn:
            command, forecast_turn = Event("forecast"), None
        elif waiting.type != "setup" and dice.random() < rules.epidemic_chance(state):
            command = Epidemic()
        else:
            command = Draw()
        state = rules.apply(state, dealer.deal(state, command, secret)).state


def sixty_games():
    for seed in range(60):
        yield from positions(seed, epidemics=4 + seed % 3, players=2 + seed // 3 % 3)

"""Whether things happen as often as the odds say. Run as `python -m tests.bench.calibration`.

A table shuffles both decks, plays by the rulebook and records every treat. Before each turn's
player cards the companion gives its odds, and the table then plays the whole turn on its own board.
Each turn gives one forecast of each kind, so that the trials within a decile are uncorrelated.
"""

import random
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from math import sqrt

from companion.odds import odds
from tests.bench.report import progress
from tests.support.games import Game, overflowing
from tests.support.rulebook import (
    COLOUR,
    RATES,
    SETUP_CUBES,
    Board,
    InfectionPile,
    stack_player_deck,
)

GAMES = 3000
FEWEST_TURNS = 20_000
MOST_ERRORS = 3


def turns(seed):
    """For each turn of one game, by kind: the chance given, and whether it happened."""
    dice, players, epidemics = random.Random(seed), 2 + seed // 3 % 3, 4 + seed % 3
    game, board, pile = Game(players=players, epidemics=epidemics), Board(), InfectionPile(dice)
    player_cards, seen = stack_player_deck(dice, players, epidemics), 0
    treats = dice.randint(1, 4)

    def turn_card(cubes, *, epidemic=False):
        city = pile.bottom() if epidemic else pile.top(1)[0]
        pile.turn(city, bottom=epidemic)
        losses = board.infect(city, cubes, lambda *_: False)
        if epidemic:
            pile.intensify()
        if not game.state.outcome:
            game.send("epidemic" if epidemic else "draw", city=city)
            while full := overflowing(game.state):
                game.send("outbreak", city=full[0])
            if losses and not game.state.outcome:
                game.send("set-outcome", outcome="cubes")
        return city, losses

    for cubes in SETUP_CUBES:
        turn_card(cubes)
    while len(player_cards) >= 2 and not game.state.outcome:
        for _ in range(treats):
            if spots := sorted(+board.cubes):
                city, colour = spot = dice.choice(spots)
                board.cubes[spot] -= 1
                game.send("set-cubes", city=city, colour=colour, cubes=board.cubes[spot])
        assert game.state.outbreaks == board.outbreaks
        assert all(game.state.count(*spot) == cubes for spot, cubes in board.cubes.items())
        given, outbreaks = odds(game.state), board.outbreaks
        watched = dice.choice([city for city in COLOUR if given.cities[city].drawn])
        drawn = player_cards.pop(0) + player_cards.pop(0)
        seen += drawn
        struck = [turn_card(3, epidemic=True) for _ in range(drawn)]
        infected = [turn_card(1) for _ in range(RATES[seen])]
        yield {
            "an epidemic": (1 - given.epidemics[0], drawn > 0),
            "an outbreak": (given.outbreak, board.outbreaks > outbreaks),
            "a loss": (given.loss, any(losses for _, losses in struck + infected)),
            "a city's card": (given.cities[watched].drawn, watched in dict(infected)),
        }


def whole_game(seed):
    return list(turns(seed))


def standard_errors(trials):
    """How far the count of hits lies from the sum of the chances."""
    miss = sum(happened - chance for chance, happened in trials)
    spread = sqrt(sum(chance * (1 - chance) for chance, _ in trials))
    return miss / spread if spread else float("inf") if miss else 0.0


def main():
    deciles, played = defaultdict(lambda: defaultdict(list)), 0
    with ProcessPoolExecutor() as pool:
        played_out = pool.map(whole_game, range(GAMES), chunksize=20)
        games = [next(played_out) for _ in progress(range(GAMES), "games")]
    for game in games:
        for forecasts in game:
            played += 1
            for kind, (chance, happened) in forecasts.items():
                deciles[kind][min(int(chance * 10), 9)].append((chance, happened))
    errors = []
    for kind, by_decile in deciles.items():
        print(f"The chance of {kind}:\n  decile   turns   given  happened  standard errors")
        for decile, trials in sorted(by_decile.items()):
            given, happened = (sum(column) / len(trials) for column in zip(*trials, strict=True))
            errors.append(standard_errors(trials))
            print(
                f"  {decile + 1:6} {len(trials):7} {given:7.3f} {happened:9.3f} {errors[-1]:+16.2f}"
            )
    worst = max(map(abs, errors))
    print(
        f"{played} turns of {GAMES} games: the worst of {len(errors)} deciles is {worst:.2f} "
        f"standard errors out (target: at most {MOST_ERRORS})"
    )
    return played >= FEWEST_TURNS and worst <= MOST_ERRORS


if __name__ == "__main__":
    sys.exit(not main())

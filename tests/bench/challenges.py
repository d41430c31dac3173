"""The odds under each challenge, over whole games. Run as `python -m tests.bench.challenges`."""

import gc
import random
import statistics
import sys
import time

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer
from companion.odds import advice, look_ahead, odds
from companion.rules import NewGame
from companion.rules.commands import Draw, Epidemic, Event, Outbreak, SetCubes
from tests.bench.report import p99, progress, shown
from tests.support.expanded.book import EMERGENCIES, MUTATION_EVENTS, stack_player_deck
from tests.support.games import overflowing

GAMES = 8
TABLES = [
    ("virulent-strain",),
    ("mutation",),
    ("virulent-strain", "mutation"),
    ("virulent-strain", "worldwide-panic"),
    ("superbug",),
    ("emergency-events",),
]


def positions(challenges, seed):
    """Four players and five epidemics. Three cubes a turn are treated, and recorded."""
    dice, secret, box = random.Random(seed), dealer.new_secret(seed), edition_box(2)
    state = rules.start(box, rules.fitted(NewGame(challenges=challenges), box))
    cards, owed = stack_player_deck(dice, challenges, 4, 5), []
    while not state.outcome:
        yield state
        waiting = rules.prompt(state).type
        if waiting == "turn" and not overflowing(state):
            state = treated(state)
            drawn = filter(None, cards[state.player_deck.drawn :][:2])
            owed = sorted(drawn, key=lambda it: it not in EMERGENCIES + MUTATION_EVENTS)
        if full := overflowing(state):
            command = Outbreak(full[0], colour=state.card.colour)
        elif waiting == "choice":
            command = rules.legal(state)[0]
        elif owed and waiting != "bottom":
            card = owed.pop(0)
            named = None if card == "epidemic" else card
            command = Event(card) if card in EMERGENCIES + MUTATION_EVENTS else Epidemic(card=named)
        else:
            command = Draw()
        state = rules.apply(state, dealer.deal(state, command, secret)).state


def treated(state):
    for _ in range(3):
        counts = [(n, city, of) for of, held in state.cubes.items() for city, n in held.items()]
        for count, city, colour in sorted(counts)[-1:]:
            state = rules.apply(state, SetCubes(city, colour, count - 1)).state
    return state


def timed(work, state):
    start = time.perf_counter()
    return work(state), (time.perf_counter() - start) * 1000


def main():
    holds = True
    for challenges in TABLES:
        states = [
            it for seed in progress(range(GAMES), "games") for it in positions(challenges, seed)
        ]
        # A daemon holds one state, and should not pay for sweeping these.
        gc.collect()
        gc.freeze()
        figures, now = zip(*(timed(odds, it) for it in progress(states, "turns")), strict=True)
        rounds, later = zip(
            *(timed(look_ahead, it) for it in progress(states, "rounds")), strict=True
        )
        both = [
            ms + timed(advice, it)[1]
            for ms, it in progress(zip(later, states, strict=True), "tips")
        ]
        print(f"{' with '.join(challenges)}, over {len(states)} positions:")
        holds &= shown("  the odds, median", statistics.median(now), " ms", 5)
        holds &= shown("  p99", p99(now), " ms", 50)
        holds &= shown("  worst", max(now), " ms", 150)
        holds &= shown("  look-ahead and advice, p99", p99(both), " ms", 100)
        for name, present in (
            ("this turn's cards", [bool(it.cities) for it in figures]),
            ("a round's cards", [bool(it.cities) for it in rounds]),
            ("outbreak figures", [it.outbreak is not None for it in figures]),
        ):
            shown(f"  positions with {name}", 100 * statistics.mean(present), "%")
    return holds


if __name__ == "__main__":
    sys.exit(not main())

"""Which piles a turn takes its cards from. That depends on their sizes alone."""

from typing import NamedTuple

from companion.odds.situation import Turn


class Plan(NamedTuple):
    """Piles are numbered from the bottom, and each epidemic adds one on top."""

    # For each epidemic, the pile that gives its card and that pile's size.
    bottoms: tuple[tuple[int, int], ...]
    # For each pile that the infect step reaches: the pile, its size, and the cards taken.
    tops: tuple[tuple[int, int, int], ...]
    # What is left afterwards.
    sizes: tuple[int, ...]
    discard: int


def plan(sizes: tuple[int, ...], discard: int, turn: Turn) -> Plan:
    left, bottoms, tops = list(sizes), [], []
    for _ in range(turn.epidemics):
        pile = next((index for index, size in enumerate(left) if size), None)
        if pile is None:
            break
        bottoms.append((pile, left[pile]))
        left[pile] -= 1
        left.append(discard + 1)
        discard = 0
    wanted = turn.cards
    for pile in reversed(range(len(left))):
        if taken := min(wanted, left[pile]):
            tops.append((pile, left[pile], taken))
            left[pile] -= taken
            wanted -= taken
            discard += taken
    return Plan(tuple(bottoms), tuple(tops), tuple(left), discard)

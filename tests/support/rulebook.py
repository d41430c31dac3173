"""The board and the rulebook's way of infecting it. Shares no code or data with the product."""

import csv
from collections import Counter, deque
from pathlib import Path


def _rows(name):
    with (Path(__file__).parent / "board" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


CITIES = {row["id"]: row for row in _rows("cities.csv")}
COLOUR = {city: row["colour"] for city, row in CITIES.items()}
COLOURS = ("blue", "yellow", "black", "red")
LINKS = [(row["a"], row["b"]) for row in _rows("links.csv")]
NEIGHBOURS = {
    city: sorted(b if a == city else a for a, b in LINKS if city in (a, b)) for city in CITIES
}
RATES = (2, 2, 2, 3, 3, 4, 4)
SETUP_CUBES = (3, 3, 3, 2, 2, 2, 1, 1, 1)
HANDS = {2: 4, 3: 3, 4: 2}
CUBES_A_COLOUR = 24
LOSING_OUTBREAK = 8


class Board:
    def __init__(self):
        self.cubes = Counter()  # by (city, colour)
        self.outbreaks = 0

    def supply(self, colour):
        return CUBES_A_COLOUR - sum(n for (_, of), n in self.cubes.items() if of == colour)

    def infect(self, city, cubes, blocked):
        """Plays one card to its end, queuing outbreaks. Returns every loss that it brings."""
        colour = COLOUR[city]
        queue, broken = deque(), set()

        def offer(target, count):
            if target in broken or blocked(target, colour):
                return
            if self.cubes[target, colour] + count > 3:
                broken.add(target)
                queue.append(target)
            self.cubes[target, colour] = min(self.cubes[target, colour] + count, 3)

        offer(city, cubes)
        while queue:
            self.outbreaks += 1
            for neighbour in NEIGHBOURS[queue.popleft()]:
                offer(neighbour, 1)
        losses = {"cubes": self.supply(colour) < 0, "outbreaks": self.outbreaks >= LOSING_OUTBREAK}
        return {loss for loss, happened in losses.items() if happened}


class InfectionPile:
    """Shuffled packets, top first. It can be drawn from, or can check a dealer's cards."""

    def __init__(self, rng):
        self.rng = rng
        self.packets = [rng.sample(list(CITIES), len(CITIES))]
        self.discard = []

    def top(self, count):
        return [card for packet in self.packets for card in packet][:count]

    def bottom(self):
        return self.packets[-1][-1]

    def turn(self, city, *, bottom=False):
        self._take(city, -1 if bottom else 0)
        self.discard.append(city)

    def intensify(self):
        if self.discard:
            self.packets.insert(0, self.rng.sample(self.discard, len(self.discard)))
        self.discard = []

    def forecast(self, order):
        left = list(order)
        while left:
            reachable = [city for city in left if city in self.packets[0]]
            assert reachable, f"{left} cannot be among the top cards"
            left.remove(reachable[0])
            self._take(reachable[0], 0)
        self.packets[:0] = [[city] for city in order]

    def _take(self, city, index):
        assert city in self.packets[index], f"{city} cannot be at that end of the deck"
        self.packets[index].remove(city)
        if not self.packets[index]:
            del self.packets[index]


def stack_player_deck(rng, players, epidemics):
    """True for each epidemic card, top first."""
    piles = [[] for _ in range(epidemics)]
    for card in range(53 - players * HANDS[players]):
        piles[card % epidemics].append(False)
    for pile in piles:
        pile.insert(rng.randint(0, len(pile)), True)
    return [card for pile in piles for card in pile]

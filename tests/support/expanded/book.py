"""The expansions' rules for cards and cubes, sharing no code with the product.

Whatever needs a card is a generator. It yields "top" or "bottom" and is sent the card, or yields
the colours that tie for the strain and is sent one of them.
"""

from collections import Counter, deque

from tests.support.rulebook import COLOUR, COLOURS, NEIGHBOURS, SETUP_CUBES

RATES = (2, 2, 2, 3, 3, 4, 4, 4)
PURPLE_SUPPLY = {"mutation": 12, "worldwide-panic": 24, "superbug": 24}
BRINK_EPIDEMICS = (
    "chronic-effect", "complex-molecular-structure", "government-interference", "hidden-pocket",
    "rate-effect", "slippery-slope", "unacceptable-loss", "uncounted-populations",
)  # fmt: skip
LAB_EPIDEMICS = ("highly-contagious", "resistant-to-treatment")
MUTATION_EVENTS = ("the-mutation-intensifies", "the-mutation-spreads", "the-mutation-threatens")
EMERGENCIES = (
    "cdc-planes-grounded", "containment-failure", "disease-hot-spot", "disease-zones-expand",
    "limited-options", "logistics-failure", "patient-zero", "sanitation-breakdown",
    "time-runs-out", "widespread-panic",
)  # fmt: skip
A_ROUND = ("commercial-travel-ban", "infection-zone-ban", "improved-sanitation")


class Book:
    def __init__(self, challenges, players):
        self.challenges, self.players = set(challenges), players
        self.purple = next((it for it in challenges if it in PURPLE_SUPPLY), None)
        self.stock = dict.fromkeys(COLOURS, 24)
        if self.purple:
            self.stock["purple"] = PURPLE_SUPPLY[self.purple]
        self.cubes = Counter()
        self.outbreaks = self.epidemics = 0
        # Each city and colour that has broken out, as often as it has.
        self.broken = []
        self.ran_out = False
        self.cured, self.eradicated = set(), set()
        self.strain = None
        self.lasting = set()
        # For those that last a round: the turns that are left, this one included.
        self.turns_left = {}
        self.discard = [self.special] * {"mutation": 2, "superbug": 1, None: 0}[self.special]
        self.patient = None
        self.shielded = lambda _city, _colour: False

    @property
    def special(self):
        return self.purple and ("superbug" if self.purple == "superbug" else "mutation")

    @property
    def losses(self):
        found = {"cubes": self.ran_out, "outbreaks": self.outbreaks >= 8}
        return {way for way, happened in found.items() if happened}

    @property
    def has_won(self):
        if self.purple == "superbug":
            return len(self.cured) == 5 and "purple" in self.eradicated
        clear = not self.purple or "purple" in self.cured or not self.on_board("purple")
        return self.cured >= set(COLOURS) and clear

    def on_board(self, colour):
        return sum(count for (_, of), count in self.cubes.items() if of == colour)

    def has(self, effect, colour):
        return colour == self.strain and effect in self.lasting

    def play_event(self, card):
        self.lasting.add(card)
        if card in A_ROUND:
            self.turns_left[card] = self.players

    def end_turn(self):
        self.turns_left = {it: left - 1 for it, left in self.turns_left.items()}
        self.lasting -= {it for it, left in self.turns_left.items() if left <= 0}
        self.turns_left = {it: left for it, left in self.turns_left.items() if left > 0}

    def remove(self, city, colour, count):
        assert self.cubes[city, colour] >= count
        self.cubes[city, colour] -= count
        self.note_eradications()

    def note_eradications(self):
        self.eradicated |= {it for it in self.cured if not self.on_board(it)}

    # Cubes.

    def put(self, city, colour, count):
        """Returns whether some had no room."""
        room = 3 - self.cubes[city, colour]
        self.cubes[city, colour] += min(count, room)
        self.ran_out |= self.on_board(colour) > self.stock[colour]
        return count > room

    def infect(self, city, colour, count, *, even_if_gone=False):
        if (colour in self.eradicated and not even_if_gone) or self.shielded(city, colour):
            return
        waiting, chain = deque([city] * self.put(city, colour, count)), {city}
        while waiting:
            source = waiting.popleft()
            once = self.lasting & {"widespread-panic", "containment-failure"}
            self.lasting -= once
            self.broken.append((source, colour))
            self.outbreaks += 1 + self.has("slippery-slope", colour) + ("widespread-panic" in once)
            doubled = "containment-failure" in once or self.has("highly-contagious", colour)
            for near in NEIGHBOURS[source]:
                if near in chain or self.shielded(near, colour):
                    continue
                overflows = self.put(near, colour, 2 if doubled and source == city else 1)
                if overflows and "infection-zone-ban" not in self.lasting:
                    chain.add(near)
                    waiting.append(near)

    def _top_up(self, colour, has):
        for (city, of), count in list(self.cubes.items()):
            if (of, count) == (colour, has) and not self.shielded(city, colour):
                self.put(city, colour, 1)

    # Cards.

    def setup(self):
        for number, count in enumerate(SETUP_CUBES):
            city = yield "top"
            self.discard.append(city)
            purple = 0
            if number % 3 == 0:
                purple = {"worldwide-panic": number // 3 + 1, "superbug": 1}.get(self.purple, 0)
            self.cubes[city, COLOUR[city]] = count - purple * (self.purple == "superbug")
            self.cubes[city, "purple"] = purple

    def _bottom_city(self):
        while True:
            card = yield "bottom"
            self.discard.append(card)
            if card in COLOUR:
                return card

    def _fill_bottom(self):
        city = yield from self._bottom_city()
        self.infect(city, COLOUR[city], 3)
        if self.purple == "superbug" and self.cubes[city, "purple"]:
            self.infect(city, "purple", 1)

    def epidemic(self, card):
        """All but its Intensify."""
        self.epidemics += 1
        yield from self._fill_bottom()
        if card is None:
            return
        if self.strain is None:
            eligible = [it for it in self.stock if it != "purple" or self.purple != "mutation"]
            most = max(map(self.on_board, eligible))
            self.strain = yield tuple(it for it in eligible if self.on_board(it) == most)
        strain = self.strain
        if card == "uncounted-populations":
            self._top_up(strain, 1)
        elif card == "unacceptable-loss":
            self.stock[strain] -= max(min(4, self.stock[strain] - self.on_board(strain)), 0)
        elif card != "hidden-pocket":
            self.lasting.add(card)
        elif strain in self.eradicated:
            for city in {it for it in self.discard if COLOUR.get(it) == strain}:
                if not self.shielded(city, strain):
                    self.eradicated.discard(strain)
                    self.put(city, strain, 1)

    def special_card(self, card):
        """A Mutation event or an Emergency Event."""
        if card in EMERGENCIES:
            self.lasting -= {"cdc-planes-grounded", "limited-options"}
            self.discard += filter(None, [self.patient])
            self.patient = None
            self.lasting.add(card)
        elif "purple" in self.eradicated:
            return
        if card == "disease-hot-spot":
            yield from self._fill_bottom()
        elif card == "patient-zero":
            self.patient = yield from self._bottom_city()
            self.discard.pop()
        elif card == "the-mutation-intensifies":
            self._top_up("purple", 2)
        elif card in MUTATION_EVENTS:
            for count in (1, 1, 1) if card == "the-mutation-spreads" else (3,):
                self.infect((yield from self._bottom_city()), "purple", count)

    @property
    def rate(self):
        return 1 if "commercial-travel-ban" in self.lasting else RATES[self.epidemics]

    def step(self):
        if self.patient:
            self.infect(self.patient, COLOUR[self.patient], 1, even_if_gone=True)
        left = self.rate - ("infection-rumor" in self.lasting)
        left *= "one-quiet-night" not in self.lasting
        self.lasting -= {"one-quiet-night", "infection-rumor"}
        has_extended = converts = False
        while left:
            card = yield "top"
            alive = self.purple and "purple" not in self.eradicated
            if card == "superbug":
                self.discard += [card] * bool(alive)
                converts = alive
                continue
            self.discard.append(card)
            left -= 1
            colour = COLOUR.get(card, "purple")
            converts = converts and colour not in self.eradicated
            counted = {colour, "purple"} if converts else {colour}
            extends = any(self.has("rate-effect", it) for it in counted - self.eradicated)
            left += extends and not has_extended
            has_extended |= extends
            if card != "mutation":
                self._city_card(card, converts)
            elif alive:
                count = 2 if self.purple == "worldwide-panic" else 1
                self.infect((yield from self._bottom_city()), "purple", count)
            converts = False

    def _city_card(self, city, converts):
        had_purple = self.cubes[city, "purple"]
        colour = "purple" if converts and not had_purple else COLOUR[city]
        doubled = self.has("chronic-effect", colour) and not self.cubes[city, colour]
        self.infect(city, colour, 1 + doubled)
        if had_purple:
            self.infect(city, "purple", 1)


def stack_player_deck(rng, challenges, players, epidemics, *, lab=False):
    """Top first, with two events a player. None stands for a card that does nothing when drawn."""
    cards = [None] * (48 + 2 * players - players * {2: 4, 3: 3, 4: 2, 5: 2}[players])
    if {"mutation", "worldwide-panic"} & set(challenges):
        cards += MUTATION_EVENTS
    rng.shuffle(cards)
    piles = [cards[at::epidemics] for at in range(epidemics)]
    names = ["epidemic"] * epidemics
    if "virulent-strain" in challenges:
        names = rng.sample(BRINK_EPIDEMICS + LAB_EPIDEMICS * lab, epidemics)
    for pile, name, emergency in zip(piles, names, rng.sample(EMERGENCIES, epidemics), strict=True):
        pile += [name, *[emergency] * ("emergency-events" in challenges)]
        pile += [None] * ("superbug" in challenges)
        rng.shuffle(pile)
    return [card for pile in piles for card in pile]

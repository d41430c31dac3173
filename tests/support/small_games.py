"""Seeded, eventful games with so few infection cards that every order can be tried."""

import random

from msgspec.structs import replace

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer, state_view
from companion.rules import commands
from companion.rules.flow.next_card import intensified_deck
from tests.support.games import new_game, overflowing
from tests.support.rulebook import COLOUR, COLOURS, NEIGHBOURS

# Places where colours meet.
BORDERS = ("algiers", "istanbul", "madrid", "khartoum", "los-angeles", "chennai", "miami")
NOT_A_CITY = "blank"


def small_game(seed, length=14):
    """Yields each state, with whether a forced entry came before it."""
    dice = random.Random(seed)
    state, forced = _start(dice), False
    for _ in range(length):
        yield state, forced
        if state.outcome:
            return
        command = _choose(dice, state)
        if not rules.accepts(state, command):
            command = replace(command, force=True)
            if not rules.accepts(state, command):
                continue
            forced = True
        state = rules.apply(state, command).state


def small_full_game(seed, length=16):
    """The same boards in `full`, with shields near the cubes and hands near the limit."""
    dice, secret = random.Random(seed), dealer.new_secret(seed)
    while (board := _start(dice)).phase == "setup":
        pass
    view, near = state_view(board), [it for it in board.box.infection_cards if it in COLOUR]
    cards = [*board.box.events, *dice.sample(sorted(COLOUR), 23)]
    roles = [*dice.sample(["medic", "quarantine-specialist"], 2), "scientist", "dispatcher"]
    players = [
        {
            "role": role,
            "city": dice.choice(near if role == "medic" else NEIGHBOURS[dice.choice(near)]),
            "hand": cards[seat::4][: dice.choice([3, 7])],
        }
        for seat, role in enumerate(roles[: len(board.players)])
    ]
    fields = ("cubes", "cures", "outbreaks", "epidemics", "player_deck", "infection")
    chosen = new_game(
        tracking="full",
        epidemics=board.table.epidemics,
        infection_deck="real",
        player_deck=dice.choice(["dealt", "real"]),
        position={field: view[field] for field in fields} | {"players": players},
    )
    state = rules.start(board.box, chosen)
    for _ in range(length):
        yield state
        kinds = {}
        for play in rules.legal(state):
            if not isinstance(play, commands.Action) and getattr(play, "pawn", None) is None:
                kinds.setdefault(type(play), []).append(play)
        if len(kinds) > 1 and dice.random() < 0.5:
            kinds.pop(commands.Event, None)
        if not kinds or not state.infection.groups:
            return
        play = dice.choice(dice.choice(list(kinds.values())))
        if getattr(play, "card", None) == "forecast" and isinstance(play, commands.Event):
            play = replace(play, cities=intensified_deck(state).within_top(6)[:6])
        state = rules.apply(state, dealer.deal(state, play, secret)).state


def _start(dice):
    centre = dice.choice(BORDERS)
    area = sorted({far for near in NEIGHBOURS[centre] for far in (near, *NEIGHBOURS[near])})
    cards = [centre, *dice.sample(NEIGHBOURS[centre], 2), *dice.sample(area, 3)]
    cards = list(dict.fromkeys(cards))
    cards += dice.choices([*cards, NOT_A_CITY], k=dice.choice([0, 1, 2]))
    dice.shuffle(cards)
    blank = {NOT_A_CITY: {"en": "Blank"}} if NOT_A_CITY in cards else {}
    box = replace(
        edition_box(2), other_cards=blank, infection_cards=tuple(cards), setup_draw=(3, 2, 1)
    )
    choices = {
        "players": dice.choice([2, 2, 3, 4]),
        "epidemics": dice.choice([4, 5, 6, 6]),
        "infection_deck": "real",
        "shields": dice.choice([[], [], [], ["medic"], ["quarantine-specialist"]]),
    }
    fresh = rules.start(box, new_game(**choices))
    if dice.random() < 0.08:
        return fresh
    cures = {colour: dice.choice(["none"] * 5 + ["cured", "eradicated"]) for colour in COLOURS[1:]}
    cubes, crowding = {}, dice.choice([0.1, 0.4, 0.7])
    for city in area:
        for colour in dict.fromkeys((COLOUR[city], COLOUR[centre])):
            if cures.get(colour) != "eradicated" and dice.random() < crowding:
                cubes.setdefault(city, {})[colour] = dice.choice([1, 2, 3, 3])
    used = {colour: sum(held.get(colour, 0) for held in cubes.values()) for colour in COLOURS}
    box = replace(box, cubes={of: n + dice.choice([1, 3, 6, 24, 24]) for of, n in used.items()})
    deck = fresh.player_deck
    straddles = [end - 1 for end in deck.ends[:-1] if end % 2]
    drawn = dice.choice([*straddles, *straddles, *dice.sample(range(0, deck.size, 2), 4), 48])
    seen = sum(end <= drawn for end in deck.ends)
    first, second, third = sorted(dice.choices(range(len(cards) - 1), k=3))
    position = {
        "cubes": cubes,
        "cures": cures,
        "outbreaks": dice.choice([0, 0, 3, 6]),
        "epidemics": min(seen + (drawn not in straddles and dice.random() < 0.3), len(deck.ends)),
        "player_deck": {"drawn": drawn},
        "infection": {
            "discard": cards[:first],
            "groups": [cards[first:second], cards[second:third]],
        },
    }
    state = rules.start(box, new_game(**choices, position=position))
    doubt = dice.choice([0, 0.3, 1])
    return replace(state, confirmed=tuple(it for it in state.confirmed if dice.random() >= doubt))


def _choose(dice, state):
    waiting, roll = rules.prompt(state), dice.random()
    if full := overflowing(state):
        if dice.random() < 0.4:
            return commands.Outbreak(dice.choice(full))
        if dice.random() < 0.15:
            return commands.SetSupply(state.card.colour, dice.choice([1, 3]))
    if waiting.type == "forecast":
        return commands.ForecastOrder(tuple(dice.sample(waiting.cities, len(waiting.cities))))
    if waiting.type != "setup":
        if roll < 0.08:
            groups = intensified_deck(state).groups
            deck = [card for it in groups for card in dice.sample(it.cards, len(it.cards))]
            return commands.Event("forecast", cities=tuple(deck[:6]))
        if roll < 0.13:
            return commands.Event("one-quiet-night")
        if roll < 0.18 and state.infection.discard:
            return commands.Event("resilient-population", dice.choice(state.infection.discard))
        if roll < 0.35 and waiting.type == "intensify":
            return commands.Intensify()
    epidemic = waiting.type != "setup" and dice.random() < max(rules.epidemic_chance(state), 0.04)
    command = commands.Epidemic() if epidemic else commands.Draw()
    cards = rules.possible_cards(state, command)
    if cards and dice.random() < 0.04:
        cards = state.box.infection_cards
    return replace(command, city=dice.choice(cards)) if cards else command

"""A greedy team for `full` games. It reads only the public state and the list of legal plays."""

import random
from collections import Counter
from itertools import product

import msgspec

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer, state_view
from tests.support.games import command, new_game
from tests.support.rulebook import CITIES, COLOUR, NEIGHBOURS

DECKS = list(product(("dealt", "real"), repeat=2))


def _distances(origin):
    found, queue = {origin: 0}, [origin]
    for city in queue:
        for near in NEIGHBOURS[city]:
            if near not in found:
                found[near] = found[city] + 1
                queue.append(near)
    return found


DISTANCE = {city: _distances(city) for city in CITIES}


def best_play(view, plays):
    players, stations = view["players"], view["stations"]
    me = players[view["active"]]
    here, uncured = me["city"], {of for of, cure in view["cures"].items() if cure == "none"}
    held = [Counter(COLOUR.get(card) for card in it["hand"]) for it in players]
    needed = 4 if me["role"] == "scientist" else 5
    if any(held[view["active"]][colour] >= needed for colour in uncured):
        goal = min(stations, key=DISTANCE[here].get)
    else:
        danger = {city: max(cubes.values()) ** 2 for city, cubes in view["cubes"].items()}
        goal = max(danger, key=lambda it: danger[it] / (DISTANCE[here][it] + 1), default=here)

    def worth(seat, card):
        return held[seat][COLOUR[card]] * (COLOUR[card] in uncured) if card in COLOUR else 2

    def score(play):
        match play:
            case {"type": "cure"}:
                return 100
            case {"type": "event", "card": "rapid-vaccine-deployment"}:
                return 90
            case {"type": "store-event" | "role-action"}:
                return 60
            case {"type": "share", "card": card, "giver": giver, "receiver": receiver}:
                return 50 if worth(receiver, card) >= worth(giver, card) > 0 else -20
            case {"type": "treat", "colour": colour}:
                return 40 if goal == here else 9 * view["cubes"][here][colour]
            case {"type": "build"}:
                free = me["role"] == "operations-expert" or not worth(view["active"], here)
                return 45 if free and min(DISTANCE[here][it] for it in stations) > 1 else -20
            case {"type": "drive" | "shuttle-flight" | "dispatch"} if "pawn" not in play:
                return 10 * (DISTANCE[goal][here] - DISTANCE[goal][play["city"]])
            case {"type": "operations-flight", "city": city} if DISTANCE[goal][here] > 2:
                return 30 if city == goal else -20
            case {"type": "discard", "card": card, "seat": seat}:
                return -worth(seat, card)
            case {"type": "event", "card": "one-quiet-night"}:
                return 5
            case {"type": "draw" | "epidemic" | "take" | "forecast-order" | "choose"}:
                return 0
        return -20

    return max(plays, key=score)


def _any_play(dice, plays):
    """Each kind of play is as likely as another, however many ways it can be made."""
    kinds = {}
    for play in plays:
        kinds.setdefault(play["card"] if play["type"] == "event" else play["type"], []).append(play)
    if len(kinds) > 1 and dice.random() < 0.8:
        kinds.pop("draw", None)
    return dice.choice(dice.choice(list(kinds.values())))


def choices(seed):
    """Every 8 seeds cover both editions with each pair of decks. Half join a game under way."""
    dice, (infection_deck, player_deck) = random.Random(seed), DECKS[seed % 4]
    edition = 1 + seed // 4 % 2
    roles = edition_box(edition).roles
    players = [{"role": roles[(seed + 2 * n) % len(roles)]} for n in range(2 + seed % 3)]
    fields = {"edition": edition, "players": players, "epidemics": dice.choice([4, 5, 6])}
    fields |= {"tracking": "full", "infection_deck": infection_deck, "player_deck": player_deck}
    if seed // 8 % 2:
        stations = ["atlanta", *dice.sample(sorted(set(CITIES) - {"atlanta"}), 5)]
        cubes = {city: {COLOUR[city]: dice.randint(1, 3)} for city in dice.sample(list(CITIES), 7)}
        # The first pile's last card is next, so the first draw can hold two epidemics.
        drawn = {"player_deck": {"drawn": 8}, "player_discard": dice.sample(list(CITIES), 8)}
        fields |= {"epidemics": 6, "position": {"stations": stations, "cubes": cubes, **drawn}}
    return fields


def random_game(seed, fields=None):
    """Yields (state, view, legal plays, the play with its cards named, the result) to the end."""
    dice, secret = random.Random(seed), dealer.new_secret(seed)
    chosen = new_game(**fields or choices(seed))
    box = edition_box(chosen.edition)
    state, whim = rules.start(box, dealer.deal_table(box, chosen, secret)), dice.choice([0.1, 0.4])
    while not state.outcome:
        view, plays = state_view(state), msgspec.to_builtins(rules.legal(state))
        plays.sort(key=str)  # The same games, in whatever order the plays are listed.
        assert plays, "there is always a legal play"
        epidemics = [it for it in plays if it["type"] == "epidemic"]
        others = [it for it in plays if it["type"] != "epidemic"]
        if not others or (epidemics and state.to_name and dice.random() < 0.4):
            play = dice.choice(epidemics)
        elif dice.random() < whim:
            play = _any_play(dice, others)
        else:
            play = best_play(view, dice.sample(others, len(others)))
        if play["type"] == "forecast-order":
            play = play | {"cities": dice.sample(play["cities"], len(play["cities"]))}
        named = dealer.deal(state, command(**play), secret)
        result = rules.apply(state, named)
        yield state, view, plays, named, result
        state = result.state

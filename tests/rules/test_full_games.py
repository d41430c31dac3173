"""What holds throughout seeded games. For a bigger sample, set FULL_GAMES."""

import os
import random
from collections import Counter
from itertools import combinations, permutations, product
from types import SimpleNamespace

import msgspec
import pytest

from companion import rules
from companion.live import LiveGame, dealer, privacy
from companion.rules import Refusal, commands, effects
from companion.text import Words, effect_text
from tests.support.games import command, new_game
from tests.support.rulebook import CITIES, COLOUR, COLOURS, NEIGHBOURS, RATES, Board
from tests.support.team import choices, random_game
from tests.support.wording import assert_has_words

GAMES = int(os.environ.get("FULL_GAMES", 24))
EVENTS = ("airlift", "forecast", "government-grant", "one-quiet-night", "resilient-population")
CARDS = (*CITIES, *EVENTS)
MOVES = ("drive", "direct-flight", "charter-flight", "shuttle-flight", "dispatch")
ACTIONS = (*MOVES, "operations-flight", "build", "treat", "share", "cure", "store-event", "pass")
WAYS = {way: type(command(way, city="lima")) for way in MOVES}


@pytest.fixture(scope="module")
def games():
    return [list(random_game(seed)) for seed in range(GAMES)]


@pytest.fixture(scope="module")
def steps(games):
    return [step for game in games for step in game]


def parsed(plays):
    return msgspec.convert(plays, list[rules.Command])


def kind(play):
    return play.__struct_config__.tag


def test_the_games_reach_every_corner(steps):
    seen = Counter()
    for state, view, _, play, (after, happened) in steps:
        seen.update([kind(play), getattr(play, "card", None), view["prompt"]["type"]])
        seen.update(kind(effect) for effect in happened)
        seen[state.box.edition, state.players[state.active].role] += 1
        seen[state.box.edition, state.table.infection_deck, state.table.player_deck] += 1
        seen["seventh station"] += bool(getattr(play, "relocate", None))
        seen["double epidemic"] += after.epidemics_this_turn == 2
        seen["stored event played"] += after.player_removed != state.player_removed
    wanted = [*ACTIONS, *EVENTS, "discard", "take", "epidemic", "blocked", "broke-out"]
    wanted += ["seventh station", "double epidemic", "stored event played"]
    assert [name for name in wanted if not seen[name]] == []
    assert sum(isinstance(key, tuple) for key in seen) == 5 + 7 + 2 * 4


def test_cubes_cards_and_stations_are_conserved(steps):
    for *_, (state, _) in steps:
        for counts in state.cubes.values():
            assert sum(counts.values()) <= 24
            assert set(counts.values()) <= {1, 2, 3}
        deck = state.infection
        cards = [card for group in deck.groups for card in group.cards]
        assert sorted((*cards, *deck.discard, *deck.removed)) == sorted(CITIES)
        out = [card for card in state.player_discard if card != "epidemic"]
        out += state.player_removed
        out += [card for it in state.players for card in (*it.hand, it.stored) if card]
        assert len(set(out)) == len(out)
        assert set(out) <= set(CARDS)
        pending = state.to_name + state.epidemics_waiting + sum(p.unnamed for p in state.players)
        total = len(out) + pending + state.player_deck.left + state.epidemics
        assert total == 53 + state.table.epidemics
        assert 1 <= len(set(state.stations)) == len(state.stations) <= 6


def test_no_action_or_infection_comes_before_the_hand_limit(steps):
    for state, _, _, play, (_, happened) in steps:
        if kind(play) in ACTIONS or any(isinstance(it, effects.CardDrawn) for it in happened):
            assert max(len(it.hand) for it in state.players) <= 7


def test_only_actions_cost_actions_and_only_infecting_passes_the_turn(steps):
    for state, _, _, play, (after, _) in steps:
        if kind(play) != "draw" and state.phase != "setup":
            assert after.active == state.active
        if kind(play) in (*ACTIONS, "event", "forecast-order", "discard"):
            assert after.actions_left == state.actions_left - (kind(play) in ACTIONS) >= 0
            assert (after.turn, after.step) == (state.turn, state.step)
            assert after.player_deck == state.player_deck


def test_each_turn_has_one_infect_step_at_the_rate(games):
    for game in games:
        cards, quiet = 0, False
        for state, _, _, play, (after, happened) in game:
            quiet |= getattr(play, "card", None) == "one-quiet-night" and kind(play) == "event"
            drawn = sum(isinstance(it, effects.CardDrawn) and not it.setup for it in happened)
            if not cards and state.phase != "turn":
                skipped = quiet
            cards += drawn
            if state.phase in ("infect", "intensify") and after.phase == "turn":
                assert cards == (0 if skipped else RATES[after.epidemics])
                assert after.active == (state.active + 1) % len(state.players)
                assert after.actions_left == 4
                cards, quiet = 0, quiet and not skipped


def shielded(state, city, colour):
    at = {it.role: it.city for it in state.players}
    specialist = at.get("quarantine-specialist")
    return (
        state.cures[colour] == "eradicated"
        or (state.cures[colour] == "cured" and at.get("medic") == city)
        or (specialist is not None and city in (specialist, *NEIGHBOURS[specialist]))
    )


def cubes_of(state):
    return Counter({(city, of): n for of, held in state.cubes.items() for city, n in held.items()})


def test_the_board_follows_the_rulebook(steps):
    for state, _, _, play, (after, happened) in steps:
        board, losses, me = Board(), set(), state.players[state.active]
        board.cubes, board.outbreaks = cubes_of(state), state.outbreaks
        for it in happened:
            if isinstance(it, effects.CardDrawn) and it.setup:
                board.cubes[it.city, COLOUR[it.city]] = 3 - (it.number - 1) // 3
            elif isinstance(it, effects.CardDrawn | effects.EpidemicStruck):
                count = 1 if isinstance(it, effects.CardDrawn) else 3
                losses = board.infect(it.city, count, lambda *at, s=state: shielded(s, *at))
        if losses or after.outcome in ("cubes", "outbreaks"):
            assert after.outcome in losses
            continue
        cured = {of for of in COLOURS if state.cures[of] != "none"}
        cured |= {play.colour} if kind(play) == "cure" else set()
        if kind(play) == "treat":
            everything = me.role == "medic" or play.colour in cured
            board.cubes[me.city, play.colour] -= 3 if everything else 1
        for player, colour in product(after.players, cured):
            if player.role == "medic":
                board.cubes[player.city, colour] = 0
        board.cubes = +board.cubes
        assert (cubes_of(after), after.outbreaks) == (board.cubes, board.outbreaks)
        for colour in COLOURS:
            status = "eradicated" if board.supply(colour) == 24 else "cured"
            assert after.cures[colour] == (status if colour in cured else "none")
        assert (after.outcome == "won") == (len(cured) == 4)


def rulebook_actions(view):
    players, stations, seat = view["players"], view["stations"], view["active"]
    me, second = players[seat], view["settings"]["edition"] == 2
    role, here, hand = me["role"], me["city"], me["hand"]
    yield commands.Pass()
    for other, player in enumerate(players):
        origin, pawn = player["city"], None if other == seat else other
        for city in set(CITIES) - {origin} if other == seat or role == "dispatcher" else ():
            joins = role == "dispatcher" and any(it["city"] == city for it in players)
            shuttles = city in stations and origin in stations
            ways = (city in NEIGHBOURS[origin], city in hand, origin in hand, shuttles, joins)
            for way in (way for way, possible in zip(MOVES, ways, strict=True) if possible):
                yield WAYS[way](city, pawn)
        for giver, receiver in permutations((seat, other)) if pawn is not None else ():
            free = players[giver]["role"] == "researcher"
            for card in players[giver]["hand"] if origin == here else ():
                if card == here or (free and (card in CITIES or not second)):
                    yield commands.Share(card, giver, receiver)
    if role == "operations-expert" and second and here in stations and not view["flown"]:
        for city, card in product(set(CITIES) - {here}, set(hand) & set(CITIES)):
            yield commands.OperationsFlight(city, card=card)
    if here not in stations and (here in hand or role == "operations-expert"):
        yield from map(commands.Build, stations if len(stations) == 6 else [None])
    yield from map(commands.Treat, view["cubes"].get(here, ()))
    for colour in COLOURS if here in stations else ():
        cards = [card for card in hand if COLOUR.get(card) == colour]
        for paid in combinations(cards, 4 if role == "scientist" else 5):
            if view["cures"][colour] == "none":
                yield commands.Cure(colour, paid)
    if role == "contingency-planner" and not me["stored"]:
        yield from map(commands.StoreEvent, set(view["player_discard"]) & set(EVENTS))


def test_the_listed_actions_are_the_rulebooks(games):
    for game in games:
        flown_in = None
        for _, view, plays, play, _ in game:
            acting = view["prompt"]["type"] == "turn" and view["actions_left"]
            wanted = rulebook_actions(view | {"flown": flown_in == view["turn"]}) if acting else ()
            listed = parsed([it for it in plays if it["type"] in ACTIONS])
            assert Counter(listed) == Counter(wanted)
            flown_in = view["turn"] if kind(play) == "operations-flight" else flown_in


def universe(dice, state):
    """Plays of every kind, made without regard to the rules. Long lists are sampled."""
    seats, held = range(len(state.players)), [card for it in state.players for card in it.hand]
    cities = {*dice.sample(list(CITIES), 3), *(it.city for it in state.players)}
    cities |= {dice.choice(state.stations), *state.infection.discard[-1:]}
    cities |= {it.cards[0] for it in state.infection.groups[:1] + state.infection.groups[-1:]}
    cards = {*dice.sample(held, min(len(held), 4)), dice.choice(CARDS), dice.choice(EVENTS)}
    pawns = [None if seat == state.active else seat for seat in seats]
    yield from map(command, ("draw", "epidemic", "intensify", "pass", "build", "outbreak"))
    yield from (commands.Outbreak(), commands.Event("forecast"))
    yield commands.Event("one-quiet-night")
    for colour in COLOURS:
        yield from (commands.Treat(colour), commands.Eradicate(colour))
        hand = state.players[state.active].hand
        for size in (3, 4, 5, 6):
            paid = [card for card in hand if COLOUR.get(card) == colour][:size] or ["lima"]
            yield commands.Cure(colour, tuple(paid))
    for city in sorted(cities):
        yield from (commands.Draw(city), commands.Epidemic(city), commands.Build(city))
        yield commands.Event("resilient-population", city)
        yield from (WAYS[way](city, pawn) for way in MOVES for pawn in pawns)
        yield from (commands.Event("airlift", city, pawn=seat) for seat in seats)
        for old in (None, state.stations[0], "lima"):
            yield commands.Event("government-grant", city, relocate=old)
        yield from (commands.OperationsFlight(city, card=card) for card in cards)
    for card in sorted(cards):
        yield commands.StoreEvent(card)
        yield from (it(card, seat) for it in (commands.Take, commands.Discard) for seat in seats)
        yield from (commands.Share(card, *pair) for pair in product(seats, seats))


def accepted(state, play, seats):
    try:
        privacy.check_may_play(state, play, seats)
        return rules.apply(state, dealer.deal(state, play, b"secret")).state
    except Refusal:
        return None


def test_a_play_is_accepted_just_if_it_is_listed_for_that_phone(steps):
    dice, taken = random.Random(0), Counter()
    for state, view, *_ in steps:
        waiting, count = view["prompt"]["type"], len(state.players)
        taken[waiting] += 1
        if taken[waiting] % (30 if waiting == "turn" else 12) != 1:
            continue
        seats = dice.sample(range(count), dice.randint(0, count))
        seen = SimpleNamespace(state=privacy.visible_state(state, seats), seats=seats)
        listed = set(privacy.legal_for(seen))
        assert all(accepted(state, play, seats) for play in listed)
        for play in set(universe(dice, state)) - listed:
            if after := accepted(state, play, seats):
                # A city is ignored when no card is turned.
                assert kind(play) in ("draw", "epidemic"), play
                assert type(play)() in listed
                assert after == accepted(state, type(play)(), seats)


def test_no_correction_leaves_the_game_stuck(steps):
    dice = random.Random(0)
    for state, *_ in steps[::4]:
        seat, city = dice.randrange(len(state.players)), dice.choice(list(CITIES))
        card = dice.choice([*state.players[seat].hand, *state.player_discard[-2:], city])
        correction = dice.choice(
            [
                commands.SetPawn(seat, city),
                commands.SetStation(dice.choice([city, *state.stations]), dice.random() < 0.5),
                commands.SetActions(dice.randint(0, 4)),
                commands.SetActive(seat),
                commands.SetCubes(city, dice.choice(COLOURS), dice.randint(0, 3)),
                commands.SetCure(dice.choice(COLOURS), dice.choice(["none", "cured"])),
                commands.SetEpidemics(dice.randint(0, state.table.epidemics)),
                commands.SetDrawn(dice.randint(0, state.player_deck.size)),
                *(commands.MoveCard(seat, card, to) for to in ("hand", "discard", "unnamed")),
            ]
        )
        everyone = range(len(state.players))
        after = accepted(state, correction, everyone)
        for _ in range(3):
            if after is None or after.outcome:
                break
            plays = rules.legal(after)
            assert plays, correction
            after = accepted(after, plays[0], everyone)
            assert after, (correction, plays[0])


def test_every_step_can_be_told(steps):
    words = Words()
    for before, _view, _plays, play, (after, happened) in steps[::3]:
        assert_has_words(before, play, after, happened)
        assert all(effect_text(words, after, it) for it in happened)


@pytest.mark.parametrize("seed", [4, 11])
def test_undo_and_redo_restore_every_state(games, tmp_path, seed):
    with LiveGame(tmp_path) as live:
        live.start(new_game(**choices(seed), hands="open", seed=seed), "phone")
        for *_, named, _ in games[seed][:60]:
            before, play = live.snapshot.state, msgspec.to_builtins(named)
            if play["type"] in ("draw", "epidemic") and before.table.infection_deck == "dealt":
                play = {"type": play["type"]}
            play = command(**play | ({"cities": ()} if play["type"] == "event" else {}))
            after = live.play([play], "phone").state
            assert live.play([commands.Undo()], "phone").state == before
            assert live.play([commands.Redo()], "phone").state == after
            live.play([commands.Undo()], "phone")
            assert live.play([play], "phone").state == after


def test_dropping_to_cubes_keeps_the_board_and_play_goes_on(steps):
    for state, *_ in steps[::5]:
        if state.epidemics_waiting:
            assert not rules.accepts(state, commands.SetTracking("cubes"))
            continue
        after = rules.apply(state, commands.SetTracking("cubes")).state
        for field in ("cubes", "infection", "player_deck", "outbreaks", "cures", "active"):
            assert getattr(after, field) == getattr(state, field)
        assert not after.is_full
        assert not any(it.hand or it.city for it in after.players)
        assert rules.legal(after)
        if state.phase == "infect" and not state.to_name and not state.epidemics_this_turn:
            assert rules.epidemic_chance(after) == 0, "both cards are known to be plain"

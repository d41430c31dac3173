"""What the rules tell both front ends to offer."""

import pytest
from msgspec.structs import replace

from companion import rules
from companion.boxes import edition_box, shipped_box
from companion.live import dealer
from companion.rules.commands import Draw, Epidemic, Reshuffle, Take
from companion.rules.offers import CORRECTIONS, PLAYS
from companion.rules.offers.offer import filled
from tests.support.games import Game, new_game
from tests.support.rulebook import CITIES


def test_choices_fitted_to_another_box_start_a_game():
    wanted = new_game(players=6, epidemics=8, shields=["medic", "quarantine-specialist"])
    box = shipped_box("first-edition")
    state = rules.start(box, rules.fitted(wanted, box))
    assert (len(state.players), state.table.epidemics, state.table.shields) == (4, 5, ("medic",))


def offers_of(game, group):
    return {it.id: it for it in (PLAYS | CORRECTIONS)[group](game.state)}


def test_the_first_edition_offers_no_card_of_the_step_for_removal():
    players = [{"hand": ["resilient-population"]}, {}]
    where = {"players": players, "infection": {"discard": ["paris"]}}
    game = Game(edition=1, tracking="full", position=where)
    game.send("draw")
    for card in ("lagos", "osaka"):
        game.send("take", card=card)
    assert game.send("draw", city="lima")["infection"]["discard"] == ["paris", "lima"]
    (card,) = offers_of(game, "events")["resilient-population"].params
    assert card.choices == ("paris",)
    assert "lima" not in card.others


def test_a_seventh_station_is_corrected_in_by_moving_one():
    stations = ["atlanta", "cairo", "lima", "paris", "tokyo", "essen"]
    game = Game(tracking="full", position={"players": [{}, {}], "stations": stations})
    add = offers_of(game, "pieces")["stations"].options[0]
    assert [it.id for it in add.options] == stations
    lift, put = add.options[1].commands
    state = rules.apply(rules.apply(game.state, lift).state, filled(put, {"city": "miami"})).state
    assert set(state.stations) == {*stations, "miami"} - {"cairo"}


@pytest.mark.parametrize("left", [0, 1, 2, 20])
@pytest.mark.parametrize(("seen", "rebuilt_with"), [(1, 0), (2, 0), (3, 1)])
def test_epidemics_taken_back_after_a_rebuild_are_still_to_come(left, seen, rebuilt_with):
    game = Game(position={"epidemics": seen, "player_deck": {"drawn": 12}})
    game.send("set-player-deck", left=left, epidemics=min(rebuilt_with, left))
    view = game.send("set-epidemics", epidemics=0)
    assert min(view["piles"]) >= 0
    assert left < 2 or (
        offers_of(game, "cards")["epidemic"].expected and view["epidemic_chance"] > 0
    )


@pytest.mark.parametrize(
    ("chosen", "then"), [(None, "private"), ("open", "open"), ("private", "private")]
)
def test_hands_left_to_the_rules_stay_so_for_a_harder_game(chosen, then):
    easy = Game(tracking="full", epidemics=4, hands=chosen)
    assert easy.view["settings"]["chosen_hands"] == chosen
    harder = replace(rules.same_again(easy.state), epidemics=6)
    assert rules.start(edition_box(2), harder).table.hands == then


@pytest.mark.parametrize("challenges", [[], ["mutation"]], ids=["base", "mutation"])
@pytest.mark.parametrize(("left", "drawn"), [(0, 8), (2, 8), (0, 0)])
@pytest.mark.parametrize("dealt", [None, "epidemic_cards", "player_deck"])
@pytest.mark.parametrize("deck", ["dealt", "real"])
def test_every_listed_play_is_accepted_as_the_deck_runs_out(deck, dealt, left, drawn, challenges):
    """After 8 player cards, the next draw holds an epidemic."""
    where = {
        "infection": {"discard": list(CITIES)[left:]},
        "player_deck": {"drawn": drawn},
        "players": [{}, {}],
    }
    decks = {"infection_deck": deck} | ({dealt: "dealt"} if dealt else {})
    game = Game(tracking="full", epidemics=6, challenges=challenges, position=where, **decks)
    state = game.state
    for _ in range(6):
        named = [dealer.deal(state, play, game.secret) for play in rules.legal(state)]
        assert [play for play in named if not rules.accepts(state, play)] == []
        if onward := [
            play for play in named if isinstance(play, Draw | Epidemic | Take | Reshuffle)
        ]:
            state = rules.apply(state, onward[0]).state
    assert state != game.state

"""What the rules tell both front ends to offer."""

import pytest

from companion import rules
from companion.boxes import edition_box, shipped_box
from tests.support.games import Game, new_game


@pytest.mark.parametrize(("deck", "goes_on"), [(["cairo", "lima"], True), (["cairo"], False)])
def test_a_no_brings_the_next_card_only_if_the_deck_has_one(deck, goes_on):
    discard = [card for card in edition_box(2).cities if card not in deck]
    game = Game(position={"cubes": {"cairo": {"black": 3}}, "infection": {"discard": discard}})
    asked = game.send("draw", city="cairo")
    assert asked["prompt"]["type"] == "outbreak"
    assert asked["offers"]["no_goes_on"] == goes_on


def test_choices_fitted_to_another_box_start_a_game():
    wanted = new_game(players=5, epidemics=7, shields=["medic", "quarantine-specialist"])
    box = shipped_box("first-edition")
    state = rules.start(box, rules.fitted(wanted, box))
    assert (len(state.players), state.table.epidemics, state.table.shields) == (4, 5, ("medic",))

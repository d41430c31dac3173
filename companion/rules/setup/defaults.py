"""The choices to offer for a game: a box's usual ones, or the last game's again."""

from companion.rules.content import shielding_roles
from companion.rules.content.kinds import Tracking
from companion.rules.model.box import EDITION_BOXES, Box
from companion.rules.model.new_game import NewGame, Seat
from companion.rules.model.state import Hands, State
from companion.rules.setup import expansions
from companion.values import replace

OPEN_HANDS_UP_TO = 4
FIRST_GAME = NewGame(epidemics=4)


def usual_hands(epidemics: int) -> Hands:
    return "private" if epidemics > OPEN_HANDS_UP_TO else "open"


def usual_choices(box: Box) -> NewGame:
    """The default game, or the nearest that this box allows."""
    usual = NewGame()
    return replace(
        usual,
        box=None if box.id in EDITION_BOXES.values() else box.id,
        edition=1 if box.edition == 1 else 2,
        players=min(box.all_hands, key=lambda count: abs(count - usual.player_count)),
        epidemics=min(box.all_epidemics, key=lambda count: abs(count - usual.epidemics)),
        tracking="cubes" if "cubes" in box.levels else "decks",
    )


def same_again(state: State) -> NewGame:
    """A fresh game with this one's choices."""
    table = state.table
    # A game stored in format 1 may not say whether they were chosen.
    hands = table.hands if table.hands != usual_hands(table.epidemics) else table.chosen_hands
    return replace(
        usual_choices(state.box.plain),
        players=tuple(Seat(name=player.name) for player in state.players),
        epidemics=table.epidemics,
        tracking=table.tracking,
        infection_deck=table.infection_deck,
        player_deck=table.player_deck,
        shields=table.shields,
        assistance=table.assistance,
        hands=hands if state.is_full else None,
        expansions=table.expansions,
        challenges=table.challenges,
        events=table.chosen_events,
        epidemic_cards=table.epidemic_cards,
    )


def fitted(choices: NewGame, box: Box) -> NewGame:
    """The same choices for this box, with its usual ones in place of any that it does not allow."""
    usual = usual_choices(box)
    levels = expansions.levels(box, choices)
    if choices.tracking not in levels:
        level: Tracking = "cubes" if "cubes" in levels else "decks"
        choices = replace(choices, tracking=level, player_deck="real", hands=None)
    if (choices.events or 0) > expansions.most_events(box, choices):
        choices = replace(choices, events=None)
    if not box.is_legacy:
        choices = replace(choices, month=None, attempt=None)
    return replace(
        choices,
        box=usual.box,
        edition=usual.edition,
        players=choices.players if choices.player_count in box.all_hands else usual.players,
        epidemics=choices.epidemics if choices.epidemics in box.all_epidemics else usual.epidemics,
        shields=tuple(it for it in choices.shields if it in box.roles),
    )


def on_a_screen(choices: NewGame, box: Box) -> NewGame:
    """The choices fitted to the box, with what screens never ask: cubes, and every shield."""
    tracking: Tracking = "full" if choices.tracking == "full" else "cubes"
    return fitted(replace(choices, tracking=tracking, shields=tuple(shielding_roles())), box)

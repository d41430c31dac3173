"""The gallery's screens for dealt epidemics, and for after the game."""

from companion.rules import NewGame
from companion.rules.commands import Draw, Outbreak, SetOutcome, Undo
from companion.rules.model.new_game import Position
from companion.values import replace
from tools.scene import Scene, in_menu

DEALT = NewGame(epidemic_cards="dealt", deal="apple")
UNDER_WAY = replace(DEALT, position=Position())
BOTH = replace(UNDER_WAY, challenges=("virulent-strain", "mutation"), deal="night 40")
FINISHED = replace(DEALT, deal="KTW47-PHC3N-XE9RA")


def won_on_turn_14(panel):
    """Every city that may be full is."""
    while panel.state.turn < 14:
        panel.phone(Draw())
        card = panel.state.card
        if card and any(it.may_overflow for it in card.offered) and panel.state.outbreaks < 3:
            panel.phone(Outbreak(card.city))
    panel.phone(SetOutcome("won"))


def take_the_ending_back(panel):
    panel.phone(Undo())


DEAL_SCENES = (
    Scene("dealt-table", "Nothing to stack", DEALT),
    Scene("dealt-turn", "Between turns", UNDER_WAY),
    Scene("take-two", "No epidemic this turn", UNDER_WAY, ("draw",)),
    Scene("take-one", "An epidemic comes", replace(UNDER_WAY, deal="bread"), ("draw",)),
    Scene("take-none", "Special cards come by name", BOTH, ("draw",)),
    Scene("recap", "The recap's first page", FINISHED, (won_on_turn_14, "draw")),
    Scene("recap-spacing", "The epidemics' spacing", FINISHED, (won_on_turn_14, *["draw"] * 3)),
    Scene("after-menu", "The menu after a game", FINISHED, (won_on_turn_14, "menu")),
    Scene(
        "to-come", "What would have come", FINISHED, (won_on_turn_14, *in_menu("deal", "to-come"))
    ),
    Scene("deal", "The deal's code", FINISHED, (won_on_turn_14, *in_menu("deal", "show-deal"))),
    Scene(
        "shuffled-anew",
        "Going on after that",
        FINISHED,
        (won_on_turn_14, *in_menu("deal", "show-deal"), take_the_ending_back),
    ),
)

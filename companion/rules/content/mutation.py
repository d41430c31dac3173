"""Mutation, and Worldwide Panic which is its harder form, in our own words."""

from companion.errors import Phrase
from companion.rules.content.kinds import (
    ChallengeDef,
    EventDef,
    FifthDisease,
    InfectBottom,
    InfectionCardDef,
    TopUp,
)
from companion.values import replace

_CARD = InfectionCardDef(id="mutation", name=Phrase("Mutation"), discarded=2, bottom_cubes=1)
_PURPLE = FifthDisease(supply=12, card=_CARD)
_EVENTS = (
    EventDef(
        id="the-mutation-intensifies",
        name=Phrase("The Mutation Intensifies"),
        summary=Phrase("Every city with exactly 2 purple gets a third."),
        does=TopUp(has=2, colour=_PURPLE.colour),
    ),
    EventDef(
        id="the-mutation-spreads",
        name=Phrase("The Mutation Spreads"),
        summary=Phrase("The cities of the three bottom infection cards get 1 purple each."),
        does=InfectBottom((1, 1, 1), _PURPLE.colour),
    ),
    EventDef(
        id="the-mutation-threatens",
        name=Phrase("The Mutation Threatens"),
        summary=Phrase("The bottom infection card's city fills to 3 purple."),
        does=InfectBottom((3,), _PURPLE.colour),
    ),
)
_IN_BOTH = (
    Phrase("A city that has purple gets 1 more whenever the infect step turns its card."),
    Phrase("A Mutation event is resolved as it is drawn, before any epidemic."),
    Phrase("Five cures win. So do the usual four, once no purple is on the board."),
)

MUTATION = ChallengeDef(
    id="mutation",
    name=_CARD.name,
    summary=(
        Phrase("A Mutation card gives the bottom card's city 1 cube of a fifth disease, purple."),
        Phrase("Its cure takes 5 city cards of any colours, one of a city that has purple."),
        *_IN_BOTH,
    ),
    expansion="on-the-brink",
    fifth=_PURPLE,
    shuffled_in=_EVENTS,
    before_piles=Phrase("Shuffle the 3 Mutation events into the rest"),
)

WORLDWIDE_PANIC = replace(
    MUTATION,
    id="worldwide-panic",
    name=Phrase("Worldwide Panic"),
    summary=(
        Phrase("A harder Mutation: purple starts on the board, and a Mutation card gives 2."),
        Phrase("Its cure takes 5 city cards of any colours, two of cities that have purple."),
        *_IN_BOTH,
    ),
    expansion="in-the-lab",
    fifth=FifthDisease(
        supply=24,
        card=replace(_CARD, bottom_cubes=2),
        cards_naming_it=2,
        setup_cubes={1: 1, 4: 2, 7: 3},
        may_be_strain=True,
    ),
)

"""Virulent Strain and its ten epidemics, in our own words."""

from companion.errors import Phrase
from companion.rules.content.kinds import (
    ChallengeDef,
    Changes,
    EventDef,
    LastingDef,
    LoseCubes,
    Resurface,
    TopUp,
    begins,
)

CHALLENGE = ChallengeDef(
    id="virulent-strain",
    name=Phrase("Virulent Strain"),
    summary=(
        Phrase("Each epidemic makes one disease, the strain, worse in a way of its own."),
        Phrase(
            "The strain is the colour with most cubes once the first epidemic's city is filled."
        ),
        Phrase("An epidemic's effect comes after its cubes, and before its Intensify."),
    ),
    expansion="on-the-brink",
    has_strain=True,
    to_piles=Phrase("Use strain epidemics, picked unseen"),
)

FIRST_EIGHT = (
    begins(
        LastingDef(
            id="chronic-effect",
            name=Phrase("Chronic Effect"),
            brief=Phrase("Chronic: 2 if it has none"),
            tag=Phrase("Chronic"),
            summary=Phrase("In the infect step, a strain city with no strain cube gets 2."),
            on_strain=True,
            changes=Changes(doubles_if_none=True),
        )
    ),
    begins(
        LastingDef(
            id="complex-molecular-structure",
            name=Phrase("Complex Molecular Structure"),
            brief=Phrase("Strain's cure: 1 more card"),
            tag=Phrase("Complex"),
            summary=Phrase("The strain's cure costs one more card."),
            until="strain-cured",
            on_strain=True,
            changes=Changes(more_to_cure=1),
        )
    ),
    begins(
        LastingDef(
            id="government-interference",
            name=Phrase("Government Interference"),
            brief=Phrase("Treat the strain to leave"),
            tag=Phrase("Interference"),
            summary=Phrase(
                "No pawn leaves a city with strain cubes unless one was treated there this turn."
            ),
            on_strain=True,
            changes=Changes(holds_pawns=True),
        )
    ),
    EventDef(
        id="hidden-pocket",
        name=Phrase("Hidden Pocket"),
        summary=Phrase(
            "An eradicated strain returns, with 1 cube for each of its cities in the discards."
        ),
        does=Resurface(),
    ),
    begins(
        LastingDef(
            id="rate-effect",
            name=Phrase("Rate Effect"),
            brief=Phrase("Strain card: 1 more card"),
            tag=Phrase("Rate+"),
            summary=Phrase(
                "A step that turns a strain card turns one more card, unless it is eradicated."
            ),
            on_strain=True,
            changes=Changes(extra_card=True),
        )
    ),
    begins(
        LastingDef(
            id="slippery-slope",
            name=Phrase("Slippery Slope"),
            brief=Phrase("Strain outbreaks count 2"),
            tag=Phrase("Slope"),
            summary=Phrase("Each outbreak of the strain moves the marker 2."),
            on_strain=True,
            changes=Changes(more_outbreaks=1),
        )
    ),
    EventDef(
        id="unacceptable-loss",
        name=Phrase("Unacceptable Loss"),
        summary=Phrase("The strain's supply loses 4 cubes for good, or all that it has."),
        does=LoseCubes(4),
    ),
    EventDef(
        id="uncounted-populations",
        name=Phrase("Uncounted Populations"),
        summary=Phrase("Every city with exactly 1 strain cube gets a second."),
        does=TopUp(has=1),
    ),
)

LATER_TWO = (
    begins(
        LastingDef(
            id="highly-contagious",
            name=Phrase("Highly Contagious"),
            brief=Phrase("Strain outbreaks spread 2"),
            tag=Phrase("Contagious"),
            summary=Phrase(
                "A strain outbreak gives each neighbour 2 cubes. Those that it sets off give 1."
            ),
            on_strain=True,
            changes=Changes(spills_two=True),
        )
    ),
    begins(
        LastingDef(
            id="resistant-to-treatment",
            name=Phrase("Resistant to Treatment"),
            brief=Phrase("Strain: 2 actions to treat"),
            tag=Phrase("Resistant"),
            summary=Phrase("Until it is cured, treating the strain takes 2 actions of one turn."),
            until="strain-cured",
            on_strain=True,
            changes=Changes(more_to_treat=1),
        )
    ),
)

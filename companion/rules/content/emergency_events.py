"""The Emergency Events, in our own words. Where no source gives an effect, none is made up."""

from companion.errors import Phrase
from companion.rules.content.kinds import (
    AtTheTable,
    ChallengeDef,
    Changes,
    EventDef,
    HoldBottom,
    InfectBottom,
    LastingDef,
    begins,
)

_UNKNOWN = Phrase("Do what the card says. Enter any change as a correction.")
_PATIENT_ZERO = LastingDef(
    id="patient-zero",
    name=Phrase("Patient Zero"),
    brief=Phrase("Patient Zero"),
    summary=Phrase(
        "The bottom card stays aside until the next Emergency Event, and is then discarded. "
        "Its city gets 1 cube before each infect step."
    ),
    until="next-emergency",
)

_CARDS = (
    begins(
        LastingDef(
            id="cdc-planes-grounded",
            name=Phrase("CDC Planes Grounded"),
            brief=Phrase("No flights or Airlift"),
            tag=Phrase("No flights"),
            summary=Phrase("Until the next Emergency Event, there are no flights and no Airlift."),
            until="next-emergency",
        )
    ),
    begins(
        LastingDef(
            id="containment-failure",
            name=Phrase("Containment Failure"),
            brief=Phrase("Next outbreak spreads 2"),
            tag=Phrase("Spreads 2"),
            summary=Phrase("The next outbreak gives each neighbour 2 cubes."),
            until="outbreak",
            changes=Changes(spills_two=True),
        )
    ),
    EventDef(
        id="disease-hot-spot",
        name=Phrase("Disease Hot Spot"),
        summary=Phrase("The bottom infection card's city fills to 3, with no Intensify."),
        does=InfectBottom((3,)),
    ),
    EventDef(
        id="disease-zones-expand",
        name=Phrase("Disease Zones Expand"),
        summary=_UNKNOWN,
        does=AtTheTable(),
    ),
    begins(
        LastingDef(
            id="limited-options",
            name=Phrase("Limited Options"),
            brief=Phrase("Hands hold 1 card less"),
            tag=Phrase("Small hands"),
            summary=Phrase("Until the next Emergency Event, each hand holds one card less."),
            until="next-emergency",
        )
    ),
    EventDef(
        id="logistics-failure",
        name=Phrase("Logistics Failure"),
        summary=_UNKNOWN,
        does=AtTheTable(),
    ),
    EventDef(
        id=_PATIENT_ZERO.id,
        name=_PATIENT_ZERO.name,
        summary=_PATIENT_ZERO.summary,
        does=HoldBottom(_PATIENT_ZERO),
    ),
    EventDef(
        id="sanitation-breakdown",
        name=Phrase("Sanitation Breakdown"),
        summary=_UNKNOWN,
        does=AtTheTable(),
    ),
    EventDef(id="time-runs-out", name=Phrase("Time Runs Out"), summary=_UNKNOWN, does=AtTheTable()),
    begins(
        LastingDef(
            id="widespread-panic",
            name=Phrase("Widespread Panic"),
            brief=Phrase("Next outbreak: 1 extra"),
            tag=Phrase("Panic"),
            summary=Phrase("The next outbreak moves the marker one step further."),
            until="outbreak",
            changes=Changes(more_outbreaks=1),
        )
    ),
)

CHALLENGE = ChallengeDef(
    id="emergency-events",
    name=Phrase("Emergency Events"),
    summary=(
        Phrase("Each pile hides an Emergency Event as well as an epidemic."),
        Phrase("It is resolved as it is drawn, before any Mutation event or epidemic."),
    ),
    expansion="state-of-emergency",
    levels=("decks",),
    one_a_pile=_CARDS,
    to_piles=Phrase("Add an unseen Emergency Event to each"),
)

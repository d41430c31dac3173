"""In the Lab's events and roles, in our own words. The lab itself is left to the players."""

from companion.errors import Phrase
from companion.rules.content import mutation, virulent_strain
from companion.rules.content.kinds import Changes, ExpansionDef, LastingDef, RoleDef, begins

EVENTS = (
    begins(
        LastingDef(
            id="improved-sanitation",
            name=Phrase("Improved Sanitation"),
            brief=Phrase("Treats take 1 more"),
            tag=Phrase("Sanitation"),
            summary=Phrase("Until the active player's next turn, each treat takes one more cube."),
            rounds=1,
            changes=Changes(more_treated=1),
        ),
        needs_full=True,
    ),
    begins(
        LastingDef(
            id="infection-zone-ban",
            name=Phrase("Infection Zone Ban"),
            brief=Phrase("Zone Ban: no chains"),
            tag=Phrase("Zone Ban"),
            summary=Phrase("Until the active player's next turn, no outbreak sets off another."),
            rounds=1,
            changes=Changes(stops_chains=True),
        )
    ),
    begins(
        LastingDef(
            id="sequencing-breakthrough",
            name=Phrase("Sequencing Breakthrough"),
            brief=Phrase("Next cure: 1 card less"),
            tag=Phrase("Sequencing"),
            summary=Phrase("The next cure costs one card less."),
            until="cure",
            changes=Changes(more_to_cure=-1),
        ),
        needs_full=True,
    ),
)

ROLES = (
    RoleDef(
        id="field-director",
        name=Phrase("Field Director"),
        summary=(
            Phrase("Treats in neighbouring cities too, and gives a nearby pawn a free drive."),
        ),
        refereed=False,
    ),
    RoleDef(
        id="local-liaison",
        name=Phrase("Local Liaison"),
        summary=(Phrase("Sends a card of this city's colour to anyone in a city of that colour."),),
        refereed=False,
    ),
    RoleDef(
        id="pilot",
        name=Phrase("Pilot"),
        summary=(Phrase("Moves only by hops of up to 3 links, and may bring a passenger."),),
        refereed=False,
    ),
    RoleDef(
        id="virologist",
        name=Phrase("Virologist"),
        summary=(Phrase("Spends two cards of one colour in place of any card of a cure."),),
        refereed=False,
    ),
)

EXPANSION = ExpansionDef(
    id="in-the-lab",
    name=Phrase("In the Lab"),
    events=EVENTS,
    roles=ROLES,
    challenges=(mutation.WORLDWIDE_PANIC,),
    epidemics=virulent_strain.LATER_TWO,
)

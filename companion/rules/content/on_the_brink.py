"""On the Brink's events and roles, in our own words."""

from companion.errors import Phrase
from companion.rules.content import kinds, mutation, virulent_strain
from companion.rules.content.kinds import (
    Changes,
    EventDef,
    ExpansionDef,
    LastingDef,
    Powers,
    RoleDef,
    begins,
)

EVENTS = (
    begins(
        LastingDef(
            id="borrowed-time",
            name=Phrase("Borrowed Time"),
            brief=Phrase("2 more actions"),
            summary=Phrase("The active player has 2 more actions this turn."),
            until="turn",
            changes=Changes(more_actions=2),
        ),
        needs_full=True,
        before_draw=True,
    ),
    begins(
        LastingDef(
            id="commercial-travel-ban",
            name=Phrase("Commercial Travel Ban"),
            brief=Phrase("Travel Ban: rate 1"),
            tag=Phrase("Travel Ban"),
            summary=Phrase("The rate is 1 until the active player's next turn begins."),
            rounds=1,
            rate=1,
        )
    ),
    begins(
        LastingDef(
            id="mobile-hospital",
            name=Phrase("Mobile Hospital"),
            brief=Phrase("Each drive treats 1"),
            tag=Phrase("Hospital"),
            summary=Phrase("This turn, the active player removes 1 cube from each city driven to."),
            until="turn",
            changes=Changes(treats_on_driving=True),
        ),
        needs_full=True,
        before_draw=True,
    ),
    EventDef(
        id="new-assignment",
        name=Phrase("New Assignment"),
        summary=Phrase("Any player changes to a role that nobody has."),
        does=kinds.ChangeRole(),
    ),
    EventDef(
        id="rapid-vaccine-deployment",
        name=Phrase("Rapid Vaccine Deployment"),
        summary=Phrase(
            "Straight after a cure, up to 5 of its cubes leave a linked group of cities."
        ),
        does=kinds.RemoveCubes(5, after_cure=True),
        needs_full=True,
    ),
    EventDef(
        id="re-examined-research",
        name=Phrase("Re-examined Research"),
        summary=Phrase("Any player takes a city card from the player discards."),
        does=kinds.Recover(),
        needs_full=True,
    ),
    EventDef(
        id="remote-treatment",
        name=Phrase("Remote Treatment"),
        summary=Phrase("Any 2 cubes leave the board."),
        does=kinds.RemoveCubes(2),
        needs_full=True,
    ),
    begins(
        LastingDef(
            id="special-orders",
            name=Phrase("Special Orders"),
            brief=Phrase("May move a second pawn"),
            tag=Phrase("Orders"),
            summary=Phrase("This turn, the active player's moves may take one other pawn."),
            until="turn",
            changes=Changes(lends_pawn=True),
        ),
        needs_full=True,
        before_draw=True,
    ),
)

ROLES = (
    RoleDef(
        id="archivist",
        name=Phrase("Archivist"),
        summary=(
            Phrase("Holds up to 8 cards."),
            Phrase(
                "Once a turn, for an action, takes the card of this pawn's city from the discards."
            ),
        ),
        powers=Powers(hand_limit=8),
        actions=(
            EventDef(
                id="recover-card",
                name=Phrase("Recover this city's card"),
                summary=Phrase("From the player discards"),
                does=kinds.RecoverOwnCity(),
                needs_full=True,
            ),
        ),
    ),
    RoleDef(
        id="containment-specialist",
        name=Phrase("Containment Specialist"),
        summary=(Phrase("Wherever this pawn arrives, each colour with 2 or more cubes loses 1."),),
        powers=Powers(thins_out=True),
    ),
    RoleDef(
        id="epidemiologist",
        name=Phrase("Epidemiologist"),
        summary=(
            Phrase("Once a turn, for free, takes any city card from a player in the same city."),
        ),
        actions=(
            EventDef(
                id="take-card",
                name=Phrase("Take a card for free"),
                summary=Phrase("From a player in the same city"),
                does=kinds.TakeCard(),
                needs_full=True,
                free=True,
            ),
        ),
    ),
    RoleDef(
        id="field-operative",
        name=Phrase("Field Operative"),
        summary=(
            Phrase("Once a turn, for an action, keeps a cube from this pawn's city as a sample."),
            Phrase("Three samples of a colour stand for 2 cards of its cure."),
        ),
        actions=(
            EventDef(
                id="take-sample",
                name=Phrase("Take a sample"),
                summary=Phrase("The cube goes on the role card"),
                does=kinds.Sample(),
                needs_full=True,
            ),
        ),
    ),
    RoleDef(
        id="generalist",
        name=Phrase("Generalist"),
        summary=(Phrase("Has 5 actions a turn."),),
        powers=Powers(actions=5),
    ),
    RoleDef(
        id="troubleshooter",
        name=Phrase("Troubleshooter"),
        summary=(
            Phrase("Opens each turn by seeing as many top infection cards as the rate."),
            Phrase("Keeps the card of a direct flight."),
        ),
        powers=Powers(keeps_flight_cards=True),
        actions=(
            EventDef(
                id="look-ahead",
                name=Phrase("Troubleshooter's look"),
                summary=Phrase("See the top infection cards"),
                does=kinds.SeeTop(),
                opens_turn=True,
                free=True,
            ),
        ),
    ),
)

EXPANSION = ExpansionDef(
    id="on-the-brink",
    name=Phrase("On the Brink"),
    events=EVENTS,
    roles=ROLES,
    challenges=(virulent_strain.CHALLENGE, mutation.MUTATION),
    epidemics=virulent_strain.FIRST_EIGHT,
    revises=("operations-expert",),
)

"""State of Emergency, in our own words, as far as it touches the decks and the counters."""

from companion.errors import Phrase
from companion.rules.content import emergency_events, kinds
from companion.rules.content.kinds import (
    ChallengeDef,
    Changes,
    EventDef,
    ExpansionDef,
    FifthDisease,
    InfectionCardDef,
    LastingDef,
    RoleDef,
)

EVENTS = (
    EventDef(
        id="infection-rumor",
        name=Phrase("Infection Rumor"),
        summary=Phrase(
            "See as many top cards as the rate, and discard one. The next step turns one fewer."
        ),
        does=kinds.SeeTop(
            LastingDef(
                id="infection-rumor",
                name=Phrase("Infection Rumor"),
                brief=Phrase("Rumor: 1 card fewer"),
                tag=Phrase("Rumor"),
                summary=Phrase("The next infect step that has not begun turns one card fewer."),
                until="step",
                changes=Changes(fewer_cards=1),
            )
        ),
    ),
    EventDef(
        id="resource-planning",
        name=Phrase("Resource Planning"),
        summary=Phrase("See the top 4 player cards and choose their order."),
        does=kinds.ReorderPlayerCards(4),
    ),
)

ROLES = (
    RoleDef(
        id="colonel",
        name=Phrase("Colonel"),
        summary=(Phrase("Renews quarantines on arrival, and places one anywhere for a card."),),
        refereed=False,
    ),
    RoleDef(
        id="first-responder",
        name=Phrase("First Responder"),
        summary=(Phrase("Goes to any station for an action, and may rush to an epidemic's city."),),
        refereed=False,
    ),
    RoleDef(
        id="gene-splicer",
        name=Phrase("Gene Splicer"),
        summary=(Phrase("May cure with 2 cards of the colour and one of each other colour."),),
        refereed=False,
    ),
    RoleDef(
        id="pharmacist",
        name=Phrase("Pharmacist"),
        summary=(
            Phrase("Treats a city by showing its card, or takes a cured cube from anywhere."),
        ),
        refereed=False,
    ),
    RoleDef(
        id="veterinarian",
        name=Phrase("Veterinarian"),
        summary=(Phrase("Goes from a station to the Hinterlands, and treats 2 cubes there."),),
        refereed=False,
        needs_challenge="hinterlands",
    ),
)

SUPERBUG = ChallengeDef(
    id="superbug",
    name=Phrase("Superbug"),
    summary=(
        Phrase("Purple cannot be treated. A city that has it gains 1 whenever its card is turned."),
        Phrase("A Superbug card uses no draw. The next city gets purple, in place of its colour."),
        Phrase("It takes five cures to win, and purple eradicated. Play it with Quarantines."),
    ),
    expansion="state-of-emergency",
    levels=("decks",),
    fifth=FifthDisease(
        supply=24,
        card=InfectionCardDef(id="superbug", name=Phrase("Superbug"), discarded=1, on_top=1),
        setup_cubes={1: 1, 4: 1, 7: 1},
        replaces_at_setup=True,
        may_be_strain=True,
        grows_on_any_card=True,
        must_be_eradicated=True,
    ),
    bonus_cards=True,
    to_piles=Phrase("Add an unseen bonus card to each"),
    on_board=Phrase("Set out the quarantine markers"),
)

HINTERLANDS = ChallengeDef(
    id="hinterlands",
    name=Phrase("Hinterlands"),
    summary=(
        Phrase("Before each infect step, a die may add a cube to one of four extra spaces."),
        Phrase("Outbreaks travel to and from them, and their cubes prevent an eradication."),
    ),
    expansion="state-of-emergency",
    levels=("decks",),
    in_force=LastingDef(
        id="hinterlands",
        name=Phrase("Hinterlands"),
        brief=Phrase("Roll before infecting"),
        tag=Phrase("Roll the die"),
        summary=Phrase("Roll the Hinterlands die before each infect step."),
        reminder=Phrase("Hinterlands die first"),
    ),
    has_spaces=True,
    on_board=Phrase("Put 1 cube in each Hinterlands space"),
)

EXPANSION = ExpansionDef(
    id="state-of-emergency",
    name=Phrase("State of Emergency"),
    events=EVENTS,
    roles=ROLES,
    challenges=(emergency_events.CHALLENGE, SUPERBUG, HINTERLANDS),
    levels=("decks", "cubes"),
)

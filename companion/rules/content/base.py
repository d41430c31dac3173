"""The base game's events and roles, in our own words."""

from companion.errors import Phrase
from companion.rules.content.kinds import (
    Begin,
    BuildStation,
    EventDef,
    LastingDef,
    MovePawn,
    Powers,
    RemoveDiscard,
    ReorderTop,
    RoleDef,
)
from companion.values import replace

QUIET_NIGHT = LastingDef(
    id="one-quiet-night",
    name=Phrase("Quiet night"),
    brief=Phrase("Quiet night is next"),
    summary=Phrase("One Quiet Night is waiting: skip the next infect step that has not begun."),
    skips_step=True,
)

EVENTS = (
    EventDef(
        id="airlift",
        name=Phrase("Airlift"),
        summary=Phrase("Any pawn goes to any city."),
        does=MovePawn(),
        needs_full=True,
    ),
    EventDef(
        id="forecast",
        name=Phrase("Forecast"),
        summary=Phrase("See the next 6 infection cards and choose their order."),
        does=ReorderTop(),
    ),
    EventDef(
        id="government-grant",
        name=Phrase("Government Grant"),
        summary=Phrase("A free station in any city."),
        does=BuildStation(),
        needs_full=True,
    ),
    EventDef(
        id="one-quiet-night",
        name=Phrase("One Quiet Night"),
        summary=Phrase("The next infect step does not happen."),
        does=Begin(QUIET_NIGHT),
    ),
    EventDef(
        id="resilient-population",
        name=Phrase("Resilient Population"),
        summary=Phrase(
            "One discarded infection card leaves the game, even just before an Intensify."
        ),
        does=RemoveDiscard(),
        before_intensify=True,
    ),
)

_BUILDS_FREE = Phrase("Builds a station without a card.")
_EXPERT = RoleDef(
    id="operations-expert",
    name=Phrase("Operations Expert"),
    summary=(
        _BUILDS_FREE,
        Phrase("Once a turn, flies from a station to anywhere for any city card."),
    ),
    powers=Powers(builds_free=True, flies_from_stations=True),
)
_RESEARCHER = RoleDef(
    id="researcher",
    name=Phrase("Researcher"),
    summary=(Phrase("Can hand over any city card, on either player's turn."),),
    powers=Powers(gives_any_city=True),
)
ROLES = (
    RoleDef(
        id="contingency-planner",
        name=Phrase("Contingency Planner"),
        summary=(
            Phrase("For an action, stores one discarded event outside the hand."),
            Phrase("Once played, a stored event leaves the game."),
        ),
        powers=Powers(stores_events=True),
    ),
    RoleDef(
        id="dispatcher",
        name=Phrase("Dispatcher"),
        summary=(
            Phrase("Moves any pawn by the four usual ways, paying from the Dispatcher's hand."),
            Phrase("For an action, sends any pawn to a city with another pawn."),
        ),
        powers=Powers(moves_others=True),
    ),
    RoleDef(
        id="medic",
        name=Phrase("Medic"),
        summary=(
            Phrase("One treat takes every cube of a colour."),
            Phrase(
                "Cubes of cured colours leave the Medic's city for free, and cannot return there."
            ),
        ),
        powers=Powers(treats_all=True, clears_cured=True),
        shield_hint=Phrase("No cube of a cured colour goes on the Medic's city."),
    ),
    _EXPERT,
    RoleDef(
        id="quarantine-specialist",
        name=Phrase("Quarantine Specialist"),
        summary=(Phrase("No cube or outbreak reaches this pawn's city or its neighbours."),),
        powers=Powers(quarantines=True),
        shield_hint=Phrase("No cube goes on or next to the Quarantine Specialist."),
    ),
    _RESEARCHER,
    RoleDef(
        id="scientist",
        name=Phrase("Scientist"),
        summary=(Phrase("A cure costs 4 cards instead of 5."),),
        powers=Powers(cards_to_cure=4),
    ),
)
FIRST_EDITION_ROLES = (
    replace(_EXPERT, summary=(_BUILDS_FREE,), powers=Powers(builds_free=True)),
    replace(
        _RESEARCHER,
        summary=(Phrase("Can hand over any card, on either player's turn."),),
        powers=Powers(gives_any_city=True, gives_events=True),
    ),
)

"""Every card, role, lasting effect and challenge, by id. Nothing else tests for one by name."""

from companion.rules.content import base, in_the_lab, on_the_brink, state_of_emergency
from companion.rules.content.kinds import (
    ChallengeDef,
    EventDef,
    ExpansionDef,
    InfectionCardDef,
    LastingDef,
    RoleDef,
)

EVENTS: dict[str, EventDef] = {}
# The player cards that are resolved as they are drawn, a strain's epidemics among them.
DRAWN: dict[str, EventDef] = {}
ROLES: dict[str, RoleDef] = {}
ROLE_ACTIONS: dict[str, EventDef] = {}
LASTING: dict[str, LastingDef] = {}
EXPANSIONS: dict[str, ExpansionDef] = {}
CHALLENGES: dict[str, ChallengeDef] = {}
INFECTION_CARDS: dict[str, InfectionCardDef] = {}
_FIRST_EDITION = {role.id: role for role in base.FIRST_EDITION_ROLES}


def add(
    events: tuple[EventDef, ...], roles: tuple[RoleDef, ...], drawn: tuple[EventDef, ...] = ()
) -> None:
    actions = [action for role in roles for action in role.actions]
    EVENTS.update((it.id, it) for it in events)
    DRAWN.update((it.id, it) for it in drawn)
    ROLES.update((it.id, it) for it in roles)
    ROLE_ACTIONS.update((it.id, it) for it in actions)
    LASTING.update((it.id, it) for it in lasting_of((*events, *actions, *drawn)))


def add_expansion(expansion: ExpansionDef) -> None:
    challenges = expansion.challenges
    drawn = (card for it in challenges for card in (*it.shuffled_in, *it.one_a_pile))
    add(expansion.events, expansion.roles, (*expansion.epidemics, *drawn))
    EXPANSIONS[expansion.id] = expansion
    CHALLENGES.update((it.id, it) for it in challenges)
    LASTING.update((it.in_force.id, it.in_force) for it in challenges if it.in_force)
    INFECTION_CARDS.update((it.fifth.card.id, it.fifth.card) for it in challenges if it.fifth)


def lasting_of(cards: tuple[EventDef, ...]) -> list[LastingDef]:
    """The effects that these cards can begin."""
    return [lasting for it in cards if (lasting := getattr(it.does, "lasting", None))]


def strain_epidemics() -> list[EventDef]:
    return [card for it in EXPANSIONS.values() for card in it.epidemics]


def role_in(edition: int, role: str | None) -> RoleDef | None:
    return (edition == 1 and _FIRST_EDITION.get(role or "")) or ROLES.get(role or "")


def shielding_roles() -> list[str]:
    """The roles that keep cubes off a city, which matters even where no pawn is tracked."""
    return [role.id for role in ROLES.values() if role.powers.shields()]


add(base.EVENTS, base.ROLES)
for _module in (on_the_brink, in_the_lab, state_of_emergency):
    add_expansion(_module.EXPANSION)

"""Every event, role and lasting effect, by id. Nothing else tests for one by name."""

from companion.rules.content import base
from companion.rules.content.kinds import Begin, EventDef, LastingDef, RoleDef

EVENTS: dict[str, EventDef] = {}
ROLES: dict[str, RoleDef] = {}
ROLE_ACTIONS: dict[str, EventDef] = {}
LASTING: dict[str, LastingDef] = {}
_FIRST_EDITION = {role.id: role for role in base.FIRST_EDITION_ROLES}


def add(events: tuple[EventDef, ...], roles: tuple[RoleDef, ...]) -> None:
    actions = [action for role in roles for action in role.actions]
    deeds = (it.does for it in (*events, *actions))
    EVENTS.update((it.id, it) for it in events)
    ROLES.update((it.id, it) for it in roles)
    ROLE_ACTIONS.update((it.id, it) for it in actions)
    LASTING.update((it.lasting.id, it.lasting) for it in deeds if isinstance(it, Begin))


def role_in(edition: int, role: str | None) -> RoleDef | None:
    return (edition == 1 and _FIRST_EDITION.get(role or "")) or ROLES.get(role or "")


def shielding_roles() -> list[str]:
    """Those that keep cubes off a city, which matters even where no pawn is tracked."""
    return [role.id for role in ROLES.values() if role.powers.shields()]


add(base.EVENTS, base.ROLES)

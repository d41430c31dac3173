"""The rules as they stand just now, after the roles and the lasting effects."""

from typing import NamedTuple

from companion.rules.content.kinds import USUAL, Changes, LastingDef, Powers
from companion.rules.model.state import State

NO_POWERS = Powers()


class RuleValues(NamedTuple):
    rate: int
    step_size: int
    # What skips the coming infect step. Nothing cuts short one that has begun.
    skipped_by: LastingDef | None
    actions: int
    hand_limit: int
    cards_to_cure: int

    @property
    def infection_cards(self) -> int:
        return 0 if self.skipped_by else self.step_size


def in_force(state: State, seat: int | None = None) -> RuleValues:
    """The rule values for one seat, by default the active one."""
    own = powers(state, state.active if seat is None else seat)
    lasting, size = state.lasting, state.step_size
    skipping = (it for it in lasting if it.skips_step or (it.changes.fewer_cards and size <= 0))
    skipped_by = None if state.phase == "setup" or state.step_has_begun else next(skipping, None)
    actions = own.actions + sum(it.changes.more_actions for it in lasting)
    return RuleValues(state.rate, size, skipped_by, actions, own.hand_limit, own.cards_to_cure)


def for_colour(state: State, colour: str | None) -> Changes:
    return Changes.of(lasting_for(state, colour)) if state.modifiers and colour else USUAL


def lasting_for(state: State, colour: str) -> list[LastingDef]:
    """The lasting effects on this colour, less those that wait for any colour's outbreak."""
    own = (it for it in state.lasting if colour == state.strain or not it.on_strain)
    return [it for it in own if it.until != "outbreak"]


def step_is_skipped(state: State) -> bool:
    return in_force(state).skipped_by is not None


def powers(state: State, seat: int) -> Powers:
    role = state.box.role(state.players[seat].role)
    return role.powers if role else NO_POWERS


def shields(state: State, colour: str) -> dict[str, int]:
    """The cities that cannot gain this colour, each with the seat that guards it."""
    guarded: dict[str, int] = {}
    for seat, player in enumerate(state.players):
        if player.city is None:
            continue
        power = powers(state, seat)
        if power.quarantines:
            guarded |= dict.fromkeys(state.box.cities[player.city].links, seat)
        if power.shields(cured=state.cures[colour] != "none"):
            guarded[player.city] = seat
    return guarded

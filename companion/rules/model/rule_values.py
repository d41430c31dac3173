"""The rules as they stand just now, after the roles and the lasting effects."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.content.kinds import LastingDef, Powers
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


class ColourRules(NamedTuple):
    """For one disease. `LastingDef` says what each means."""

    doubles_if_none: bool = False
    extra_card: bool = False
    outbreak_weight: int = 1
    spill: int = 1
    chains: bool = True
    more_to_cure: int = 0
    more_treated: int = 0
    treat_actions: int = 1
    holds_pawns: bool = False


USUAL = ColourRules()


def in_force(state: State, seat: int | None = None) -> RuleValues:
    """For one seat, by default the active one."""
    own = powers(state, state.active if seat is None else seat)
    lasting, size = state.lasting, state.step_size
    skipping = (it for it in lasting if it.skips_step or (it.fewer_cards and size <= 0))
    skipped_by = None if state.phase == "setup" or state.step_has_begun else next(skipping, None)
    actions = own.actions + sum(it.more_actions for it in lasting)
    return RuleValues(state.rate, size, skipped_by, actions, own.hand_limit, own.cards_to_cure)


def for_colour(state: State, colour: str | None) -> ColourRules:
    if not state.modifiers or colour is None:
        return USUAL
    return colour_rules([it for it in state.lasting if colour == state.strain or not it.on_strain])


def colour_rules(lasting: Sequence[LastingDef]) -> ColourRules:
    # One that lasts until an outbreak goes to whichever comes first, and so to no card.
    lasting = [it for it in lasting if it.until != "outbreak"]
    return ColourRules(
        doubles_if_none=any(it.doubles_if_none for it in lasting),
        extra_card=any(it.extra_card for it in lasting),
        outbreak_weight=1 + sum(it.more_outbreaks for it in lasting),
        spill=max((it.spill for it in lasting), default=1),
        chains=all(it.chains for it in lasting),
        more_to_cure=sum(it.more_to_cure for it in lasting),
        more_treated=sum(it.more_treated for it in lasting),
        treat_actions=max((it.treat_actions for it in lasting), default=1),
        holds_pawns=any(it.holds_pawns for it in lasting),
    )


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

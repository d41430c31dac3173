"""What each kind of ability does, for an event or a role's own action."""

from collections import Counter
from typing import TypeVar

from companion.rules import effects
from companion.rules.actions import deck_abilities, in_a_city, movement
from companion.rules.commands import Event, RoleAction
from companion.rules.content import kinds, shielding_roles
from companion.rules.flow import cures, drawn_cards, hands
from companion.rules.flow.draft import Draft
from companion.rules.model.checks import check_choice, check_city, check_colour
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.rules.model.steps import PickCube
from companion.values import replace

T = TypeVar("T")


def carry_out(draft: Draft, command: Event | RoleAction, seat: int) -> None:
    """Does what the command's event or role action does, as played by `seat`."""
    event, city, state = command.definition, command.city, draft.state
    _check_fields(state, command)
    match ability := event.does:
        case kinds.MovePawn():
            city, pawn = _needed("city", city), _needed("pawn", command.pawn)
            movement.check_journey(state, pawn, city)
            movement.move_pawn(draft, pawn, city, event.id)
        case kinds.BuildStation():
            in_a_city.put_station(draft, _needed("city", city), command.relocate)
        case kinds.ReorderTop():
            if command.cities:
                deck_abilities.arrange(draft, command.cities)
            orderer = seat if state.is_full else None
            draft.state = replace(draft.state, forecast=command.cities, ordered_by=orderer)
        case kinds.RemoveDiscard():
            deck_abilities.remove_discard(draft, city)
        case kinds.SeeTop(lasting):
            deck_abilities.see_top(draft, lasting)
        case kinds.ReorderPlayerCards(cards):
            deck_abilities.place_epidemics(draft, cards, command.places)
        case kinds.RemoveCubes(count, after_cure):
            if after_cure and not (state.just_cured and state.cubes[state.just_cured]):
                raise Refusal("no-cure-yet", card=event.id)
            draft.do_next(
                PickCube(event.id, seat, count, None, state.just_cured if after_cure else None)
            )
        case kinds.Recover():
            _recover(draft, _needed("pawn", command.pawn), _needed("city", city))
        case kinds.RecoverOwnCity():
            _recover(draft, seat, hands.city_of(state, seat))
        case kinds.TakeCard():
            _take_card(draft, _needed("pawn", command.pawn), seat, _needed("city", city))
        case kinds.Sample():
            _sample(draft, seat, _needed("colour", command.colour))
        case kinds.ChangeRole():
            _change_role(draft, _needed("pawn", command.pawn), _needed("role", command.role))
        case _:
            drawn_cards.carry_out(draft, event.id, ability, command.pawn)


def _check_fields(state: State, command: Event | RoleAction) -> None:
    for ask in command.definition.does.asks:
        if ask.among in ("seats", "other-seats") and command.pawn is not None:
            hands.check_seat(state, command.pawn, ask.field)
        if ask.among == "other-seats":
            others = [it for it in range(len(state.players)) if it != state.active]
            check_choice(ask.field, _needed(ask.field, command.pawn), others)


def _needed(field: str, value: T | None) -> T:
    if value is None:
        raise Refusal("field-needed", field=field)
    return value


def _recover(draft: Draft, seat: int, city: str) -> None:
    check_city(draft.state.box, city)
    if city not in (pile := draft.state.player_discard):
        raise Refusal("not-in-player-discard", card=city)
    draft.state = replace(draft.state, player_discard=without(pile, city))
    hands.give(draft, seat, city)
    draft.tell(effects.Recovered(seat, city))


def _take_card(draft: Draft, giver: int, seat: int, city: str) -> None:
    check_city(draft.state.box, city)
    if hands.city_of(draft.state, giver) != hands.city_of(draft.state, seat):
        raise Refusal("share-needs-same-city")
    hands.take_from(draft, giver, city)
    hands.give(draft, seat, city)
    draft.tell(effects.Shared(giver, seat, city))


def _sample(draft: Draft, seat: int, colour: str) -> None:
    check_colour(draft.state.box, colour)
    player, city = draft.state.players[seat], hands.city_of(draft.state, seat)
    if not draft.state.count(city, colour):
        raise Refusal("nothing-to-treat", city=city, colour=colour)
    draft.put_player(seat, replace(player, samples=tuple(sorted((*player.samples, colour)))))
    draft.tell(effects.SamplesChanged(seat, colour, 1))
    cures.remove_cubes(draft, effects.Treated(seat, city, colour, 1))


def free_roles(state: State) -> list[str]:
    taken = {it.role for it in state.players}
    return [it for it in state.box.roles if it not in taken]


def _change_role(draft: Draft, seat: int, role: str) -> None:
    before, player = draft.state, draft.state.players[seat]
    check_choice("role", role, free_roles(before))
    draft.put_player(seat, replace(player, role=role, stored=None))
    draft.tell(effects.RoleChanged(seat, role))
    for colour, count in Counter(player.samples).items():
        hands.return_samples(draft, seat, colour, count)
    if player.stored:
        hands.give(draft, seat, player.stored)
        hands.discard(draft, seat, player.stored)
        draft.tell(effects.Discarded(seat, player.stored))
    # Short of `full`, a table may have named its shields and not who has them.
    roles = {*draft.state.table.shields, role} - {player.role}
    table = replace(before.table, shields=tuple(it for it in shielding_roles() if it in roles))
    draft.state = replace(draft.state, table=table)

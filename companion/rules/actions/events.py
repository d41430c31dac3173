"""Playing an event or a role's own action: who may, and when."""

from companion.rules import content
from companion.rules.actions import abilities
from companion.rules.commands import Event, RoleAction
from companion.rules.content import DRAWN, kinds
from companion.rules.content.kinds import EventDef
from companion.rules.effects import EventPlayed
from companion.rules.flow import hands, turn
from companion.rules.flow.draft import Draft, handles
from companion.rules.model.refusal import Refusal, already_in_force
from companion.rules.model.rule_values import in_force
from companion.values import replace

FIELDS = ("city", "cities", "pawn", "relocate", "colour", "role", "places")


@handles()
def play_event(draft: Draft, command: Event) -> None:
    state, event = draft.state, command.definition
    _check_fields(command)
    if state.is_full:
        seat = _give_up_card(draft, event)
        _play(draft, command, seat, spent_by=seat)
    elif event.id in DRAWN:
        turn.enter_drawn_card(draft, event.id)
    elif event.needs_full or event not in state.box.playable_events:
        raise Refusal("not-tracked" if event.needs_full else "not-in-this-game", card=event.id)
    else:
        _play(draft, command, state.active)


@handles()
def role_action(draft: Draft, command: RoleAction) -> None:
    state, action = draft.state, command.definition
    _check_fields(command)
    role = state.box.role(state.players[state.active].role)
    if not state.is_full and (action.needs_full or not action.free):
        raise Refusal("not-tracked")
    if role is None or action not in role.actions:
        raise Refusal("not-this-role", action=action.id)
    if action.id in state.used:
        raise Refusal("once-a-turn", action=action.id)
    draft.state = replace(draft.state, used=(*state.used, action.id))
    _play(draft, command, state.active)


def _play(
    draft: Draft, command: Event | RoleAction, seat: int, spent_by: int | None = None
) -> None:
    state, event = draft.state, command.definition
    if (event.before_draw or event.opens_turn) and state.phase != "turn":
        raise Refusal("not-before-draw", action=event.id)
    if event.opens_turn and state.is_full and state.actions_left < in_force(state).actions:
        draft.contradiction("opens-the-turn", action=event.id)
    for lasting in content.lasting_of((event,)):
        if lasting in state.lasting:
            raise already_in_force(lasting)
    removed = command.city if isinstance(event.does, kinds.RemoveDiscard) else None
    draft.tell(EventPlayed(event.id, removed, spent_by))
    abilities.carry_out(draft, command, seat)
    # Actions that a card adds come at once, and none is taken away before the turn ends.
    more = max(in_force(draft.state).actions - in_force(state).actions, 0) * (state.phase == "turn")
    draft.state = replace(draft.state, actions_left=draft.state.actions_left + more)


def _check_fields(command: Event | RoleAction) -> None:
    for field in FIELDS:
        is_given = getattr(command, field) not in (None, ())
        if is_given and field not in (it.field for it in command.definition.does.asks):
            raise Refusal("unused-field", field=field)


def _give_up_card(draft: Draft, event: EventDef) -> int:
    """Returns the seat that played it."""
    state, card, seat = draft.state, event.id, hands.holder(draft.state, event.id)
    if seat is None:
        raise Refusal("event-not-held", card=card)
    stored = state.players[seat].stored == card
    # The hand limit waits for the drawn epidemics.
    settled = state.phase != "intensify" and not (
        state.epidemics_waiting or state.to_name or state.queue
    )
    if settled and (over := hands.over_limit(state)) is not None and (seat != over or stored):
        raise hands.over_limit_refusal(state)
    if stored:
        draft.put_player(seat, replace(draft.state.players[seat], stored=None))
        draft.state = replace(draft.state, player_removed=(*state.player_removed, card))
    elif any(it.until or it.rounds for it in content.lasting_of((event,))):
        hands.take_from(draft, seat, card)
        draft.state = replace(draft.state, face_up=(*state.face_up, card))
    else:
        hands.discard(draft, seat, card)
    return seat

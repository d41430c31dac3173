"""Player cards: where they are, and moving them between hands and the discards."""

from collections import Counter

from companion.errors import Phrase
from companion.rules import commands
from companion.rules.commands import Command
from companion.rules.content import DRAWN, strain_epidemics
from companion.rules.content.kinds import EventDef, TakeCard
from companion.rules.effects import SamplesChanged
from companion.rules.flow.draft import Draft
from companion.rules.model.box import Box
from companion.rules.model.checks import check_range
from companion.rules.model.infection_deck import without
from companion.rules.model.refusal import Refusal, RefusalCode
from companion.rules.model.rule_values import in_force, powers
from companion.rules.model.state import State
from companion.values import replace

EPIDEMIC = "epidemic"
# Stands for each card of a hand that the viewer may not see.
HIDDEN = "hidden"


def is_epidemic(card: str) -> bool:
    return card == EPIDEMIC or (card in DRAWN and DRAWN[card] in strain_epidemics())


def is_shown(card: str) -> bool:
    """Whether a drawn card is seen by all, and never enters a hand."""
    return card == EPIDEMIC or card in DRAWN


def player_cards(box: Box) -> tuple[str, ...]:
    return (*box.cities, *box.events)


def check_player_card(box: Box, card: str) -> None:
    if card not in box.cities and card not in box.events:
        raise Refusal("unknown-card", name=card)


def check_seat(state: State, seat: int, field: str = "seat") -> None:
    check_range(field, seat, len(state.players) - 1)


def unseen(state: State) -> tuple[str, ...]:
    """The city and event cards that, for all this state shows, may be in the deck."""
    seen = {*state.player_discard, *state.player_removed, *state.face_up}
    for player in state.players:
        seen.update((*player.hand, player.stored or ""))
    return tuple(card for card in player_cards(state.box) if card not in seen)


def events_in_game(state: State) -> int:
    """How many event cards this game has. With an expansion, only some of the box's."""
    plain = state.box.plain
    return len(plain.playable_events) + state.box.player_cards - plain.player_cards


def events_unseen(state: State) -> int:
    """How many of the `unseen` events are in the game."""
    events = state.box.events
    hidden = sum(card in events for card in unseen(state))
    if state.box.added is None:
        return hidden
    return max(events_in_game(state) - len(events) + hidden, 0)


def holder(state: State, card: str) -> int | None:
    held = (seat for seat, it in enumerate(state.players) if card in it.hand or card == it.stored)
    return next(held, None)


def may_be_held(state: State, card: str) -> bool:
    """Whether, for all this state shows, some player can have this card."""
    if not state.is_full or holder(state, card) is not None:
        return True
    unknown = state.to_name or any(HIDDEN in it.hand or it.unnamed for it in state.players)
    return bool(unknown) and card in unseen(state)


def events_before_intensify(state: State) -> list[EventDef]:
    """The events that a waiting Intensify should be held for, if anyone can have them."""
    fitting = (event for event in state.box.playable_events if event.before_intensify)
    return [event for event in fitting if may_be_held(state, event.id)]


def dispute(state: State, seat: int) -> Phrase | None:
    """Why a card that this seat had named has left its hand, if one has."""
    if not (lost := state.players[seat].disputed):
        return None
    return Phrase(
        "Another player also named {hand}. {seat} must check the hand.", hand=lost, seat=seat
    )


def over_limit(state: State) -> int | None:
    return next((seat for seat in range(len(state.players)) if surplus(state, seat) > 0), None)


def surplus(state: State, seat: int) -> int:
    return len(state.players[seat].hand) - powers(state, seat).hand_limit


def over_limit_refusal(state: State) -> Refusal:
    return Refusal("over-hand-limit", limit=in_force(state, over_limit(state)).hand_limit)


def cards_to_name(state: State, seat: int) -> int:
    return state.players[seat].unnamed + (state.to_name if seat == state.active else 0)


def must_name(state: State) -> int | None:
    """A seat that holds real cards which the companion has not been told."""
    seats = (state.active, *range(len(state.players)))
    return next((seat for seat in seats if cards_to_name(state, seat)), None)


def owner(state: State, command: Command) -> int | None:
    """The seat whose own play this is, even if it spends no hidden card."""
    match command:
        case commands.Take(_, seat):
            return must_name(state) if seat is None else seat
        case commands.Event(card):
            return holder(state, card)
        case commands.RoleAction(pawn=giver) if isinstance(command.definition.does, TakeCard):
            return giver
        case commands.ForecastOrder():
            return state.ordered_by
    return None


def unname(draft: Draft, seat: int, card: str, *, disputed: bool = False) -> None:
    """Leaves a real card in the hand, to be named again."""
    take_from(draft, seat, card)
    player = draft.state.players[seat]
    lost = player.disputed + (card,) * disputed
    draft.put_player(seat, replace(player, unnamed=player.unnamed + 1, disputed=lost))


def give(draft: Draft, seat: int, *cards: str) -> None:
    player = draft.state.players[seat]
    draft.put_player(seat, replace(player, hand=(*player.hand, *cards)))


def take_from(draft: Draft, seat: int, card: str, lacking: RefusalCode = "not-in-hand") -> None:
    check_player_card(draft.state.box, card)
    hand = draft.state.players[seat].hand
    if card not in hand:
        raise Refusal("hand-is-private" if HIDDEN in hand else lacking, card=card)
    draft.put_player(seat, replace(draft.state.players[seat], hand=without(hand, card)))


def discard(draft: Draft, seat: int, card: str, lacking: RefusalCode = "not-in-hand") -> None:
    take_from(draft, seat, card, lacking)
    draft.state = replace(draft.state, player_discard=(*draft.state.player_discard, card))


def city_of(state: State, seat: int) -> str:
    city = state.players[seat].city
    assert city is not None, "every pawn is on the board in full tracking"
    return city


def return_samples(draft: Draft, seat: int, colour: str, count: int) -> None:
    player = draft.state.players[seat]
    kept = Counter(player.samples) - Counter({colour: count})
    draft.put_player(seat, replace(player, samples=tuple(sorted(kept.elements()))))
    draft.tell(SamplesChanged(seat, colour, -count))


def discard_spent_events(draft: Draft) -> None:
    """Discards each face-up event whose effect has ended."""
    if (state := draft.state).face_up:
        lasting = {it.id for it in state.lasting}
        draft.state = replace(
            state,
            face_up=tuple(it for it in state.face_up if it in lasting),
            player_discard=state.player_discard
            + tuple(it for it in state.face_up if it not in lasting),
        )

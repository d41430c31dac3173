"""The turn's two player cards, a real deck's names, and the hand limit."""

from companion.rules.commands import Discard, Take
from companion.rules.effects import Discarded, GoesFirst, Received
from companion.rules.flow import hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import EPIDEMIC
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import in_force
from companion.values import replace


def receive(draft: Draft, cards: tuple[str, ...]) -> None:
    """A dealt deck's cards come with the draw. A real deck's are named after it."""
    state = draft.state
    if state.table.player_deck == "real":
        draft.state = replace(draft.state, to_name=CARDS_A_TURN)
        return
    kept = tuple(card for card in cards if card != EPIDEMIC)
    if len(cards) > CARDS_A_TURN or len({*kept} & {*hands.unseen(state)}) < len(kept):
        raise Refusal("not-in-player-deck")
    hands.give(draft, state.active, *kept)
    draft.state = replace(draft.state, epidemics_waiting=len(cards) - len(kept))
    draft.tell(Received(state.active, cards))


@handles("full")
def take(draft: Draft, command: Take) -> None:
    state, card = draft.state, command.card
    seat = hands.must_name(state) if command.seat is None else command.seat
    if seat is not None:
        hands.check_seat(state, seat)
    if seat is None or not hands.cards_to_name(state, seat):
        raise Refusal("nothing-to-name")
    hands.check_player_card(state.box, card)
    _bring_out(draft, seat, card)
    hands.give(draft, seat, card)
    draft.tell(Received(seat, (card,)))
    if (own := draft.state.players[seat]).unnamed:
        draft.put_player(seat, replace(own, unnamed=own.unnamed - 1, disputed=own.disputed[1:]))
    else:
        draft.state = replace(draft.state, to_name=state.to_name - 1)
        if state.to_name == 1:
            check_not_overdue(draft)
    if state.phase == "setup":
        choose_first_player(draft)


def check_not_overdue(draft: Draft) -> None:
    """Once it is clear that the turn's cards hold no further epidemic."""
    state = draft.state
    if state.player_deck.overdue(state.epidemics):
        draft.contradiction("epidemic-overdue", number=state.epidemics + 1)
        draft.state = replace(draft.state, player_deck=state.player_deck.realigned(state.epidemics))


@handles("full")
def discard_down(draft: Draft, command: Discard) -> None:
    seat = hands.over_limit(draft.state)
    if seat is None or command.seat not in (None, seat):
        raise Refusal("within-hand-limit", limit=in_force(draft.state, seat).hand_limit)
    hands.discard(draft, seat, command.card)
    draft.tell(Discarded(seat, command.card))


def choose_first_player(draft: Draft) -> None:
    """The most populous city starts, or the earlier of two. First-edition players choose."""
    state = draft.state
    if (
        state.table.first is not None
        or state.box.edition == 1
        or hands.must_name(state) is not None
    ):
        return
    cities = state.box.cities
    best = [
        max((cities[card].population for card in player.hand if card in cities), default=0)
        for player in state.players
    ]
    draft.state = replace(draft.state, active=best.index(max(best)))
    draft.tell(GoesFirst(draft.state.active))


def _bring_out(draft: Draft, seat: int, card: str) -> None:
    """Takes a named card from wherever the companion thought that it was."""
    state, holder = draft.state, hands.holder(draft.state, card)
    if (
        card in state.player_removed
        or holder == seat
        or any(card == it.stored for it in state.players)
    ):
        raise Refusal("card-is-elsewhere", card=card)
    if card in state.player_discard:
        draft.contradiction("card-was-discarded", card=card)
        draft.state = replace(
            draft.state, player_discard=tuple(it for it in state.player_discard if it != card)
        )
    elif holder is not None:
        # Refusing would give a private hand away, so the later entry is believed at once.
        if state.table.hands == "open":
            draft.contradiction("card-is-elsewhere", card=card)
        hands.unname(draft, holder, card, disputed=True)

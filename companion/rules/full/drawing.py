"""The turn's two player cards, a real deck's names, and the hand limit."""

from companion.rules.box import CARDS_A_TURN
from companion.rules.commands import Discard, Take
from companion.rules.effects import Discarded, GoesFirst, Received
from companion.rules.full import hands
from companion.rules.full.hands import EPIDEMIC
from companion.rules.play import Play
from companion.rules.refusal import Refusal


def receive(play: Play, cards: tuple[str, ...]) -> None:
    """A dealt deck's cards come with the draw. A real deck's are named after it."""
    state = play.state
    if state.table.player_deck == "real":
        play.change(to_name=CARDS_A_TURN)
        return
    kept = tuple(card for card in cards if card != EPIDEMIC)
    if len(cards) > CARDS_A_TURN or len({*kept} & {*hands.unseen(state)}) < len(kept):
        raise Refusal("not-in-player-deck")
    hands.give(play, state.active, *kept)
    play.change(epidemics_waiting=len(cards) - len(kept))
    play.tell(Received(state.active, cards))


def take(play: Play, command: Take) -> None:
    state, card = play.state, command.card
    seat = hands.must_name(state) if command.seat is None else command.seat
    if seat is not None:
        hands.check_seat(state, seat)
    if seat is None or not hands.cards_to_name(state, seat):
        raise Refusal("nothing-to-name")
    hands.check_player_card(state.box, card)
    _bring_out(play, seat, card)
    hands.give(play, seat, card)
    play.tell(Received(seat, (card,)))
    if unnamed := play.state.players[seat].unnamed:
        hands.change_player(play, seat, unnamed=unnamed - 1)
    else:
        play.change(to_name=state.to_name - 1)
        if state.to_name == 1:
            check_not_overdue(play)
    if state.phase == "setup":
        choose_first_player(play)


def check_not_overdue(play: Play) -> None:
    """Once it is clear that the turn's cards hold no further epidemic."""
    state = play.state
    if state.player_deck.overdue(state.epidemics):
        play.contradiction("epidemic-overdue", number=state.epidemics + 1)
        play.change(player_deck=state.player_deck.realigned(state.epidemics))


def discard_down(play: Play, command: Discard) -> None:
    seat = hands.over_limit(play.state)
    if seat is None or command.seat not in (None, seat):
        raise Refusal("within-hand-limit", limit=hands.HAND_LIMIT)
    hands.discard(play, seat, command.card)
    play.tell(Discarded(seat, command.card))


def choose_first_player(play: Play) -> None:
    """The most populous city starts, or the earlier of two. First-edition players choose."""
    state = play.state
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
    play.change(active=best.index(max(best)))
    play.tell(GoesFirst(play.state.active))


def _bring_out(play: Play, seat: int, card: str) -> None:
    """Takes a named card from wherever the box thought that it was."""
    state, holder = play.state, hands.holder(play.state, card)
    if (
        card in state.player_removed
        or holder == seat
        or any(card == it.stored for it in state.players)
    ):
        raise Refusal("card-is-elsewhere", card=card)
    if card in state.player_discard:
        play.contradiction("card-was-discarded", card=card)
        play.change(player_discard=tuple(it for it in state.player_discard if it != card))
    elif holder is not None:
        # Refusing would give a private hand away, so the later entry is believed at once.
        if state.table.hands == "open":
            play.contradiction("card-is-elsewhere", card=card)
        hands.take_from(play, holder, card)
        hands.change_player(play, holder, unnamed=state.players[holder].unnamed + 1)

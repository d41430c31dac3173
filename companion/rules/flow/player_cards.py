"""The turn's two player cards, a real deck's names, and the hand limit."""

from companion.rules.commands import Discard, Take
from companion.rules.content import DRAWN, strain_epidemics
from companion.rules.content.kinds import EventDef
from companion.rules.effects import Discarded, DrawAnnounced, GoesFirst, Received
from companion.rules.flow import hands
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import EPIDEMIC
from companion.rules.model.box import CARDS_A_TURN
from companion.rules.model.checks import check_choice
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import in_force
from companion.rules.model.state import State
from companion.rules.model.steps import PickDrawn, Resolve
from companion.values import replace


def receive(draft: Draft, cards: tuple[str, ...]) -> None:
    """Gives the active player the turn's dealt cards. In `full`, real ones are left to name."""
    state, announces = draft.state, draft.state.table.announces_draws
    if not state.table.deals_epidemics:
        draft.state = replace(draft.state, to_name=CARDS_A_TURN * state.is_full)
        return
    kept = tuple(card for card in cards if not hands.is_shown(card))
    epidemics = tuple(filter(hands.is_epidemic, cards))
    others = tuple(card for card in cards if card not in (*kept, *epidemics))
    known = {*(() if announces else hands.unseen(state)), *(it.id for it in to_come(state))}
    if len(cards) > CARDS_A_TURN or len({*kept, *others} & known) < len(kept + others):
        raise Refusal("not-in-player-deck")
    draft.state = replace(
        draft.state,
        epidemics_waiting=len(epidemics),
        dealt_epidemics=tuple(it for it in epidemics if it != EPIDEMIC),
        cards_drawn=state.cards_drawn + others,
        drawn_this_turn=others,
    )
    if announces:
        _announce(draft, others, epidemics)
        return
    hands.give(draft, state.active, *kept)
    draft.tell(Received(state.active, cards))
    if others:
        draft.do_next(PickDrawn(others) if others[1:] else Resolve(others[0]))


def _announce(draft: Draft, others: tuple[str, ...], epidemics: tuple[str, ...]) -> None:
    """Nothing is resolved yet. The players choose the order only of two cards of one kind."""
    state, take = draft.state, CARDS_A_TURN - len(others + epidemics)
    first = tuple(it for it in others if DRAWN[it] in state.table.one_a_pile)
    second = tuple(it for it in others if it not in first)
    draft.state = replace(state, to_name=take * state.is_full)
    draft.tell(DrawAnnounced(state.active, take, (*first, *second, *epidemics)))
    draft.do_next(*map(PickDrawn, filter(None, (first, second))))


def check_is_real(state: State) -> None:
    """Refuses entering a card that acts as it is drawn, if the companion deals such cards."""
    if state.table.deals_epidemics:
        announces = state.table.announces_draws
        raise Refusal("epidemics-are-dealt" if announces else "player-deck-is-dealt")


def to_come(state: State) -> list[EventDef]:
    """The cards besides epidemics that may yet come and act, in the order that they do."""
    table = state.table
    return [it for it in (*table.one_a_pile, *table.shuffled_in) if it.id not in state.cards_drawn]


def epidemics_to_come(state: State) -> list[EventDef]:
    """The strain's epidemic cards that the next epidemic can be."""
    seen = (*state.cards_drawn, *state.dealt_epidemics)
    return [it for it in state.table.strain_epidemics if it.id not in seen]


def name_epidemic(draft: Draft, card: str | None) -> str | None:
    """Which epidemic is being resolved; None in a game with no strain."""
    state = draft.state
    if not state.table.has_strain:
        if card is not None:
            raise Refusal("unused-field", field="card")
        return None
    if state.dealt_epidemics:
        check_choice("card", card or state.dealt_epidemics[0], state.dealt_epidemics[:1])
        card = state.dealt_epidemics[0]
    elif card is None:
        if not epidemics_to_come(state):
            return None
        raise Refusal("epidemic-needs-card")
    # A table may own the later ones without having said so.
    check_choice("card", card, [it.id for it in strain_epidemics()])
    draft.state = replace(state, dealt_epidemics=state.dealt_epidemics[1:])
    _note_drawn(draft, card)
    return card


def resolve_real(draft: Draft, card: str) -> None:
    """Queues a real player card that acts as it is drawn, as one of this turn's two."""
    check_is_real(state := draft.state)
    if DRAWN[card] not in (*state.table.one_a_pile, *state.table.shuffled_in):
        raise Refusal("not-in-this-game", card=card)
    if state.epidemics_this_turn + len(state.drawn_this_turn) >= CARDS_A_TURN:
        raise Refusal("third-card")
    if state.epidemics_this_turn or state.step_has_begun:
        draft.contradiction("comes-before-epidemic", card=card)
    _note_drawn(draft, card)
    draft.state = replace(draft.state, drawn_this_turn=(*state.drawn_this_turn, card))
    draft.do_next(Resolve(card))


def _note_drawn(draft: Draft, card: str) -> None:
    if card in draft.state.cards_drawn:
        draft.contradiction("drawn-already", card=card)
    draft.state = replace(draft.state, cards_drawn=(*draft.state.cards_drawn, card))


@handles("full")
def take(draft: Draft, command: Take) -> None:
    state, card = draft.state, command.card
    seat = hands.must_name(state) if command.seat is None else command.seat
    if seat is not None:
        hands.check_seat(state, seat)
    if seat is None or not hands.cards_to_name(state, seat):
        raise Refusal("nothing-to-name")
    acts = card in DRAWN and seat == state.active and state.to_name > 0
    if acts:
        resolve_real(draft, card)
    else:
        hands.check_player_card(state.box, card)
        _bring_out(draft, seat, card)
        hands.give(draft, seat, card)
    draft.tell(Received(seat, (card,)))
    if (own := draft.state.players[seat]).unnamed and not acts:
        draft.put_player(seat, replace(own, unnamed=own.unnamed - 1, disputed=own.disputed[1:]))
    else:
        draft.state = replace(draft.state, to_name=state.to_name - 1)
        if state.to_name == 1:
            check_not_overdue(draft)
    if state.phase == "setup":
        choose_first_player(draft)


def check_not_overdue(draft: Draft) -> None:
    """Notes a contradiction if an epidemic is overdue, and realigns the piles to hold it."""
    state = draft.state
    if state.player_deck.overdue(state.epidemics):
        if not state.table.deals_epidemics:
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
    """Makes the holder of the most populous city start, unless the players choose."""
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
        card in (*state.player_removed, *state.face_up)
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

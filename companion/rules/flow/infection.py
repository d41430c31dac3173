"""Offering cubes to a city: placing them, asking about them, and the chain of outbreaks."""

from collections import Counter
from collections.abc import Iterable

from companion.rules import effects
from companion.rules.commands import Answer, Outbreak
from companion.rules.flow import cubes, recent_cards
from companion.rules.flow.draft import Draft, handles
from companion.rules.model.box import CITY_LIMIT
from companion.rules.model.checks import check_city, check_range
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import shields
from companion.rules.model.state import Card, Infect, Placement, Question, Reply
from companion.values import replace


def run_queue(draft: Draft) -> None:
    """Offers cubes until a question opens, a card must be turned or nothing is left."""
    _close_card(draft)
    while (state := draft.state).queue and isinstance(step := state.queue[0], Infect):
        if state.outcome or (state.card and not state.card.resolved):
            return
        draft.state = replace(draft.state, queue=state.queue[1:])
        _resolve(draft, step.card, step.cubes)
        if not draft.state.outcome:
            _close_card(draft)


def _resolve(draft: Draft, card: Card, count: int) -> None:
    draft.card = card
    if card.kind == "setup" or not draft.state.is_unasked:
        _begin(draft, count)
        return
    with recent_cards.in_hand(draft, recent_cards.remember(draft, card)):
        _begin(draft, count)


def _begin(draft: Draft, count: int) -> None:
    card = draft.card
    if card.colour is None:
        return
    if draft.state.cures[card.colour] == "eradicated":
        draft.card = replace(draft.card, eradicated=True)
        draft.tell(effects.Spared(card.city, card.colour))
    elif card.kind == "setup" and not draft.state.tracks_cubes:
        _instruct(draft, card.city, count)
    elif card.kind == "setup":
        # A second copy of a set-up card only tops its city up.
        room = CITY_LIMIT - draft.state.count(card.city, card.colour)
        _place(draft, card.city, min(count, room))
    elif count:
        fills = count == CITY_LIMIT
        _offer(draft, Question(card.city, fills, 1 if fills else count))


def _close_card(draft: Draft) -> None:
    """Marks the card resolved, unless a question about it or its supply is still open."""
    card = draft.state.card
    if card is None or card.resolved:
        return
    if card.unspread:
        draft.card = replace(draft.card, unspread=None)
        spread(draft, card.unspread)
    while draft.state.is_full and draft.card.questions and not draft.state.outcome:
        _settle(draft, draft.card.questions[0])
    if draft.state.outcome:
        return
    ran_out = draft.state.asks and card.colour and cubes.spare(draft.state, card.colour) < 0
    if not draft.card.questions and not ran_out:
        draft.card = replace(draft.card, resolved=True)


@handles()
def answer(draft: Draft, command: Answer) -> None:
    card = draft.state.card
    if card is None or card.resolved:
        raise Refusal("no-question")
    draft.card = replace(draft.card, place=(), reply=None)
    if card.questions:
        _answer_outbreak(draft, card.questions[0], command)
    else:
        _answer_supply(draft, command)


def declare(draft: Draft, command: Outbreak) -> None:
    """The players saw an outbreak where the companion expected none."""
    state, card = draft.state, draft.state.card
    if not state.tracks_cubes:
        _count_outbreak(draft)
        return
    if card is None or card.kind == "setup" or card.colour is None:
        raise Refusal("no-card-shown")
    city = command.city or card.city
    check_city(state.box, city)
    if state.cures[card.colour] == "eradicated":
        raise Refusal("already-eradicated", colour=card.colour)
    if city in card.outbreaks:
        raise Refusal("already-broke-out", city=city)
    reopen_step(draft)
    question = Question(city, epidemic=card.kind == "epidemic" and city == card.city)
    draft.card = replace(draft.card, place=(), reply=Reply(question, True), resolved=False)
    break_out(draft, question)


def reopen_step(draft: Draft) -> None:
    """Takes the turn back, if the step's last card had passed it on."""
    state = draft.state
    if state.phase == "turn" and state.card and state.card.kind == "infect":
        draft.state = replace(
            draft.state, phase="infect", active=(state.active - 1) % len(state.players)
        )


def _count_outbreak(draft: Draft) -> None:
    state = draft.state
    draft.state = replace(draft.state, outbreaks=state.outbreaks + 1)
    draft.tell(effects.OutbreakCounted(state.outbreaks + 1))
    if draft.state.outbreaks >= state.box.outbreak_limit:
        draft.end("outbreaks", state.card.city if state.card else None)


def _colour(draft: Draft) -> str:
    assert draft.card.colour is not None
    return draft.card.colour


def _offer(draft: Draft, question: Question) -> None:
    """Places the cubes if they surely fit, and otherwise asks."""
    city, colour, count = question.city, _colour(draft), question.offered
    if (guard := shields(draft.state, colour).get(city)) is not None:
        if (city, guard) not in draft.card.blocked:
            draft.card = replace(draft.card, blocked=(*draft.card.blocked, (city, guard)))
            draft.tell(effects.Blocked(city, colour, guard))
    elif draft.state.is_unasked:
        _offer_unasked(draft, city, count)
    elif draft.state.count(city, colour) + count > CITY_LIMIT:
        draft.card = replace(draft.card, questions=(*draft.card.questions, question))
    else:
        _place(draft, city, count)


def _offer_unasked(draft: Draft, city: str, count: int) -> None:
    """The bound takes the worse case, and the players say if the city was full."""
    state, colour = draft.state, _colour(draft)
    offer = recent_cards.note_offer(draft, city, count)
    if state.tracks_cubes:
        bound, was_known = state.count(city, colour), (city, colour) in state.confirmed
        if recent_cards.is_late(state, draft.card):
            # A count given since may or may not include this cube.
            known = was_known and bound == CITY_LIMIT
        else:
            known = (was_known or count == CITY_LIMIT) and not cubes.caveats(state, colour)
        cubes.set_count(draft, city, colour, min(bound + count, CITY_LIMIT), confirmed=known)
        cubes.spend(draft, colour, count)
    _instruct(draft, city, count, may_overflow=state.tracks_cubes and offer.may_overflow)


def _place(draft: Draft, city: str, wanted: int) -> None:
    state, colour = draft.state, _colour(draft)
    count = min(wanted, cubes.supply(state, colour)) if state.is_full else wanted
    if count:
        stays_confirmed = (city, colour) in state.confirmed and not cubes.caveats(state, colour)
        total = state.count(city, colour) + count
        cubes.set_count(draft, city, colour, total, confirmed=stays_confirmed)
        cubes.spend(draft, colour, count)
        _instruct(draft, city, count)
    if count < wanted:
        draft.card = replace(draft.card, questions=())
        draft.end("cubes", draft.card.city)


def _instruct(draft: Draft, city: str, count: int, *, may_overflow: bool = False) -> None:
    if count:
        draft.card = replace(
            draft.card, place=merged((*draft.card.place, Placement(city, _colour(draft), count)))
        )
        draft.tell(effects.Placed(city, _colour(draft), count, may_overflow))


def merged(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    """One for each city."""
    counts: Counter[tuple[str, str]] = Counter()
    for it in placements:
        counts[it.city, it.colour] += it.cubes
    return tuple(Placement(city, colour, count) for (city, colour), count in counts.items())


def _settle(draft: Draft, question: Question) -> None:
    """True counts answer their own question, and the answer is always yes."""
    _place(draft, question.city, CITY_LIMIT - draft.state.count(question.city, _colour(draft)))
    if not draft.state.outcome:
        break_out(draft, Question(question.city))


def _answer_outbreak(draft: Draft, question: Question, command: Answer) -> None:
    offered = question.offered
    if command.cubes is not None:
        check_range("cubes", command.cubes, CITY_LIMIT)
        if command.yes and command.cubes + offered <= CITY_LIMIT:
            raise Refusal("answer-contradicts-count", city=question.city, cubes=command.cubes)
    draft.card = replace(
        draft.card, questions=draft.card.questions[1:], reply=Reply(question, command.yes)
    )
    state, colour = draft.state, _colour(draft)
    if command.yes:
        cubes.spend(draft, colour, CITY_LIMIT - command.cubes if command.cubes else offered - 1)
        break_out(draft, question)
        return
    found = state.count(question.city, colour) if command.cubes is None else command.cubes
    # A no with no room for the cubes means a shield, and the companion cannot know what they did.
    known = (
        command.cubes is not None
        and found + offered <= CITY_LIMIT
        and not cubes.caveats(state, colour)
    )
    cubes.set_count(draft, question.city, colour, min(found + offered, CITY_LIMIT), confirmed=known)
    cubes.spend(draft, colour, offered)
    draft.tell(effects.NoOutbreak(question.city, colour, question.epidemic, question.cubes))


def _answer_supply(draft: Draft, command: Answer) -> None:
    colour = _colour(draft)
    if command.yes:
        draft.end("cubes", draft.card.city)
        return
    left = command.cubes or 0
    check_range("cubes", left, draft.state.box.cubes[colour])
    cubes.count_supply(draft, colour, left)
    draft.tell(effects.SupplyHeld(colour))


def break_out(draft: Draft, question: Question) -> None:
    city, colour = question.city, _colour(draft)
    state = draft.state
    if state.tracks_cubes and not (state.is_unasked and recent_cards.is_late(state, draft.card)):
        cubes.set_count(draft, city, colour, CITY_LIMIT, confirmed=True)
    elif state.tracks_cubes and state.count(city, colour) < CITY_LIMIT:
        cubes.set_count(draft, city, colour, CITY_LIMIT, confirmed=False)
    draft.state = replace(draft.state, outbreaks=draft.state.outbreaks + 1)
    draft.card = replace(
        draft.card,
        outbreaks=(*draft.card.outbreaks, city),
        questions=tuple(waiting for waiting in draft.card.questions if waiting.city != city),
    )
    filled = question.offered > 1
    draft.tell(effects.BrokeOut(city, colour, draft.state.outbreaks, filled, draft.card.serial))
    if draft.state.outbreaks >= draft.state.box.outbreak_limit:
        draft.card = replace(draft.card, unspread=city)
        draft.end("outbreaks", draft.card.city)
    else:
        spread(draft, city)


def spread(draft: Draft, city: str) -> None:
    # Each outbreak is resolved as soon as it is known, not queued as the rulebook has it.
    # The result is the same, and players only ever answer about the board in front of them.
    for neighbour in draft.state.box.cities[city].links:
        if neighbour not in draft.card.outbreaks and not draft.state.outcome:
            _offer(draft, Question(neighbour))

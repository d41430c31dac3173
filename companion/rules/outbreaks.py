"""Resolving one infection card: its cubes, its questions and its chain of outbreaks."""

from collections import Counter
from collections.abc import Iterable

from companion.rules import cubes, recent_cards
from companion.rules.box import CITY_LIMIT
from companion.rules.checks import check_city, check_range
from companion.rules.commands import Answer, Outbreak
from companion.rules.effects import (
    Blocked,
    BrokeOut,
    NoOutbreak,
    OutbreakCounted,
    Placed,
    Spared,
    SupplyHeld,
)
from companion.rules.full.roles import shields
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import Card, Placement, Question, Reply


def resolve(play: Play, card: Card, count: int) -> None:
    """Starts on a card that offers its city `count` cubes."""
    play.change(card=card)
    if card.kind == "setup" or not play.state.is_unasked:
        _begin(play, count)
        return
    with recent_cards.in_hand(play, recent_cards.remember(play, card)):
        _begin(play, count)


def _begin(play: Play, count: int) -> None:
    card = play.card
    if card.colour is None:
        return
    if play.state.cures[card.colour] == "eradicated":
        play.change_card(eradicated=True)
        play.tell(Spared(card.city, card.colour))
    elif card.kind == "setup" and not play.state.tracks_cubes:
        _instruct(play, card.city, count)
    elif card.kind == "setup":
        # A second copy of a set-up card only tops its city up.
        room = CITY_LIMIT - play.state.count(card.city, card.colour)
        _place(play, card.city, min(count, room))
    elif count:
        _offer(play, Question(card.city, epidemic=count == CITY_LIMIT), count)


def close_card(play: Play) -> None:
    """Marks the card resolved, unless a question about it or its supply is still open."""
    card = play.state.card
    if card is None or card.resolved:
        return
    if card.unspread:
        play.change_card(unspread=None)
        spread(play, card.unspread)
    while play.state.is_full and play.card.questions and not play.state.outcome:
        _settle(play, play.card.questions[0])
    if play.state.outcome:
        return
    ran_out = play.state.asks and card.colour and cubes.spare(play.state, card.colour) < 0
    if not play.card.questions and not ran_out:
        play.change_card(resolved=True)


def answer(play: Play, command: Answer) -> None:
    card = play.state.card
    if card is None or card.resolved:
        raise Refusal("no-question")
    play.change_card(place=(), reply=None)
    if card.questions:
        _answer_outbreak(play, card.questions[0], command)
    else:
        _answer_supply(play, command)


def declare(play: Play, command: Outbreak) -> None:
    """The players saw an outbreak where the box expected none."""
    state, card = play.state, play.state.card
    if not state.tracks_cubes:
        _count_outbreak(play)
        return
    if card is None or card.kind == "setup" or card.colour is None:
        raise Refusal("no-card-shown")
    city = command.city or card.city
    check_city(state.box, city)
    if state.cures[card.colour] == "eradicated":
        raise Refusal("already-eradicated", colour=card.colour)
    if city in card.outbreaks:
        raise Refusal("already-broke-out", city=city)
    reopen_step(play)
    question = Question(city, epidemic=card.kind == "epidemic" and city == card.city)
    play.change_card(place=(), reply=Reply(question, True), resolved=False)
    break_out(play, question)


def reopen_step(play: Play) -> None:
    """Takes the turn back, if the step's last card had passed it on."""
    state = play.state
    if state.phase == "turn" and state.card and state.card.kind == "infect":
        play.change(phase="infect", active=(state.active - 1) % len(state.players))


def _count_outbreak(play: Play) -> None:
    state = play.state
    play.change(outbreaks=state.outbreaks + 1)
    play.tell(OutbreakCounted(state.outbreaks + 1))
    if play.state.outbreaks >= state.box.outbreak_limit:
        play.end("outbreaks", state.card.city if state.card else None)


def _colour(play: Play) -> str:
    assert play.card.colour is not None
    return play.card.colour


def _offer(play: Play, question: Question, count: int) -> None:
    """Places the cubes if they surely fit, and otherwise asks."""
    city, colour = question.city, _colour(play)
    if (guard := shields(play.state, colour).get(city)) is not None:
        if (city, guard) not in play.card.blocked:
            play.change_card(blocked=(*play.card.blocked, (city, guard)))
            play.tell(Blocked(city, colour, guard))
    elif play.state.is_unasked:
        _offer_unasked(play, city, count)
    elif play.state.count(city, colour) + count > CITY_LIMIT:
        play.change_card(questions=(*play.card.questions, question))
    else:
        _place(play, city, count)


def _offer_unasked(play: Play, city: str, count: int) -> None:
    """The bound takes the worse case, and the players say if the city was full."""
    state, colour = play.state, _colour(play)
    offer = recent_cards.note_offer(play, city, count)
    if state.tracks_cubes:
        bound, was_known = state.count(city, colour), (city, colour) in state.confirmed
        if recent_cards.is_late(state, play.card):
            # A count given since may or may not include this cube.
            known = was_known and bound == CITY_LIMIT
        else:
            known = (was_known or count == CITY_LIMIT) and not cubes.caveats(state, colour)
        cubes.set_count(play, city, colour, min(bound + count, CITY_LIMIT), confirmed=known)
        cubes.spend(play, colour, count)
    _instruct(play, city, count, may_overflow=state.tracks_cubes and offer.may_overflow)


def _place(play: Play, city: str, wanted: int) -> None:
    state, colour = play.state, _colour(play)
    count = min(wanted, cubes.supply(state, colour)) if state.is_full else wanted
    if count:
        stays_confirmed = (city, colour) in state.confirmed and not cubes.caveats(state, colour)
        total = state.count(city, colour) + count
        cubes.set_count(play, city, colour, total, confirmed=stays_confirmed)
        cubes.spend(play, colour, count)
        _instruct(play, city, count)
    if count < wanted:
        play.change_card(questions=())
        play.end("cubes", play.card.city)


def _instruct(play: Play, city: str, count: int, *, may_overflow: bool = False) -> None:
    if count:
        play.change_card(place=merged((*play.card.place, Placement(city, _colour(play), count))))
        play.tell(Placed(city, _colour(play), count, may_overflow))


def merged(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    """One for each city."""
    counts: Counter[tuple[str, str]] = Counter()
    for it in placements:
        counts[it.city, it.colour] += it.cubes
    return tuple(Placement(city, colour, count) for (city, colour), count in counts.items())


def _settle(play: Play, question: Question) -> None:
    """True counts answer their own question, and the answer is always yes."""
    _place(play, question.city, CITY_LIMIT - play.state.count(question.city, _colour(play)))
    if not play.state.outcome:
        break_out(play, Question(question.city))


def _answer_outbreak(play: Play, question: Question, command: Answer) -> None:
    offered = CITY_LIMIT if question.epidemic else 1
    if command.cubes is not None:
        check_range("cubes", command.cubes, CITY_LIMIT)
        if command.yes and command.cubes + offered <= CITY_LIMIT:
            raise Refusal("answer-contradicts-count", city=question.city, cubes=command.cubes)
    play.change_card(questions=play.card.questions[1:], reply=Reply(question, command.yes))
    state, colour = play.state, _colour(play)
    if command.yes:
        if question.epidemic:
            cubes.spend(play, colour, CITY_LIMIT - (command.cubes or 1))
        break_out(play, question)
        return
    found = state.count(question.city, colour) if command.cubes is None else command.cubes
    # A no with no room for the cubes means a shield, and the box cannot know what they did.
    known = (
        command.cubes is not None
        and found + offered <= CITY_LIMIT
        and not cubes.caveats(state, colour)
    )
    cubes.set_count(play, question.city, colour, min(found + offered, CITY_LIMIT), confirmed=known)
    cubes.spend(play, colour, offered)
    play.tell(NoOutbreak(question.city, colour, question.epidemic))


def _answer_supply(play: Play, command: Answer) -> None:
    colour = _colour(play)
    if command.yes:
        play.end("cubes", play.card.city)
        return
    left = command.cubes or 0
    check_range("cubes", left, play.state.box.cubes[colour])
    cubes.count_supply(play, colour, left)
    play.tell(SupplyHeld(colour))


def break_out(play: Play, question: Question) -> None:
    city, colour = question.city, _colour(play)
    state = play.state
    if state.tracks_cubes and not (state.is_unasked and recent_cards.is_late(state, play.card)):
        cubes.set_count(play, city, colour, CITY_LIMIT, confirmed=True)
    elif state.tracks_cubes and state.count(city, colour) < CITY_LIMIT:
        cubes.set_count(play, city, colour, CITY_LIMIT, confirmed=False)
    play.change(outbreaks=play.state.outbreaks + 1)
    play.change_card(
        outbreaks=(*play.card.outbreaks, city),
        questions=tuple(waiting for waiting in play.card.questions if waiting.city != city),
    )
    play.tell(BrokeOut(city, colour, play.state.outbreaks, question.epidemic, play.card.serial))
    if play.state.outbreaks >= play.state.box.outbreak_limit:
        play.change_card(unspread=city)
        play.end("outbreaks", play.card.city)
    else:
        spread(play, city)


def spread(play: Play, city: str) -> None:
    # Each outbreak is resolved as soon as it is known, not queued as the rulebook has it.
    # The result is the same, and players only ever answer about the board in front of them.
    for neighbour in play.state.box.cities[city].links:
        if neighbour not in play.card.outbreaks and not play.state.outcome:
            _offer(play, Question(neighbour), 1)

"""Offering cubes to a city: placing them, asking about them, and the chain of outbreaks."""

from collections import Counter
from collections.abc import Iterable

from companion.rules import effects
from companion.rules.content.kinds import Changes
from companion.rules.flow import cubes, recent_cards
from companion.rules.flow.draft import Draft
from companion.rules.model.box import CITY_LIMIT, Box
from companion.rules.model.card import Card, Placement, Question, When
from companion.rules.model.rule_values import shields
from companion.rules.model.state import State
from companion.values import replace


def resolve(draft: Draft, card: Card, count: int) -> None:
    take_in_hand(draft, card)
    if card.is_extra and card.colour:
        draft.tell(effects.SecondColour(card.city, card.colour))
    if card.kind == "setup" or not draft.state.is_unasked:
        _begin(draft, count)
        return
    with recent_cards.in_hand(draft, recent_cards.remember(draft, card)):
        _begin(draft, count)


def take_in_hand(draft: Draft, card: Card) -> None:
    main = draft.state.card if card.is_extra else None
    draft.state = replace(draft.state, card=card, main_card=main)


def _begin(draft: Draft, count: int) -> None:
    card, state = draft.card, draft.state
    if card.colour is None:
        return
    if state.cures[card.colour] == "eradicated" and not card.is_held:
        draft.card = replace(draft.card, eradicated=True)
        draft.tell(effects.Spared(card.city, card.colour))
    elif own := in_own_words(state.box, card, count):
        draft.card = replace(draft.card, worded=count)
        draft.tell(own)
    elif card.kind == "setup" and not state.tracks_cubes:
        _instruct(draft, Placement(card.city, card.colour, count))
    elif card.kind == "setup":
        # A second copy of a set-up card only tops its city up.
        room = CITY_LIMIT - state.count(card.city, card.colour)
        _place(draft, Question(card.city, cubes=min(count, room)))
    elif count:
        fills = count == CITY_LIMIT
        question = Question(card.city, fills, 1 if fills else count, card.when)
        if card.when and is_known(state, card.city, card.colour):
            question = decided(question, state.count(card.city, card.colour))
        _offer(draft, question)


def in_own_words(box: Box, card: Card, count: int) -> effects.Worded | None:
    """A challenge's colour is placed as ever."""
    if not (box.wording and count) or card.colour != box.colour_of(card.city):
        return None
    fills = count == CITY_LIMIT and card.kind != "setup"
    own = (
        effects.Worded(card.city, "epidemic")
        if fills
        else effects.Worded(card.city, "infection", count)
    )
    return own if own.what in box.wording else None


def is_known(state: State, city: str, colour: str) -> bool:
    """Whether a count is sure, even if an outbreak of this turn has yet to be entered."""
    earlier = (it for it in state.recent if it.turn == state.turn and it.colour == colour)
    may_spread = any(offer.may_overflow for it in earlier for offer in it.offered)
    return state.tracks_cubes and cubes.is_exact(state, city, colour) and not may_spread


def decided(question: Question, found: int) -> Question:
    """With its condition settled by what the city holds."""
    if_none = {"two-if-none": 2, "if-any": 0}.get(question.when or "")
    if if_none is None:
        return question
    return replace(question, cubes=question.cubes if found else if_none, when=None)


def close_card(draft: Draft) -> None:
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
        done = replace(draft.card, resolved=True)
        if card.is_extra:
            draft.state = replace(draft.state, card=draft.state.main_card, main_card=None)
        else:
            draft.card = done


def _offer(draft: Draft, question: Question) -> None:
    """Places the cubes if they surely fit, and otherwise asks."""
    if not question.cubes or _is_blocked(draft, question.city):
        return
    if draft.state.is_unasked:
        _offer_unasked(draft, question)
    elif draft.state.count(question.city, draft.colour) + question.offered > CITY_LIMIT:
        draft.card = replace(draft.card, questions=(*draft.card.questions, question))
    else:
        _place(draft, question)


def add_what_fits(
    draft: Draft, city: str, count: int, when: When | None = None, *, is_empty: bool = False
) -> None:
    """Nothing breaks out for want of room."""
    if _is_blocked(draft, city):
        return
    state = draft.state
    room = CITY_LIMIT - state.count(city, draft.colour)
    if state.is_full:
        count = min(count, room)
    elif not is_empty and (count > room or not state.tracks_cubes):
        when = "unless-full"
    _place(draft, Question(city, cubes=count, when=when))


def _is_blocked(draft: Draft, city: str) -> bool:
    guard = shields(draft.state, draft.colour).get(city)
    if guard is not None and (city, guard) not in draft.card.blocked:
        draft.card = replace(draft.card, blocked=(*draft.card.blocked, (city, guard)))
        draft.tell(effects.Blocked(city, draft.colour, guard))
    return guard is not None


def _offer_unasked(draft: Draft, question: Question) -> None:
    """The bound takes the worse case, and the players say if the city was full."""
    state, colour, city, count = draft.state, draft.colour, question.city, question.offered
    offer = recent_cards.note_offer(draft, city, count)
    if state.tracks_cubes:
        bound, was_known = state.count(city, colour), (city, colour) in state.confirmed
        if recent_cards.is_late(state, draft.card):
            # A count given since may or may not include this cube.
            known = was_known and bound == CITY_LIMIT
        else:
            known = (was_known or count == CITY_LIMIT) and not cubes.caveats(state, colour)
        _raise_bound(draft, question, confirmed=known)
    may_overflow = state.tracks_cubes and offer.may_overflow
    _instruct(draft, Placement(city, colour, count, question.when), may_overflow=may_overflow)


def _place(draft: Draft, question: Question) -> None:
    state, colour, city, wanted = draft.state, draft.colour, question.city, question.offered
    count = min(wanted, cubes.supply(state, colour)) if state.is_full else wanted
    if count and state.tracks_cubes:
        stays_confirmed = (city, colour) in state.confirmed and not cubes.caveats(state, colour)
        _raise_bound(draft, Question(city, False, count, question.when), confirmed=stays_confirmed)
    _instruct(draft, Placement(city, colour, count, question.when))
    if count < wanted:
        draft.card = replace(draft.card, questions=())
        draft.end("cubes", draft.card.city)


def _raise_bound(draft: Draft, question: Question, *, confirmed: bool) -> None:
    """To the most that the city can hold after these cubes."""
    before = draft.state.count(question.city, draft.colour)
    total = max(before + question.offered * (question.when != "if-gone"), question.most)
    # The players put these down before the card that topped their city up.
    topped = total == draft.card.topped_up
    sure = confirmed and not question.when and draft.card.topped_up is None
    total = min(total + topped, CITY_LIMIT)
    cubes.set_count(draft, question.city, draft.colour, total, confirmed=sure)
    cubes.spend(draft, draft.colour, question.most + topped)


def _instruct(draft: Draft, it: Placement, *, may_overflow: bool = False) -> None:
    if it.cubes:
        draft.card = replace(draft.card, place=merged((*draft.card.place, it)))
        draft.tell(effects.Placed(it.city, it.colour, it.cubes, may_overflow, it.when))


def merged(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    """One for each city and colour."""
    counts: Counter[tuple[str, str, When | None]] = Counter()
    for it in placements:
        counts[it.city, it.colour, it.when] += it.cubes
    return tuple(Placement(city, colour, n, when) for (city, colour, when), n in counts.items())


def _settle(draft: Draft, question: Question) -> None:
    """True counts answer their own question, and the answer is always yes."""
    room = CITY_LIMIT - draft.state.count(question.city, draft.colour)
    _place(draft, Question(question.city, cubes=room))
    if not draft.state.outcome:
        break_out(draft, Question(question.city))


def move_marker(draft: Draft, weight: int, spill: int) -> tuple[int, int]:
    """For one outbreak, with the effects that waited for it. Gives the steps and the spill."""
    state = draft.state
    waiting = Changes.of(it for it in state.lasting if it.until == "outbreak")
    weight += waiting.more_outbreaks
    steps = max(min(weight, state.box.outbreak_limit - state.outbreaks), 1)
    draft.state = replace(state.after("outbreak"), outbreaks=state.outbreaks + steps)
    return steps, max(spill, waiting.spill)


def break_out(draft: Draft, question: Question) -> None:
    city, colour, state, card = question.city, draft.colour, draft.state, draft.card
    if state.tracks_cubes and not (state.is_unasked and recent_cards.is_late(state, card)):
        cubes.set_count(draft, city, colour, CITY_LIMIT, confirmed=True)
    elif state.tracks_cubes and state.count(city, colour) < CITY_LIMIT:
        cubes.set_count(draft, city, colour, CITY_LIMIT, confirmed=False)
    steps, spill = move_marker(draft, card.outbreak_weight, card.spill)
    draft.card = replace(
        card,
        outbreaks=(*card.outbreaks, city),
        questions=tuple(waiting for waiting in card.questions if waiting.city != city),
        spill=spill,
    )
    filled = question.offered > 1
    draft.tell(
        effects.BrokeOut(
            city, colour, draft.state.outbreaks, filled, card.serial, steps, card.chains
        )
    )
    if draft.state.outbreaks >= draft.state.box.outbreak_limit:
        draft.card = replace(draft.card, unspread=city)
        draft.end("outbreaks", card.city)
    else:
        spread(draft, city)


def spread(draft: Draft, city: str) -> None:
    # Each outbreak is resolved as soon as it is known, not queued as the rulebook has it.
    # The result is the same, and players only ever answer about the board in front of them.
    card = draft.card
    count = card.spill if card.outbreaks[0] == city else 1
    for neighbour in draft.state.box.cities[city].links:
        if neighbour in card.outbreaks or draft.state.outcome:
            continue
        if card.chains:
            _offer(draft, Question(neighbour, cubes=count))
        else:
            add_what_fits(draft, neighbour, count)

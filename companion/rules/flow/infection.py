"""Offering cubes to a city: placing them, and the chain of outbreaks."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import effects
from companion.rules.content.kinds import Changes
from companion.rules.flow import cubes, recent_cards
from companion.rules.flow.draft import Draft
from companion.rules.model.box import CITY_LIMIT, Box
from companion.rules.model.card import Card, Placement, When
from companion.rules.model.rule_values import shields
from companion.rules.model.state import State
from companion.values import replace


class _Offer(NamedTuple):
    city: str
    cubes: int
    when: When | None = None

    @property
    def most(self) -> int:
        """The most cubes that this offer can take from the supply."""
        return 2 if self.when == "two-if-none" and self.cubes == 1 else self.cubes


def resolve(draft: Draft, card: Card, count: int) -> None:
    take_in_hand(draft, card)
    if card.is_extra and card.colour:
        draft.tell(effects.SecondColour(card.city, card.colour))
    if card.kind == "setup" or draft.state.is_full:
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
        _place(draft, _Offer(card.city, min(count, room)))
    elif count:
        _offer(draft, _decided(state, card, count))


def in_own_words(box: Box, card: Card, count: int) -> effects.Worded | None:
    """The effect that tells this card in the box's own words, if it has any for this colour."""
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


def _decided(state: State, card: Card, count: int) -> _Offer:
    """The card's offer, with its condition settled if what the city holds is known."""
    if_none = {"two-if-none": 2, "if-any": 0}.get(card.when or "")
    if if_none is None or not is_known(state, card.city, card.colour or ""):
        return _Offer(card.city, count, card.when)
    return _Offer(card.city, count if state.count(card.city, card.colour or "") else if_none)


def close_card(draft: Draft) -> None:
    """Finishes its outbreaks and marks it resolved, unless they end the game."""
    card = draft.state.card
    if card is None or card.resolved:
        return
    if card.unspread:
        draft.card = replace(draft.card, unspread=None)
        spread(draft, card.unspread)
    while draft.card.overflowing and not draft.state.outcome:
        _fill_and_break_out(draft, draft.card.overflowing[0])
    if draft.state.outcome:
        return
    if card.is_extra:
        draft.state = replace(draft.state, card=draft.state.main_card, main_card=None)
    else:
        draft.card = replace(draft.card, resolved=True)


def _offer(draft: Draft, offer: _Offer) -> None:
    if not offer.cubes or _is_blocked(draft, offer.city):
        return
    if not draft.state.is_full:
        _offer_unseen(draft, offer)
    elif draft.state.count(offer.city, draft.colour) + offer.cubes > CITY_LIMIT:
        draft.card = replace(draft.card, overflowing=(*draft.card.overflowing, offer.city))
    else:
        _place(draft, offer)


def add_what_fits(
    draft: Draft, city: str, count: int, when: When | None = None, *, is_empty: bool = False
) -> None:
    """Adds as many of these cubes as the city has room for, with no outbreak."""
    if _is_blocked(draft, city):
        return
    state = draft.state
    room = CITY_LIMIT - state.count(city, draft.colour)
    if state.is_full:
        count = min(count, room)
    elif not is_empty and (count > room or not state.tracks_cubes):
        when = "unless-full"
    _place(draft, _Offer(city, count, when))


def _is_blocked(draft: Draft, city: str) -> bool:
    guard = shields(draft.state, draft.colour).get(city)
    if guard is not None and (city, guard) not in draft.card.blocked:
        draft.card = replace(draft.card, blocked=(*draft.card.blocked, (city, guard)))
        draft.tell(effects.Blocked(city, draft.colour, guard))
    return guard is not None


def _offer_unseen(draft: Draft, offer: _Offer) -> None:
    """The bound takes the worse case, and the players say if the city was full."""
    state, colour, city, count = draft.state, draft.colour, offer.city, offer.cubes
    noted = recent_cards.note_offer(draft, city, count)
    if state.tracks_cubes:
        bound, was_known = state.count(city, colour), (city, colour) in state.confirmed
        if recent_cards.is_late(state, draft.card):
            # A count given since may or may not include this cube.
            known = was_known and bound == CITY_LIMIT
        else:
            known = (was_known or count == CITY_LIMIT) and not cubes.caveats(state, colour)
        _raise_bound(draft, offer, confirmed=known)
    may_overflow = state.tracks_cubes and noted.may_overflow
    _instruct(draft, Placement(city, colour, count, offer.when), may_overflow=may_overflow)


def _place(draft: Draft, offer: _Offer) -> None:
    state, colour, city, wanted = draft.state, draft.colour, offer.city, offer.cubes
    count = min(wanted, cubes.supply(state, colour)) if state.is_full else wanted
    if count and state.tracks_cubes:
        stays_confirmed = (city, colour) in state.confirmed and not cubes.caveats(state, colour)
        _raise_bound(draft, offer._replace(cubes=count), confirmed=stays_confirmed)
    _instruct(draft, Placement(city, colour, count, offer.when))
    if count < wanted:
        draft.card = replace(draft.card, overflowing=())
        draft.end("cubes", draft.card.city)


def _raise_bound(draft: Draft, offer: _Offer, *, confirmed: bool) -> None:
    """To the most that the city can hold after these cubes."""
    before = draft.state.count(offer.city, draft.colour)
    total = max(before + offer.cubes * (offer.when != "if-gone"), offer.most)
    # The players put these down before the card that topped their city up.
    topped = total == draft.card.topped_up
    sure = confirmed and not offer.when and draft.card.topped_up is None
    total = min(total + topped, CITY_LIMIT)
    cubes.set_count(draft, offer.city, draft.colour, total, confirmed=sure)
    cubes.spend(draft, draft.colour, offer.most + topped)


def _instruct(draft: Draft, it: Placement, *, may_overflow: bool = False) -> None:
    if it.cubes:
        draft.card = replace(draft.card, place=merged((*draft.card.place, it)))
        draft.tell(effects.Placed(it.city, it.colour, it.cubes, may_overflow, it.when))


def merged(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    """The placements added up, one for each city, colour and condition."""
    counts: Counter[tuple[str, str, When | None]] = Counter()
    for it in placements:
        counts[it.city, it.colour, it.when] += it.cubes
    return tuple(Placement(city, colour, n, when) for (city, colour, when), n in counts.items())


def _fill_and_break_out(draft: Draft, city: str) -> None:
    _place(draft, _Offer(city, CITY_LIMIT - draft.state.count(city, draft.colour)))
    if not draft.state.outcome:
        break_out(draft, city)


def move_marker(draft: Draft, weight: int, spill: int) -> tuple[int, int]:
    """Moves the marker for one outbreak, using up the effects that waited for it.

    Gives the spaces moved, and the cubes that each neighbour gets.
    """
    state = draft.state
    waiting = Changes.of(it for it in state.lasting if it.until == "outbreak")
    weight += waiting.more_outbreaks
    steps = max(min(weight, state.box.outbreak_limit - state.outbreaks), 1)
    draft.state = replace(state.after("outbreak"), outbreaks=state.outbreaks + steps)
    return steps, max(spill, waiting.spill)


def break_out(draft: Draft, city: str, *, filled: bool = False) -> None:
    """Resolves an outbreak in a city. With `filled`, it first took what fitted of several cubes."""
    colour, state, card = draft.colour, draft.state, draft.card
    if state.is_full or (state.tracks_cubes and not recent_cards.is_late(state, card)):
        cubes.set_count(draft, city, colour, CITY_LIMIT, confirmed=True)
    elif state.tracks_cubes and state.count(city, colour) < CITY_LIMIT:
        cubes.set_count(draft, city, colour, CITY_LIMIT, confirmed=False)
    steps, spill = move_marker(draft, card.outbreak_weight, card.spill)
    draft.card = replace(
        card,
        outbreaks=(*card.outbreaks, city),
        overflowing=tuple(other for other in card.overflowing if other != city),
        spill=spill,
    )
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
    # The result is the same, and players only ever judge the board in front of them.
    card = draft.card
    count = card.spill if card.outbreaks[0] == city else 1
    for neighbour in draft.state.box.cities[city].links:
        if neighbour in card.outbreaks or draft.state.outcome:
            continue
        if card.chains:
            _offer(draft, _Offer(neighbour, count))
        else:
            add_what_fits(draft, neighbour, count)

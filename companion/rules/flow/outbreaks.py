"""Outbreaks short of `full`: the players name the city, and its card is found."""

from companion.rules import effects
from companion.rules.commands import CountOutbreak, Outbreak
from companion.rules.flow import infection, recent_cards
from companion.rules.flow.draft import Draft, handles
from companion.rules.model.card import Card
from companion.rules.model.checks import check_card, check_city, check_colour
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import for_colour
from companion.rules.model.state import State
from companion.values import replace


@handles("decks", "cubes")
def declare(draft: Draft, command: Outbreak) -> None:
    state = draft.state
    if command.colour is not None:
        check_colour(state.box, command.colour)
    if command.card is not None:
        check_card(state.box, command.card)
    if _is_only_counted(state, command):
        _count(draft, command.colour or (state.card.colour if state.card else None), state.card)
        if draft.state.card and draft.state.card.outbreaks:
            # Its cubes are not known, and those of the link before must not pass for them.
            draft.card = replace(draft.card, place=())
        return
    card, city = _find(draft, command)
    if state.cures[card.colour or ""] == "eradicated" and not card.is_held:
        raise Refusal("already-eradicated", colour=card.colour)
    if city in card.outbreaks:
        raise Refusal("already-broke-out", city=city)
    # Once another card has come, an epidemic's city is not to be filled again.
    fills = card.kind == "epidemic" and city == card.city and state.phase == "intensify"
    latest = [it for it in state.recent if not it.is_extra][-1:]
    offered = [it.cubes for it in card.offered if it.city == city][-1:]
    # A city with no room for two cubes may have had room for one.
    was_two = offered == [2] and not recent_cards.is_late(state, card)
    filled = was_two or (fills and [card] == latest and not card.is_extra)
    with recent_cards.in_hand(draft, card):
        draft.card = replace(draft.card, place=())
        infection.break_out(draft, city, filled=filled)
    if draft.state.outcome:
        reopen_step(draft)


@handles("decks")
def count_cardless(draft: Draft, command: CountOutbreak) -> None:
    check_colour(draft.state.box, command.colour)
    if not any(it.has_spaces for it in draft.state.table.challenge_defs):
        raise Refusal("not-tracked")
    _count(draft, command.colour, None)


def reopen_step(draft: Draft) -> None:
    """Takes the turn back, if the step's last card had passed it on."""
    state = draft.state
    if state.phase == "turn" and state.card and state.card.kind == "infect":
        draft.state = replace(
            draft.state, phase="infect", active=(state.active - 1) % len(state.players)
        )


def spread_owed(draft: Draft) -> None:
    """Spreads the outbreak that ended the game, once a correction has revived it."""
    for card in [it for it in draft.state.recent if it.unspread]:
        with recent_cards.in_hand(draft, card):
            draft.card = replace(draft.card, unspread=None)
            if draft.state.cures[card.colour or ""] != "eradicated":
                infection.spread(draft, card.unspread or "")


def _count(draft: Draft, colour: str | None, card: Card | None) -> None:
    """Moves the marker for an outbreak whose city is not known."""
    rules = card if card and card.colour == colour else for_colour(draft.state, colour)
    steps, spill = infection.move_marker(draft, rules.outbreak_weight, rules.spill)
    draft.tell(effects.OutbreakCounted(draft.state.outbreaks, steps, spill, rules.chains))
    if draft.state.outbreaks >= draft.state.box.outbreak_limit:
        draft.end("outbreaks", card.city if card else None)


def _is_only_counted(state: State, command: Outbreak) -> bool:
    """With only the decks tracked, an outbreak needs no city, and a box may have no links."""
    if state.tracks_cubes:
        return False
    if "cubes" not in state.box.levels:
        return True
    if command.card or command.colour:
        return False
    latest = next((it for it in reversed(state.recent) if not it.is_extra), None)
    return command.city is None and not (latest and latest.offered and not latest.outbreaks)


def _is_named(card: Card, command: Outbreak) -> bool:
    return command.colour in (None, card.colour) and command.card in (None, card.city)


def _find(draft: Draft, command: Outbreak) -> tuple[Card, str]:
    state = draft.state
    cards = [it for it in reversed(state.recent) if it.colour and it.kind != "effect"]
    if not cards:
        raise Refusal("no-card-shown")
    if not (cards := [it for it in cards if _is_named(it, command)]):
        raise Refusal("not-a-recent-card")
    city = command.city or cards[0].city
    check_city(state.box, city)
    if command.city is None and not command.card:
        return _its_colour(cards, city), city
    offering = [it for it in cards if any(offer.city == city for offer in it.offered)]
    if not offering:
        draft.contradiction("not-offered", city=city)
        return cards[0], city
    # The same card can come twice. Unnamed, a repeated entry must not pass for an older card's.
    unbroken = [it for it in offering if command.card and city not in it.outbreaks]
    return _its_colour(unbroken or offering, city), city


def _its_colour(cards: list[Card], city: str) -> Card:
    """The first of these. If it offered two colours, the one likelier to break out now."""
    if not (cards[0].is_extra and cards[1:] and cards[1].serial == cards[0].serial - 1):
        return cards[0]

    def has_room(card: Card) -> bool:
        return not any(it.city == city and it.may_overflow for it in card.offered)

    return min(cards[:2], key=lambda it: (city in it.outbreaks, has_room(it), it.is_extra))

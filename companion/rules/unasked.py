"""Outbreaks where nothing is asked: the players name the city, and its card is found."""

from companion.rules import outbreaks, recent_cards
from companion.rules.checks import check_card, check_city, check_colour
from companion.rules.commands import Outbreak
from companion.rules.play import Play
from companion.rules.refusal import Refusal
from companion.rules.state import Card, Question, Reply, State


def declare(play: Play, command: Outbreak) -> None:
    state = play.state
    if command.colour is not None:
        check_colour(state.box, command.colour)
    if command.card is not None:
        check_card(state.box, command.card)
    if state.asks and state.card and not _is_named(state.card, command):
        raise Refusal("not-a-recent-card")
    if state.asks or _is_only_counted(state, command):
        outbreaks.declare(play, command)
        if not state.tracks_cubes and state.card and state.card.outbreaks:
            # Its cubes are not known, and those of the link before must not pass for them.
            play.change_card(place=())
        return
    card, city = _find(play, command)
    if state.cures[card.colour or ""] == "eradicated":
        raise Refusal("already-eradicated", colour=card.colour)
    if city in card.outbreaks:
        raise Refusal("already-broke-out", city=city)
    # Once another card has come, an epidemic's city is not to be filled again.
    fills = card.kind == "epidemic" and city == card.city and state.phase == "intensify"
    question = Question(city, epidemic=fills and card == state.recent[-1])
    with recent_cards.in_hand(play, card):
        play.change_card(place=(), reply=Reply(question, True))
        outbreaks.break_out(play, question)
    if play.state.outcome:
        outbreaks.reopen_step(play)


def spread_owed(play: Play) -> None:
    """A correction has revived the game, so the outbreak that ended it spreads at last."""
    for card in [it for it in play.state.recent if it.unspread]:
        with recent_cards.in_hand(play, card):
            play.change_card(unspread=None)
            if play.state.cures[card.colour or ""] != "eradicated":
                outbreaks.spread(play, card.unspread or "")


def _is_only_counted(state: State, command: Outbreak) -> bool:
    """With only the decks tracked, an outbreak needs no city, and a box may have no links."""
    if state.tracks_cubes:
        return False
    if "cubes" not in state.box.levels:
        return True
    if command.card or command.colour:
        return False
    if state.table.questions:
        return True
    latest = state.recent[-1] if state.recent else None
    return command.city is None and not (latest and latest.offered and not latest.outbreaks)


def _is_named(card: Card, command: Outbreak) -> bool:
    return command.colour in (None, card.colour) and command.card in (None, card.city)


def _find(play: Play, command: Outbreak) -> tuple[Card, str]:
    state = play.state
    cards = [it for it in reversed(state.recent) if it.colour]
    if not cards:
        raise Refusal("no-card-shown")
    if not (cards := [it for it in cards if _is_named(it, command)]):
        raise Refusal("not-a-recent-card")
    city = command.city or cards[0].city
    check_city(state.box, city)
    if command.city is None and not command.card:
        return cards[0], city
    offering = [it for it in cards if any(offer.city == city for offer in it.offered)]
    if not offering:
        play.contradiction("not-offered", city=city)
        return cards[0], city
    # The same card can come twice. Unnamed, a repeated entry must not pass for an older card's.
    unbroken = [it for it in offering if command.card and city not in it.outbreaks]
    return (unbroken or offering)[0], city

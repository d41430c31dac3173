"""What is worth talking over in a game. Luck is judged by the decks alone, never by cubes."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from companion.live import dealer
from companion.odds.spacing import Spacing, spacing
from companion.rules import Effect, State, commands, effects
from companion.rules.flow.next_card import intensified_deck
from companion.rules.model.box import CARDS_A_TURN

CARDS_TO_COME = 6
# After one of these, the piles are no longer those that the game began with.
RECOUNTS = (commands.SetDrawn, commands.SetEpidemics, commands.SetPlayerDeck)


class Recap(Struct, frozen=True):
    # The cities whose cards were turned most, if any was turned twice, and how often.
    most_drawn: tuple[str, ...]
    times: int
    # The most outbreaks that one card set off in one colour, in order.
    chain: tuple[str, ...]
    spacing: Spacing | None
    # Each epidemic, outbreak, cure and eradication, with its turn.
    story: tuple[tuple[int, Effect], ...]


class ToCome(Struct, frozen=True):
    """What the dealer still held when the game ended."""

    infections: tuple[str, ...]
    bottom: str | None
    epidemic_turn: int | None


def recap(first: State, last: State, happened: Iterable[Effect]) -> Recap:
    drawn: Counter[str] = Counter()
    chains: dict[tuple[int, int, str], list[str]] = {}
    struck, turn, turned, recounted = [], 0, 0, False
    story: list[tuple[int, Effect]] = []
    acting = first.turn
    for effect in happened:
        if isinstance(effect, effects.TurnEnded):
            acting = effect.turn + 1
        elif isinstance(effect, effects.Cured | effects.Eradicated):
            story.append((acting, effect))
        elif isinstance(effect, effects.EpidemicStruck | effects.BrokeOut):
            story.append((turn or acting, effect))
        match effect:
            case effects.PlayerCardsTaken():
                turn = effect.turn
            case effects.CardDrawn() | effects.BottomDrawn() | effects.EpidemicStruck():
                drawn.update([effect.city] if effect.city in last.box.cities else [])
                struck += [turn] * isinstance(effect, effects.EpidemicStruck)
                turned += 1
            case effects.HeldCardActs():
                turned += 1
            case effects.BrokeOut(city, colour, serial=serial):
                # One that is entered late says which card it belongs to.
                chains.setdefault((serial, 0 if serial else turned, colour), []).append(city)
            case effects.Corrected(correction):
                recounted |= isinstance(correction, RECOUNTS)
            case effects.EpidemicsPlaced():
                recounted = True
    times = max(drawn.values(), default=0)
    return Recap(
        most_drawn=tuple(it for it in drawn if drawn[it] == times > 1),
        times=times,
        chain=max(map(tuple, chains.values()), key=len, default=()),
        spacing=None if recounted else spacing(struck, _piles(first, last)),
        story=tuple(sorted(story, key=lambda it: it[0])),
    )


def to_come(state: State, secret: bytes) -> ToCome:
    deck, table = intensified_deck(state), state.table
    groups = deck.groups if table.infection_deck == "dealt" else ()
    order = [card for group in groups for card in dealer.order(group, secret)]
    place = dealer.next_epidemic(state, secret) if table.deals_epidemics else None
    turn = place and _turn_of(state, place)
    # A last single card is never drawn.
    last_turn = state.player_deck.drawn // CARDS_A_TURN + state.player_deck.left // CARDS_A_TURN
    turn = state.turn if state.epidemics_waiting else turn if turn and turn <= last_turn else None
    may_strike = turn or (not table.deals_epidemics and state.epidemics < table.epidemics)
    cities = (it for it in reversed(order) if not state.box.is_challenge_card(it))
    return ToCome(tuple(order[:CARDS_TO_COME]), next(cities, None) if may_strike else None, turn)


def _piles(first: State, last: State) -> list[Counter[int]]:
    """Only as far as the game drew them, so that an early ending is no luck either way."""
    deck = first.player_deck
    windows = (deck.window(it) for it in range(first.epidemics, len(deck.ends)))
    return [
        Counter(_turn_of(first, at) for at in window if at <= last.player_deck.drawn)
        for window in windows
    ]


def _turn_of(state: State, place: int) -> int:
    drawn = state.player_deck.drawn
    return drawn // CARDS_A_TURN + (place - drawn - 1) // CARDS_A_TURN + 1

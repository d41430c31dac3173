"""What a campaign or an expansion does to the decks in mid-game."""

from collections.abc import Iterator

from companion.errors import Phrase
from companion.rules import commands as c
from companion.rules.engine import accepts
from companion.rules.model.box import CITY_LIMIT, MOST_CARDS, MOST_EPIDEMICS, MOST_RATE
from companion.rules.model.state import State
from companion.rules.offers.offer import Offer, Param, among, count, named, tried
from companion.rules.offers.turning import naming
from companion.rules.queries import possible_cards
from companion.values import replace

# Where it is, as `group` has it; its name; its cards.
Pile = tuple[int | None, Phrase, tuple[str, ...]]


def decks(state: State) -> Iterator[Offer]:
    box, deck, piles = state.box, state.infection, _piles(state)
    where, origin = Phrase("Where does it go?"), Phrase("Where is it now?")

    def by_pile(
        command: c.AddCard | c.RemoveCard, asks: Phrase, listed: list[Pile]
    ) -> Iterator[list[Offer]]:
        for group, name, cards in listed:
            card = Param("city", "card", asks, tuple(dict.fromkeys(cards)))
            yield tried(state, str(name), name, replace(command, group=group), card)

    if state.table.expansions and deck.groups:
        yield from _look(state)
    every = [(group, name, (*box.cities, *box.other_cards)) for group, name, _ in piles]
    added = by_pile(c.AddCard(""), Phrase("Which card is added?"), every)
    yield from among("add", Phrase("Add a card"), added, asks=where)
    leaves, detail = (
        Phrase("Which card leaves?"),
        Phrase("It is out of this game, and can be restored."),
    )
    aside = by_pile(c.RemoveCard(""), leaves, piles)
    yield from among("aside", Phrase("Set a card aside"), aside, asks=origin, detail=detail)
    out: Pile = (None, Phrase("Out of the game"), deck.removed)
    destroyed = by_pile(c.RemoveCard("", destroy=True), leaves, [*piles, out])
    detail = Phrase("It is gone for good, and left out of a saved box.")
    yield from among("destroy", Phrase("Destroy a card"), destroyed, asks=origin, detail=detail)
    removed = [(group, name, deck.removed) for group, name, _ in piles]
    back = by_pile(c.AddCard("", restore=True), Phrase("Which card comes back?"), removed)
    yield from among("restore", Phrase("Restore a removed card"), back, asks=where)
    yield from _bottom(state)
    yield from _rate(state)
    left = count("left", Phrase("Cards, with epidemics"), state.player_deck.left, MOST_CARDS)
    to_come = max(state.table.epidemics - state.epidemics, 0)
    epidemics = count("epidemics", Phrase("Epidemics among them"), to_come, MOST_EPIDEMICS)
    label, detail = (
        Phrase("Rebuild the player deck"),
        Phrase("As even piles, with one epidemic in each"),
    )
    yield from tried(
        state, "player-deck", label, c.SetPlayerDeck(0, 0), left, epidemics, detail=detail
    )


def _piles(state: State) -> list[Pile]:
    """The discards, then the deck's groups from the top."""
    deck, last = state.infection, 0
    piles: list[Pile] = [(None, Phrase("The discards"), deck.discard)]
    if len(deck.groups) < 2:
        return [*piles, (0, Phrase("The deck"), deck.at("top"))]
    for at, group in enumerate(deck.groups):
        first, last = last + 1, last + len(group.cards)
        name = Phrase("Deck: cards {first} to {last}", first=first, last=last)
        piles.append(
            (at, Phrase("Deck: card {first}", first=first) if first == last else name, group.cards)
        )
    return piles


def _look(state: State) -> list[Offer]:
    most = min(state.infection.size, MOST_RATE)
    cards = count("cards", Phrase("How many cards?"), min(state.rate, most), most, 1)
    label, detail = Phrase("Look at the top cards"), Phrase("They stay in their order")
    return tried(state, "look", label, c.Look(1), cards, detail=detail)


def _bottom(state: State) -> list[Offer]:
    likely = possible_cards(state, c.DrawBottom())
    if not (likely and accepts(state, c.DrawBottom(likely[0]))):
        return []
    card = naming(state, Phrase("Which bottom card?"), likely)
    # A dealt card, once seen, cannot be unseen.
    sure = () if card else (Phrase("The card goes to the discards, which stay where they are."),)
    ways = (
        [
            Offer(
                str(n),
                Phrase("Draw it. Cubes: {count}", count=n),
                (c.DrawBottom(cubes=n),),
                card,
                warning=sure,
            )
        ]
        for n in (0, 1, CITY_LIMIT)
    )
    label, asks = Phrase("Draw from the bottom"), Phrase("Cubes for its city")
    return among("bottom", label, ways, asks=asks, detail=Phrase("With no Intensify"))


def _rate(state: State) -> list[Offer]:
    rate = count("rate", Phrase("Cards a turn"), state.rate, MOST_RATE, 1)
    turns = count("turns", Phrase("Turns, with this one"), 1, state.player_deck.size, 1)
    ways = [
        tried(state, "while", Phrase("For a while"), c.SetRate(), rate, turns),
        tried(state, "end", Phrase("To the end"), c.SetRate(), rate),
        [Offer("track", Phrase("Follow the rate track again"), (c.SetRate(),))]
        * bool(state.rate_change),
    ]
    return among("rate", Phrase("Change the rate"), ways, value=named(count=state.rate))

"""A city or a special card that joins the box in mid-game."""

import unicodedata

from companion.rules import commands
from companion.rules.content import DRAWN, EVENTS, INFECTION_CARDS
from companion.rules.corrections.decks import add_card
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.hands import EPIDEMIC, HIDDEN
from companion.rules.model.box import (
    MOST_CITIES,
    MOST_COLOURS,
    MOST_COPIES,
    USUAL_SUPPLY,
    Box,
    Newcomer,
)
from companion.rules.model.checks import check_choice, check_city, check_range
from companion.rules.model.refusal import Refusal
from companion.values import replace


@handles("decks", "cubes")
def new_card(draft: Draft, command: commands.NewCard) -> None:
    state, newcomer = draft.state, _newcomer(command)
    _check_is_new(state.box, newcomer)
    _check_fits(state.box, newcomer)
    check_range("copies", command.copies, MOST_COPIES)
    box = state.box.joined_by([newcomer])
    draft.state = replace(
        state,
        box=box,
        newcomers=(*state.newcomers, newcomer),
        cures={it: state.cures.get(it, "none") for it in box.colours},
        cubes={it: state.cubes.get(it, {}) for it in box.colours},
    )
    for _ in range(command.copies):
        add_card(draft, commands.AddCard(command.id, command.group))


def colours_for_a_city(box: Box) -> list[str]:
    """The colours that a new city can have: the box's own, and the usual ones that it lacks."""
    own = box.plain.colours
    return list(dict.fromkeys((*own, *(USUAL_SUPPLY if len(own) < MOST_COLOURS else ()))))


def _newcomer(it: commands.NewCard) -> Newcomer:
    names = (it.names | {"en": it.name}).items()
    return Newcomer(
        id=it.id,
        names={key: " ".join(unicodedata.normalize("NFC", name).split()) for key, name in names},
        colour=it.colour,
        counts=it.counts,
        links=tuple(sorted({*it.links})),
        latitude=it.latitude,
        longitude=it.longitude,
        player_cards=it.player_cards,
    )


def _check_is_new(box: Box, newcomer: Newcomer) -> None:
    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))

    cities = ((card, (*it.names.values(), *it.aliases)) for card, it in box.cities.items())
    others = ((card, names.values()) for card, names in box.other_cards.items())
    reserved = ((card, ()) for card in (EPIDEMIC, HIDDEN, *EVENTS, *DRAWN, *INFECTION_CARDS))
    wanted = {letters(newcomer.id), letters(newcomer.names["en"])}
    for card, names in (*cities, *others, *reserved):
        if not wanted.isdisjoint(map(letters, (card, *names))):
            raise Refusal("card-exists", name=newcomer.names["en"])


def _check_fits(box: Box, it: Newcomer) -> None:
    check_range("cities", len(box.cities) + len(box.other_cards) + 1, MOST_CITIES)
    check_range("player_cards", it.player_cards, MOST_COPIES)
    if (it.latitude is None) != (it.longitude is None):
        raise Refusal("field-needed", field="latitude" if it.latitude is None else "longitude")
    if it.colour is None:
        if it.links or it.player_cards:
            raise Refusal("unused-field", field="links" if it.links else "player_cards")
        return
    if not it.counts:
        raise Refusal("unused-field", field="counts")
    check_choice("colour", it.colour, colours_for_a_city(box))
    # On a board, an outbreak in a city without links would seem to spread nowhere.
    if "cubes" in box.levels and not it.links:
        raise Refusal("field-needed", field="links")
    if it.links and not any(city.links for city in box.cities.values()):
        raise Refusal("unused-field", field="links")
    for other in it.links:
        check_city(box, other)

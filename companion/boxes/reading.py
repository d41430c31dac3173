"""A box from the fields of its file, with every fault named."""

from collections.abc import Callable
from typing import Any

from companion.boxes.cards import LONGEST_NAME, Cards
from companion.boxes.names import make_id
from companion.errors import Phrase
from companion.rules import CITY_LIMIT, Box, content
from companion.rules.model.box import MOST_CARDS, MOST_EPIDEMICS, MOST_RATE
from companion.typed_files import Fields, plain
from companion.values import replace

FORMAT = 1
MOST_COLOURS = 8
MOST_PLAYERS = 8


def read_box(fields: Fields, default_name: str, base_named: Callable[[str | None], Box]) -> Box:
    """`base_named` gives the box that is extended; for None, the defaults."""
    fields.check_format(FORMAT)
    extends = fields.text("extends")
    fields.raise_faults()
    base = base_named(extends)
    name = fields.label("name") or default_name
    if len(name) > LONGEST_NAME:
        fields.fault("name", Phrase("a name has 1 to {most} letters", most=LONGEST_NAME))
    cubes = _cubes(fields.table("cubes"), base.cubes, inherit=extends is not None)
    cards = Cards(base, cubes)
    cards.read(fields)
    start = fields.text("start")
    changes: dict[str, Any] = {
        "edition": fields.whole("edition", 1, 2),
        "rate_track": fields.wholes("rate_track", 1, MOST_RATE, longest=50),
        "setup_draw": fields.wholes("setup_draw", 1, CITY_LIMIT, longest=100),
        "outbreak_limit": fields.whole("outbreak_limit", 1, 100),
        "player_cards": fields.whole("player_cards", 2, MOST_CARDS),
        "hands": _hands(fields, base.hands),
        "epidemics": fields.wholes("epidemics", 0, MOST_EPIDEMICS, longest=MOST_EPIDEMICS + 1),
        "last_cure_wins": fields.flag("last_cure_wins"),
        "roles": fields.choices("roles", [it.id for it in content.ROLES.values() if it.refereed]),
        "events": fields.choices("events", content.EVENTS),
        "stations": fields.whole("stations", 1, 20),
        "start": start and cards.names.find(start, fields, "start"),
    }
    box = replace(
        base,
        id=make_id(fields.text("id") or name),
        name=name,
        cubes=cubes if extends or fields.raw("cubes") else _in_use(cubes, cards),
        cities=cards.cities,
        other_cards=cards.other_cards,
        infection_cards=tuple(sorted(cards.copies.elements())),
        discarded_cards=tuple(sorted((cards.discarded & cards.copies).elements())),
        **{key: value for key, value in changes.items() if value is not None},
    )
    fields.refuse_the_rest()
    _check_playable(box, fields)
    fields.raise_faults()
    return box if box.start in box.cities else replace(box, start=next(iter(box.cities)))


def _cubes(table: Fields, usual: dict[str, int], *, inherit: bool) -> dict[str, int]:
    given = {make_id(typed): table.whole(typed, 1, 999) or 1 for typed in table.names()}
    cubes = usual | given if inherit else given or usual
    if len(cubes) > MOST_COLOURS:
        table.fault("", Phrase("there are over {most}", most=MOST_COLOURS))
    return cubes


def _in_use(cubes: dict[str, int], cards: Cards) -> dict[str, int]:
    used = {city.colour for city in cards.cities.values()}
    return {colour: count for colour, count in cubes.items() if colour in used}


def _hands(fields: Fields, usual: dict[int, int]) -> dict[int, int]:
    table, hands = fields.table("hands"), dict(usual)
    counts = {str(players): players for players in range(1, MOST_PLAYERS + 1)}
    for typed in table.names():
        if plain(typed) not in counts:
            table.fault(typed, Phrase("a game has 1 to {most} players", most=MOST_PLAYERS))
        elif (cards := table.whole(typed, 0, 20)) is not None:
            hands[counts[plain(typed)]] = cards
    allowed = fields.wholes("players", 1, MOST_PLAYERS, longest=MOST_PLAYERS) or hands
    for players in allowed:
        if players not in hands:
            fields.fault("players", Phrase("[hands] gives no hand for {players}", players=players))
    return {players: hands[players] for players in sorted(allowed) if players in hands}


def _check_playable(box: Box, fields: Fields) -> None:
    in_deck = len(box.infection_cards) - len(box.discarded_cards)
    if not box.cities:
        fields.fault("cities", Phrase("a box needs cities of its own, or “extends”"))
    elif in_deck < len(box.setup_draw):
        problem = Phrase(
            "it draws {draws} cards from a deck of {cards}",
            draws=len(box.setup_draw),
            cards=in_deck,
        )
        fields.fault("setup_draw", problem)
    dealt = max((players * cards for players, cards in box.hands.items()), default=0)
    if dealt > box.player_cards:
        fields.fault("player_cards", Phrase("the deal alone takes {cards}", cards=dealt))

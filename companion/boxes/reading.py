"""A box from the fields of its file, with every fault named."""

from collections import Counter
from collections.abc import Callable
from typing import Any, get_args

from companion.boxes.cards import MOST_LINKS, Cards
from companion.boxes.colours import check_spare, read_cubes
from companion.boxes.names import make_id
from companion.errors import Phrase
from companion.rules import CITY_LIMIT, Box, content
from companion.rules.model.box import (
    LONGEST_NAME,
    MOST_CARDS,
    MOST_CITIES,
    MOST_EPIDEMICS,
    MOST_RATE,
    Worded,
)
from companion.typed_files import Fields, Warn, plain
from companion.values import replace

# Format 2 adds `campaign`, `city_cards`, `up_to_city_cards`, `spare_colours`, [wording] and a
# card's `counts`.
FORMAT = 3
MOST_PLAYERS = 8
LONGEST_WORDING = {"infection": 100, "epidemic": 100, "outbreak": 20}
TOP_KEYS = (
    "format", "extends", "name", "id", "edition", "rate_track", "setup_draw", "outbreak_limit",
    "player_cards", "players", "epidemics", "last_cure_wins", "roles", "events", "stations",
    "start", "remove_cities", "campaign", "city_cards", "up_to_city_cards", "spare_colours",
    "reshuffle_raises_rate",
)  # fmt: skip


def read_box(
    fields: Fields,
    default_name: str,
    base_named: Callable[[str | None], Box],
    warn: Warn | None = None,
) -> Box:
    """`base_named` gives the box that is extended; for None, the defaults."""
    fields.check_format(FORMAT)
    extends = fields.text("extends")
    fields.raise_faults()
    base = base_named(extends)
    name = fields.label("name") or default_name
    if len(name) > LONGEST_NAME:
        fields.fault("name", Phrase("a name has 1 to {most} letters", most=LONGEST_NAME))
    supply = fields.table("cubes")
    cubes = read_cubes(supply, base.cubes, inherit=extends is not None)
    # A written box lists each link at both ends, however many meet there.
    cards = Cards(base, cubes, MOST_CITIES if fields.raw("format") else MOST_LINKS)
    cards.read(fields)
    start = fields.text("start")
    refereed_roles = [role.id for role in content.ROLES.values() if role.refereed]
    changes: dict[str, Any] = {
        "edition": fields.whole("edition", 1, 2),
        "rate_track": fields.wholes("rate_track", 1, MOST_RATE, longest=50),
        "setup_draw": fields.wholes("setup_draw", 1, CITY_LIMIT, longest=100),
        "outbreak_limit": fields.whole("outbreak_limit", 1, 100),
        "player_cards": fields.whole("player_cards", 2, MOST_CARDS),
        "hands": _hands(fields, base.hands),
        "epidemics": fields.wholes("epidemics", 0, MOST_EPIDEMICS, longest=MOST_EPIDEMICS + 1),
        "reshuffle_raises_rate": fields.flag("reshuffle_raises_rate"),
        "last_cure_wins": fields.flag("last_cure_wins"),
        "roles": fields.choices("roles", refereed_roles),
        "events": fields.choices("events", content.EVENTS),
        "stations": fields.whole("stations", 1, 20),
        "campaign": fields.flag("campaign"),
        "city_cards": fields.whole("city_cards", 0, MOST_CARDS),
        "up_to_city_cards": _thresholds(fields),
        "wording": _wording(fields.table("wording"), base.wording),
        "start": start and cards.names.find(start, fields, "start"),
    }
    box = replace(
        base,
        id=make_id(fields.text("id") or name),
        name=name,
        cubes=cubes if extends or fields.raw("cubes") else _in_use(cubes, cards),
        cities=cards.cities,
        other_cards=cards.other_cards,
        free_cards=tuple(sorted(cards.free)),
        infection_cards=tuple(sorted(cards.copies.elements())),
        discarded_cards=tuple(sorted((cards.discarded & cards.copies).elements())),
        **{key: value for key, value in changes.items() if value is not None},
    )
    meant = [*base.cubes, *map(make_id, fields.texts("spare_colours") or ())]
    # A download of format 1 cannot say which are meant, and must come back as it was.
    is_download = None not in map(fields.raw, ("format", "hands", "stations", "roles"))
    check_spare(supply, box, cubes if is_download and not warn else meant, warn)
    fields.refuse_the_rest()
    _check_thresholds(box, fields)
    _check_playable(box, fields)
    fields.raise_faults()
    return box if box.start in box.cities else replace(box, start=next(iter(box.cities)))


def _in_use(cubes: dict[str, int], cards: Cards) -> dict[str, int]:
    used = {city.colour for city in cards.cities.values()}
    return {colour: count for colour, count in cubes.items() if colour in used}


def _wording(table: Fields, usual: dict[Worded, dict[str, str]]) -> dict[Worded, dict[str, str]]:
    """Reads [wording]. A value is a text or a table by language, and an empty one is dropped."""
    wording = dict(usual)
    for what in get_args(Worded):
        if isinstance(table.raw(what), dict):
            given = table.table(what)
            wording[what] = {key.strip().lower(): given.label(key) or "" for key in given.names()}
        elif (text := table.label(what)) is not None:
            wording[what] = {"en": text}
        if any(len(text) > LONGEST_WORDING[what] for text in wording.get(what, {}).values()):
            table.fault(what, Phrase("it has over {most} letters", most=LONGEST_WORDING[what]))
    table.refuse_the_rest()
    said = {
        what: {language: text for language, text in texts.items() if text}
        for what, texts in wording.items()
    }
    return {what: texts for what, texts in said.items() if texts}


def _thresholds(fields: Fields) -> tuple[int, ...] | None:
    """Reads `up_to_city_cards`. A file that gives its own `epidemics` does not inherit it."""
    given = fields.raw("up_to_city_cards")
    if given in ([], ()) or (given is None and fields.raw("epidemics") is not None):
        return ()
    return fields.wholes("up_to_city_cards", 1, MOST_CARDS, longest=MOST_EPIDEMICS)


def _check_thresholds(box: Box, fields: Fields) -> None:
    steps = list(box.up_to_city_cards)
    if steps and (steps != sorted({*steps}) or len(steps) != len(box.epidemics) - 1):
        problem = Phrase("give rising numbers, one for each count of epidemics but the last")
        fields.fault("up_to_city_cards", problem)
    if steps and box.city_cards is None:
        fields.fault("city_cards", Phrase("the epidemics follow this, so it is needed"))
    if (box.city_cards or 0) > box.player_cards:
        problem = Phrase("this is more than all {cards} player cards", cards=box.player_cards)
        fields.fault("city_cards", problem)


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
    cards = Counter(box.infection_cards) - Counter(box.discarded_cards)
    in_deck = sum(copies for card, copies in cards.items() if card not in box.free_cards)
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

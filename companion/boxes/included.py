"""The boxes that come with the companion, and the cities that it knows from them."""

from functools import cache
from pathlib import Path

from companion.boxes.names import CardNames
from companion.boxes.reading import read_box
from companion.rules import Box, City
from companion.rules.model.box import EDITION_BOXES
from companion.typed_files import Fields, parse_toml, plain
from companion.values import replace

# Give a newly shipped box an id with an underscore, which no owner's box can have.
SHIPPED = Path(__file__).parent / "shipped"
# Examples, and boxes that only repeat a new game's choice. They play, but no screen lists them.
UNLISTED = ("legendary", "five-players", "torn-cards", "nine-cities")
# What the second edition extends, since it is the source of every other box's defaults.
NOTHING = Box(
    id="", name="", edition=2, cities={}, infection_cards=(), cubes={}, rate_track=(),
    setup_draw=(), outbreak_limit=0, player_cards=0, hands={}, epidemics=(), roles=(),
)  # fmt: skip


@cache
def included_ids() -> tuple[str, ...]:
    """The ids of the shipped boxes, the editions first."""
    files = sorted(path.stem for path in SHIPPED.glob("*.toml"))
    return tuple(dict.fromkeys((*EDITION_BOXES.values(), *files)))


@cache
def included(box_id: str) -> Box:
    def base(extends: str | None) -> Box:
        if box_id == EDITION_BOXES[2]:
            return NOTHING
        return included(extends) if extends else empty_box()

    path = SHIPPED / f"{box_id}.toml"
    fields = Fields(parse_toml(path.read_bytes(), path.name), path.name)
    return replace(read_box(fields, box_id, base), id=box_id)


def edition_box(edition: int) -> Box:
    return included(EDITION_BOXES[edition])


@cache
def empty_box() -> Box:
    """What a box extends if it names none."""
    return replace(edition_box(2), cities={}, infection_cards=(), start="")


@cache
def known_cities() -> dict[str, City]:
    """The shipped cities by id, without links. Here Toronto and Montréal are two cities."""
    toronto = {"toronto": edition_box(1).cities["montreal"]}
    cities = included("legacy_season_2").cities | edition_box(2).cities | toronto
    return {card: replace(city, links=()) for card, city in cities.items()}


@cache
def _known_names() -> CardNames:
    names = CardNames(replace(empty_box(), cities=known_cities()))
    names.add("toronto", ["多倫多"])
    return names


def known_city(typed: str) -> str | None:
    return next(iter(_known_names().matches(typed)), None) if plain(typed) else None

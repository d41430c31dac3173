"""Games under way, whose next cards a test can choose."""

from msgspec.structs import replace

from companion.boxes import edition_box
from companion.rules import NewGame, Position, Seat
from companion.rules.model.new_game import InfectionPosition, PlayerDeckPosition

CHOICES = (
    "infection_deck", "shields", "players", "assistance", "tracking", "expansions",
    "challenges",
)  # fmt: skip


def position(top=(), cubes=None, *, bottom=None, discard=(), drawn=0, **fields):
    """A game between turns whose next cards are `top`, in that order."""
    game = {key: fields.pop(key) for key in CHOICES if key in fields}
    groups = [(city,) if isinstance(city, str) else tuple(city) for city in top]
    if bottom:
        named = {bottom, *discard, *(city for group in groups for city in group)}
        groups += [tuple(set(edition_box(2).cities) - named), (bottom,)]
    infection = InfectionPosition(groups=tuple(groups), discard=tuple(discard))
    deck = PlayerDeckPosition(drawn=drawn)
    where = Position(cubes=cubes or {}, infection=infection, player_deck=deck, **fields)
    return NewGame(seed=1, position=where, **game)


def refereed(*args, ana=None, ben=None, game=None, **fields):
    """The same with everything tracked. `ana` and `ben` change a seat, and `game` the choices."""
    seats = (
        Seat(**{"name": "Ana", "role": "scientist", "hand": ("lagos", "osaka"), **(ana or {})}),
        Seat(**{"name": "Ben", "role": "researcher", "hand": ("manila",), **(ben or {})}),
    )
    plain = position(*args, **fields)
    where = replace(plain.position, players=seats)
    choices = {"tracking": "full", "player_deck": "dealt", "hands": "open", **(game or {})}
    return replace(plain, players=2, position=where, **choices)

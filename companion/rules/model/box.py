"""What comes in a game's box: cities, links, counts and tracks."""

from msgspec import Struct

from companion.rules.content import EVENTS, base
from companion.rules.content.kinds import EventDef

# A city holds at most this many cubes of one colour.
CITY_LIMIT = 3
CARDS_A_TURN = 2
FORECAST_CARDS = 6
EDITION_BOXES = {2: "second-edition", 1: "first-edition"}
# Limits for any box, far above real use.
MOST_CARDS = 1000
MOST_EPIDEMICS = 30
MOST_RATE = 12


class City(Struct, frozen=True, kw_only=True):
    names: dict[str, str]
    colour: str
    links: tuple[str, ...] = ()
    population: int = 0
    latitude: float | None = None
    longitude: float | None = None
    # Other spellings that people may type.
    aliases: tuple[str, ...] = ()


class Box(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    edition: int
    cities: dict[str, City]
    # Every infection card, a card's copies each listed.
    infection_cards: tuple[str, ...]
    # The supply of each colour.
    cubes: dict[str, int]
    rate_track: tuple[int, ...]
    # The cubes that each set-up card places.
    setup_draw: tuple[int, ...]
    outbreak_limit: int
    # City and event cards before the deal.
    player_cards: int
    # Cards dealt to each player, by the number of players.
    hands: dict[int, int]
    epidemics: tuple[int, ...]
    roles: tuple[str, ...]
    events: tuple[str, ...] = ()
    stations: int = 6
    # The city where the pawns and the first station start.
    start: str = ""
    last_cure_wins: bool = True
    # The names of infection cards that are not cities. They count as a card and place nothing.
    other_cards: dict[str, dict[str, str]] = {}
    # The infection cards that start in the discards.
    discarded_cards: tuple[str, ...] = ()

    @property
    def levels(self) -> tuple[str, ...]:
        """The tracking that it can be played at."""
        if not any(city.links for city in self.cities.values()):
            return ("decks",)
        one_card_each = self.player_cards == len(self.cities) + len(self.events)
        return ("decks", "cubes", "full") if one_card_each else ("decks", "cubes")

    @property
    def playable_events(self) -> list[EventDef]:
        """A box that lists none still has the base game's, in its real player deck."""
        return [it for it in EVENTS.values() if it.id in self.events or it in base.EVENTS]

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(self.cubes)

    def colour_of(self, card: str) -> str | None:
        """None for an infection card that is not a city."""
        city = self.cities.get(card)
        return city.colour if city else None

    def rate_after(self, epidemics: int) -> int:
        return self.rate_track[min(epidemics, len(self.rate_track) - 1)]

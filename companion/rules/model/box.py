"""What comes in a game's box: cities, links, counts and tracks."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from companion.rules.content import EVENTS, base, role_in
from companion.rules.content.kinds import EventDef, RoleDef
from companion.values import replace

# A city holds at most this many cubes of one colour.
CITY_LIMIT = 3
CARDS_A_TURN = 2
FORECAST_CARDS = 6
USUAL_HANDS = {2: 4, 3: 3, 4: 2}
USUAL_EPIDEMICS = (4, 5, 6)
EDITION_BOXES = {2: "second-edition", 1: "first-edition"}
# Limits for any box, far above real use.
MOST_CARDS = 1000
MOST_EPIDEMICS = 30
MOST_RATE = 12
MOST_EVENTS = 30
MOST_CITIES = 300
MOST_COPIES = 50
MOST_COLOURS = 8
LONGEST_NAME = 60
USUAL_SUPPLY = {"blue": 24, "yellow": 24, "black": 24, "red": 24}

# What a box may put in its own words: what an infection does, what an epidemic does to its city,
# and the name of what the outbreak marker counts.
Worded = Literal["infection", "epidemic", "outbreak"]


def in_language(language: str, texts: dict[str, str]) -> str:
    """The text in this language, or else in English, or else in whichever there is."""
    return texts.get(language) or texts.get("en") or next(iter(texts.values()), "")


class City(Struct, frozen=True, kw_only=True):
    names: dict[str, str]
    colour: str
    links: tuple[str, ...] = ()
    population: int = 0
    latitude: float | None = None
    longitude: float | None = None
    # Other spellings that people may type.
    aliases: tuple[str, ...] = ()


class Newcomer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A city or a special card that has joined the box during a game."""

    id: str
    names: dict[str, str]
    # None for a special card, which may not count against the rate.
    colour: str | None = None
    counts: bool = True
    links: tuple[str, ...] = ()
    latitude: float | None = None
    longitude: float | None = None
    # Its city cards, which are in the player deck from the next game on.
    player_cards: int = 0


class Added(Struct, frozen=True, kw_only=True):
    """What one game's expansions and number of events have added to its box."""

    roles: tuple[str, ...] = ()
    revised_roles: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    # Below 0 with fewer events than the box's own.
    player_cards: int = 0
    colour: str | None = None
    infection_card: str | None = None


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
    # When the infection deck runs out, the marker moves, from the next infect step on.
    reshuffle_raises_rate: bool = False
    # The names of infection cards that are not cities. They count as a card and place nothing.
    other_cards: dict[str, dict[str, str]] = {}
    # The infection cards that start in the discards.
    discarded_cards: tuple[str, ...] = ()
    added: Added | None = None
    # The `other_cards` that do not count against the rate.
    free_cards: tuple[str, ...] = ()
    # By language. What is worded places no cube.
    wording: dict[Worded, dict[str, str]] = {}
    # Where the epidemics follow the player deck: its city cards, and the most that go with each
    # count of `epidemics` but the last.
    city_cards: int | None = None
    up_to_city_cards: tuple[int, ...] = ()
    # Playing it begins a campaign, or goes on with one.
    campaign: bool = False

    def joined_by(self, newcomers: Iterable[Newcomer]) -> "Box":
        """The box with these newcomers' names and links, but none of their cards."""
        box = self
        for it in newcomers:
            if it.colour is None:
                free = (*box.free_cards, *[it.id] * (not it.counts))
                box = replace(box, other_cards={**box.other_cards, it.id: it.names})
                box = replace(box, free_cards=tuple(sorted(free)))
                continue
            linked = {
                other: replace(city, links=tuple(sorted((*city.links, it.id))))
                for other in it.links
                if (city := box.cities.get(other))
            }
            city = City(
                names=it.names,
                colour=it.colour,
                links=tuple(sorted(linked)),
                latitude=it.latitude,
                longitude=it.longitude,
            )
            cubes = box.cubes | {it.colour: box.cubes.get(it.colour) or USUAL_SUPPLY[it.colour]}
            box = replace(box, cities=box.cities | linked | {it.id: city}, cubes=cubes)
        return box

    @property
    def plain(self) -> "Box":
        """The box without what its expansions added."""
        if (added := self.added) is None:
            return self
        card = added.infection_card
        return replace(
            self,
            roles=tuple(it for it in self.roles if it not in added.roles),
            events=tuple(it for it in self.events if it not in added.events),
            player_cards=self.player_cards - added.player_cards,
            cubes={it: count for it, count in self.cubes.items() if it != added.colour},
            other_cards={it: names for it, names in self.other_cards.items() if it != card},
            infection_cards=tuple(it for it in self.infection_cards if it != card),
            discarded_cards=tuple(it for it in self.discarded_cards if it != card),
            added=None,
        )

    @property
    def is_legacy(self) -> bool:
        """A campaign of months, each with objectives of its own."""
        return self.campaign and not self.last_cure_wins

    @property
    def levels(self) -> tuple[str, ...]:
        """The tracking levels that this box can be played at."""
        if self.added:
            return self.plain.levels
        if self.wording or not any(city.links for city in self.cities.values()):
            return ("decks",)
        one_card_each = self.player_cards == len(self.cities) + len(self.events)
        return ("decks", "cubes", "full") if one_card_each else ("decks", "cubes")

    @property
    def all_hands(self) -> dict[int, int]:
        """The starting hand by number of players, with the fifth that the expansions allow."""
        has_room = self.hands == USUAL_HANDS and self.plain.player_cards >= 5 * USUAL_HANDS[4]
        return {**self.hands, 5: USUAL_HANDS[4]} if has_room else self.hands

    @property
    def all_epidemics(self) -> tuple[int, ...]:
        """The numbers of epidemics to choose from, with the expansions' seventh.

        Where the number follows the size of the player deck, there is only one.
        """
        if self.up_to_city_cards:
            return (self.epidemics[bisect_left(self.up_to_city_cards, self.city_cards or 0)],)
        return (*self.epidemics, 7) if self.epidemics == USUAL_EPIDEMICS else self.epidemics

    @property
    def playable_events(self) -> list[EventDef]:
        """The box's events and the base game's, which its real player deck has even if unlisted."""
        return [it for it in EVENTS.values() if it.id in self.events or it in base.EVENTS]

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(self.cubes)

    @property
    def holds_together(self) -> bool:
        """Whether it names only what it has. One that was stored may have been damaged."""
        cities, cards = self.cities.values(), {*self.cities, *self.other_cards}
        names = (*(it.names for it in cities), *self.other_cards.values())
        return (
            {*self.infection_cards, *self.discarded_cards, *self.free_cards} <= cards
            and all(it.colour in self.cubes and {*it.links} <= self.cities.keys() for it in cities)
            and all("en" in it for it in names)
        )

    @property
    def has_cures(self) -> bool:
        """Whether cures matter. Not where infections place no cube and cures win nothing."""
        return self.last_cure_wins or "infection" not in self.wording

    def role(self, role: str | None) -> RoleDef | None:
        revised = self.added is not None and role in self.added.revised_roles
        return role_in(2 if revised else self.edition, role)

    def is_challenge_card(self, card: str | None) -> bool:
        return self.added is not None and card is not None and card == self.added.infection_card

    def colour_of(self, card: str) -> str | None:
        """A city's colour, or None for an infection card that is not a city."""
        city = self.cities.get(card)
        return city.colour if city else None

    def rate_after(self, epidemics: int) -> int:
        return self.rate_track[min(epidemics, len(self.rate_track) - 1)]

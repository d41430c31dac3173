"""The cities that the Outbreak key can mean, likeliest first."""

from collections.abc import Sequence

from msgspec import Struct

from companion import rules
from companion.narration.beats import CardPlace, Scene
from companion.rules import Card, State
from companion.rules.commands import Outbreak
from companion.rules.model.card import Offered

# A recent card's serial, and a city that it offered a cube.
Spot = tuple[int, str | None]


class Suspect(Struct, frozen=True, kw_only=True):
    city: str
    colour: str
    # The card that offered it the cube.
    card: str
    place: CardPlace
    # That card belongs to the turn before the latest card's.
    is_old: bool
    # The card may have offered two colours, so the command must say which.
    names_colour: bool = False

    @property
    def command(self) -> Outbreak:
        return Outbreak(self.city, self.colour if self.names_colour else None, self.card)


def suspects(state: State, scenes: Sequence[Scene]) -> list[Suspect]:
    """Every city that a recent card offered a cube, if it can still break out for that card."""
    if "cubes" not in state.box.levels or rules.prompt(state).type in ("over", "forecast", "look"):
        return []
    sight = next((_spots(it) for it in scenes if it.card and not it.overtaken), [])
    serials = {serial for serial, _ in sight}
    serials |= {it.serial for it in state.recent if it.is_extra and it.serial - 1 in serials}
    discards = state.infection.discard

    def rank(pair: tuple[Card, Offered]) -> tuple[object, ...]:
        card, offer = pair
        spot = card.serial, offer.city
        is_latest_step = card.turn == state.recent[-1].turn
        return (
            card.serial not in serials,
            not is_latest_step,
            not offer.may_overflow,
            spot not in sight,
            card.serial if card.serial in serials else -card.serial,
            (offer.city, card.colour) not in state.confirmed,
            # Infected lately, so with less time to have been treated.
            offer.city not in discards,
        )

    offers = [
        (card, offer)
        for card in state.recent
        for offer in card.offered
        if offer.city not in card.outbreaks
        and (card.is_held or state.cures[card.colour or ""] != "eradicated")
    ]
    found: dict[tuple[str, str, str | None], Suspect] = {}
    # The engine gives a city and a card's name to the latest such card.
    latest = {(offer.city, card.city, card.colour): card.serial for card, offer in offers}
    for card, offer in sorted(offers, key=rank):
        if latest[key := (offer.city, card.city, card.colour)] == card.serial and key not in found:
            found[key] = Suspect(
                city=offer.city,
                colour=card.colour or "",
                card=card.city,
                place=CardPlace.of_card(card),
                is_old=card.turn != state.recent[-1].turn,
                names_colour=state.table.fifth is not None,
            )
    return list(found.values())


def card_on_show(scenes: Sequence[Scene], listed: Sequence[Suspect]) -> Suspect | None:
    """The city of the card that leads the screen, unless it shares it with another."""
    if not scenes or scenes[0].kind not in ("card", "step") or len(scenes[0].beats) > 1:
        return None
    spots = _spots(scenes[0])
    return next((it for it in listed if (it.place.serial, it.city) in spots), None)


def _spots(scene: Scene) -> list[Spot]:
    places = ((beat.card or scene.card, beat.city) for beat in scene.beats)
    return [(place.serial, city) for place, city in places if place]

"""Checks on the names and numbers in commands and new games."""

from collections.abc import Collection
from typing import Any

from companion.rules.model.box import Box
from companion.rules.model.refusal import Refusal


def check_city(box: Box, city: str) -> None:
    if city not in box.cities:
        raise Refusal("unknown-city", name=city)


def check_card(box: Box, card: str) -> None:
    if card not in box.cities and card not in box.other_cards:
        raise Refusal("unknown-city", name=card)


def check_colour(box: Box, colour: str) -> None:
    if colour not in box.cubes:
        raise Refusal("unknown-colour", name=colour)


def check_range(field: str, value: int, most: int, least: int = 0, **about: Any) -> None:
    if not least <= value <= most:
        raise Refusal("out-of-range", field=field, least=least, most=most, **about)


def check_choice(field: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise Refusal("not-one-of", field=field, choices=", ".join(map(str, choices)))

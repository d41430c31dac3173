"""The cities and choices of the game's box, and of each box that a new game can use."""

from typing import Any

from flask import Blueprint, Response, jsonify

from companion.boxes import edition_box
from companion.rules import Box
from companion.text import city_name, colour_name, role_name
from web.services import services, words

routes = Blueprint("boxes", __name__, url_prefix="/api")


@routes.get("/box")
def current_box() -> Response:
    return jsonify(_describe(services().live.current().state.box))


@routes.get("/editions/<int(min=1, max=2):edition>")
def edition(edition: int) -> Response:
    return jsonify(_describe(edition_box(edition)))


def _describe(box: Box) -> dict[str, Any]:
    language = words()
    return {
        "id": box.id,
        "edition": box.edition,
        "players": sorted(box.hands),
        "epidemics": box.epidemics,
        "roles": {role: role_name(language, role) for role in box.roles},
        "colours": {colour: colour_name(language, colour) for colour in box.colours},
        "cubes": box.cubes,
        "cities": {
            card: {
                "name": city_name(language, box, card),
                "spellings": list(dict.fromkeys((*city.names.values(), *city.aliases))),
                "colour": city.colour,
                "links": city.links,
                "latitude": city.latitude,
                "longitude": city.longitude,
            }
            for card, city in box.cities.items()
        },
    }

"""The cities and choices of the game's box, and of each box that a new game can use."""

from collections import Counter
from typing import Annotated, Any

from flask import Blueprint, Response, abort, jsonify, request
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.boxes import LARGEST_BOX, box_to_toml, edition_box
from companion.rules import Box
from companion.text import box_name, city_name, colour_name, role_name
from companion.typed_files import BadFile
from web import bodies
from web.errors import RequestError
from web.routes.files import download
from web.services import services, words

routes = Blueprint("boxes", __name__, url_prefix="/api")


class SavedDeck(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=60, pattern=r"\S")]
    force: bool = False
    # The game that the sender means, in case another has begun.
    game: int | None = None


@routes.get("/box")
def current_box() -> Response:
    return jsonify(_describe(services().live.current().state.box))


@routes.get("/editions/<int(min=1, max=2):edition>")
def edition(edition: int) -> Response:
    return jsonify(_describe(edition_box(edition)))


@routes.get("/boxes")
def shelf() -> Response:
    shelf = services().live.shelf
    listed = [
        {"id": name, "shipped": shelf.is_shipped(name)}
        | (_choices(box) if isinstance(box, Box) else {"faults": words().explain(box)})
        for name, box in shelf.boxes().items()
    ]
    return jsonify(boxes=listed)


@routes.get("/boxes/<name>")
def one_box(name: str) -> Response:
    return jsonify(_describe(_on_shelf(name)))


@routes.get("/boxes/<name>/file")
def box_file(name: str) -> Response:
    box = _on_shelf(name)
    return download(box_to_toml(box).encode(), f"{box.id}.toml", "application/toml")


@routes.post("/boxes")
def upload() -> Response:
    content, file = bodies.read_file(LARGEST_BOX)
    return jsonify(
        _choices(services().live.shelf.add(content, file, replacing="force" in request.args))
    )


@routes.post("/box/save")
def save_deck() -> Response:
    """This game's box with the cards that it has now, for a campaign's next game."""
    wanted, live = bodies.parse(bodies.read_object(), SavedDeck), services().live
    snapshot = live.current()
    if wanted.game not in (None, snapshot.game):
        raise RequestError(409, "another-game", words().say("Another game has begun."))
    state = snapshot.state
    box = replace(state.box, name=wanted.name, infection_cards=state.infection.cards)
    return jsonify(
        _choices(live.shelf.add(box_to_toml(box).encode(), wanted.name, replacing=wanted.force))
    )


@routes.delete("/boxes/<name>")
def delete(name: str) -> Response:
    services().live.shelf.delete(name)
    return jsonify(deleted=name)


def _on_shelf(name: str) -> Box:
    box = services().live.shelf.boxes().get(name)
    if box is None:
        abort(404)
    if not isinstance(box, Box):
        raise BadFile(*box.causes)
    return box


def _choices(box: Box) -> dict[str, Any]:
    return {
        "id": box.id,
        "name": box_name(words(), box),
        "edition": box.edition,
        "players": sorted(box.hands),
        "epidemics": box.epidemics,
        "levels": box.levels,
    }


def _describe(box: Box) -> dict[str, Any]:
    language = words()
    return {
        **_choices(box),
        "shipped": services().live.shelf.is_shipped(box.id),
        "outbreak_limit": box.outbreak_limit,
        "copies": Counter(box.infection_cards),
        "other_cards": {card: city_name(language, box, card) for card in box.other_cards},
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

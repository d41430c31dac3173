"""The cities and choices of the game's box, and of each box that a new game can use."""

from collections import Counter
from functools import partial
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from companion.boxes import LARGEST_BOX, box_to_toml, edition_box
from companion.rules import Box
from companion.rules.content import role_in
from companion.text import box_name, city_name, colour_name, role_name
from companion.typed_files import BadFile
from companion.values import replace
from web import bodies
from web.errors import RequestError
from web.routes.files import download
from web.services import services, words
from web.views import BoxChoices, BoxView, CityView, EventView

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
        | (asdict(_choices(box)) if isinstance(box, Box) else {"faults": words().explain(box)})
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


def _choices(box: Box) -> BoxChoices:
    name = box_name(words(), box)
    return BoxChoices(box.id, name, box.edition, sorted(box.hands), box.epidemics, box.levels)


def _describe(box: Box) -> BoxView:
    language, name = words(), partial(city_name, words(), box)
    roles = filter(None, (role_in(box.edition, it) for it in box.roles))
    return BoxView(
        **asdict(_choices(box)),
        shipped=services().live.shelf.is_shipped(box.id),
        outbreak_limit=box.outbreak_limit,
        copies=dict(Counter(box.infection_cards)),
        other_cards={card: name(card) for card in box.other_cards},
        roles={role: role_name(language, role) for role in box.roles},
        powers={role.id: list(map(language.render, role.summary)) for role in roles},
        events={
            it.id: EventView(language.render(it.name), language.render(it.summary))
            for it in box.playable_events
        },
        colours={colour: colour_name(language, colour) for colour in box.colours},
        cubes=box.cubes,
        cities={
            card: CityView(
                name(card),
                list(dict.fromkeys((*it.names.values(), *it.aliases))),
                it.colour,
                it.links,
                it.latitude,
                it.longitude,
            )
            for card, it in box.cities.items()
        },
    )

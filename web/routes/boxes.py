"""The cities and choices of the game's box, and of each box that a new game can use."""

from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from companion.boxes import LARGEST_BOX, box_to_toml, edition_box
from companion.rules import Box, NewGame
from companion.rules.setup.defaults import fitted
from companion.rules.setup.start import start
from companion.typed_files import BadFile
from companion.values import replace
from web import bodies
from web.boxes import box_choices, box_view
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
    state = services().live.current().state
    return jsonify(box_view(state.box, state))


@routes.get("/editions/<int(min=1, max=2):edition>")
def edition(edition: int) -> Response:
    return jsonify(box_view(edition_box(edition)))


@routes.get("/boxes")
def shelf() -> Response:
    shelf = services().live.shelf
    listed = [
        {"id": name, "shipped": shelf.is_shipped(name)}
        | (asdict(box_choices(box)) if isinstance(box, Box) else {"faults": words().explain(box)})
        for name, box in shelf.boxes().items()
    ]
    return jsonify(boxes=listed)


@routes.get("/boxes/<name>")
def one_box(name: str) -> Response:
    """With `?challenge=` or `?expansion=`, as a game with those would have it."""
    box, given = _on_shelf(name), request.args.getlist
    fields = {"expansions": given("expansion"), "challenges": given("challenge")}
    if not any(fields.values()):
        return jsonify(box_view(box))
    state = start(box, fitted(bodies.parse(fields, NewGame), box))
    return jsonify(box_view(state.box, state))


@routes.get("/boxes/<name>/file")
def box_file(name: str) -> Response:
    box = _on_shelf(name)
    return download(box_to_toml(box).encode(), f"{box.id}.toml", "application/toml")


@routes.post("/boxes")
def upload() -> Response:
    content, file = bodies.read_file(LARGEST_BOX)
    return jsonify(
        box_choices(services().live.shelf.add(content, file, replacing="force" in request.args))
    )


@routes.post("/box/save")
def save_deck() -> Response:
    """This game's box with the cards that it has now, for a campaign's next game."""
    wanted, live = bodies.parse(bodies.read_object(), SavedDeck), services().live
    snapshot = live.current()
    if wanted.game not in (None, snapshot.game):
        raise RequestError(409, "another-game", words().say("Another game has begun."))
    state = snapshot.state
    box = replace(state.box, name=wanted.name, infection_cards=state.infection.cards).plain
    return jsonify(
        box_choices(live.shelf.add(box_to_toml(box).encode(), wanted.name, replacing=wanted.force))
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

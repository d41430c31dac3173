"""The cities and choices of the game's box, and of each box that a new game can use."""

from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from companion.boxes import box_to_toml
from companion.boxes.files import LARGEST_WRITTEN, largest_for
from companion.boxes.included import UNLISTED
from companion.boxes.names import make_id
from companion.errors import Phrase
from companion.rules import Box, NewGame
from companion.rules.setup.defaults import fitted
from companion.rules.setup.start import start
from companion.text.names import unconfirmed
from companion.typed_files import BadFile
from web import bodies
from web.errors import RequestError
from web.routes.files import download
from web.routes.game import GAME_ID
from web.services import services, words
from web.views.boxes import box_choices, box_view
from web.views.schemas import ShelfFacts

routes = Blueprint("boxes", __name__, url_prefix="/api")


class SavedDeck(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=60, pattern=r"\S")]
    force: bool = False
    # The game that the sender means, in case another has begun.
    game: int | None = None
    # It begins a campaign, with this game as its first.
    campaign: bool = False


@routes.get("/box")
def current_box() -> Response:
    state = services().live.current().state
    return jsonify(box_view(state.box, state))


@routes.get("/boxes")
def shelf() -> Response:
    live, language = services().live, words()
    kept, warnings, following = live.boxes.campaigns(), live.shelf.warnings(), live.boxes.next()
    shelved = live.shelf.boxes() | kept

    def entry(name: str, box: Box | BadFile) -> dict[str, object]:
        starts = isinstance(box, Box) and box.campaign
        facts = ShelfFacts(
            live.shelf.is_shipped(name),
            name not in UNLISTED,
            "kept" if name in kept else "starts" if starts else None,
            "\n".join(map(language.render, warnings.get(name, ()))),
            unconfirmed(language, name),
        )
        read = (
            asdict(box_choices(box)) if isinstance(box, Box) else {"faults": language.explain(box)}
        )
        return {"id": name} | asdict(facts) | read

    unshelved = [it for it in [following] if it and it.campaign and it.id not in shelved]
    return jsonify(
        boxes=[entry(*it) for it in shelved.items()],
        next=following and following.id,
        unshelved=[entry(it.id, it) for it in unshelved],
    )


@routes.get("/boxes/<name>")
def one_box(name: str) -> Response:
    """With `?challenge=` or `?expansion=`, as a game with those would have it."""
    box, given = on_shelf(name), request.args.getlist
    fields = {"expansions": given("expansion"), "challenges": given("challenge")}
    if not any(fields.values()):
        return jsonify(box_view(box))
    state = start(box, fitted(bodies.parse(fields, NewGame), box))
    return jsonify(box_view(state.box, state))


@routes.get("/boxes/<name>/file")
def box_file(name: str) -> Response:
    return _as_file(on_shelf(name))


@routes.get(f"/games/{GAME_ID}/box")
def starting_box(game_id: int) -> Response:
    return _as_file(services().live.history.read(lambda it: it.log.game.box, game_id).plain)


def _as_file(box: Box) -> Response:
    return download(
        box_to_toml(box).encode(),
        f"{make_id(box.name) if box.campaign else box.id}.toml",
        "application/toml",
    )


@routes.post("/boxes")
def upload() -> Response:
    content, file = read_deck_file()
    notes: list[Phrase] = []
    box = services().live.shelf.add(
        content, file, replacing="force" in request.args, note=notes.append
    )
    return jsonify(**asdict(box_choices(box)), notes=list(map(words().render, notes)))


@routes.post("/box/save")
def save_deck() -> Response:
    """This game's box with the cards that it has now, for a campaign's next game."""
    wanted, live = bodies.parse(bodies.read_object(), SavedDeck), services().live
    snapshot = live.current()
    if wanted.game not in (None, snapshot.game):
        raise RequestError(409, "another-game", words().say("Another game has begun."))
    box = live.boxes.keep_deck_in_play(
        wanted.name, as_campaign=wanted.campaign, replacing=wanted.force
    )
    return jsonify(box_choices(box))


@routes.delete("/boxes/<name>")
def delete(name: str) -> Response:
    services().live.boxes.delete(name)
    return jsonify(deleted=name)


def read_deck_file() -> tuple[bytes, str]:
    content, file = bodies.read_file(LARGEST_WRITTEN)
    bodies.check_size(content, largest_for(content))
    return content, file


def on_shelf(name: str) -> Box:
    live = services().live
    box = live.boxes.all().get(name)
    # An imported campaign's deck is on no shelf until a game goes on with it.
    if box is None and (last := live.boxes.next()) and last.campaign and last.id == name:
        return last
    if box is None:
        abort(404)
    if not isinstance(box, Box):
        raise BadFile(*box.causes)
    return box

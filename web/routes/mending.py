"""Mending past entries: first a preview, then the same request to accept it."""

from typing import Annotated

from flask import Blueprint, Response, jsonify
from msgspec import Meta, Struct

from companion.live.history import Reading
from companion.live.mend import CannotMend, Edit, Mend, can_mend
from companion.rules import Refusal, State, commands
from companion.rules.queries import possible_cards
from companion.text import error_text
from companion.text.mending import mend_changes
from web import bodies
from web.long_reads import in_turn
from web.services import services, words

routes = Blueprint("mending", __name__, url_prefix="/api")


class Edits(Struct, forbid_unknown_fields=True):
    edits: Annotated[tuple[Edit, ...], Meta(min_length=1, max_length=20)]
    revision: int | None = None


@routes.get("/mend/cards")
@in_turn
def cards() -> Response:
    """The cards that could have come just before a play, and all that the game knows."""
    play = bodies.query_number("play") or 0

    def before(game: Reading) -> State:
        line = game.line(2, before=play + 1)
        if line[1:] != [play]:
            raise Refusal("no-such-play")
        return next(game.visible(line)).state

    state = services().live.history.read(before)
    if not can_mend(state):
        raise Refusal("cannot-mend")
    return jsonify(
        top=possible_cards(state, commands.Draw()),
        bottom=possible_cards(state, commands.Epidemic()),
        all=sorted({*state.box.infection_cards, *state.infection.cards}),
    )


@routes.post("/mend/preview")
@in_turn
def preview() -> Response:
    asked = bodies.parse(bodies.read_object(), Edits)
    return _describe(*services().live.preview_mend(asked.edits, asked.revision))


@routes.post("/mend")
@in_turn
def mend() -> Response:
    asked = bodies.parse(bodies.read_object(), Edits)
    return _describe(*services().live.mend(asked.edits, "phone", asked.revision))


@routes.errorhandler(CannotMend)
def _obstacle(error: CannotMend) -> tuple[Response, int]:
    """Names the later play or the edit that fails, so that it can be mended or forced."""
    told = {
        "code": "cannot-follow",
        "message": error_text(words(), error),
        "play": error.play and error.play.revision,
        "edit": error.edit,
        "forceable": error.refusal.forceable,
    }
    return jsonify(error=told), 422


def _describe(revision: int, mend: Mend) -> Response:
    return jsonify(revision=revision, changes=mend_changes(words(), mend))

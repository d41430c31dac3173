"""Mending past entries: first a preview, then the same request to accept it."""

from typing import Annotated

from flask import Blueprint, Response, jsonify
from msgspec import Meta, Struct

from companion.live.mend import Edit, Mend
from companion.text.mending import mend_changes, mend_note
from web import bodies
from web.services import services, words

routes = Blueprint("mending", __name__, url_prefix="/api")


class Edits(Struct, forbid_unknown_fields=True):
    edits: Annotated[tuple[Edit, ...], Meta(min_length=1, max_length=20)]
    revision: int | None = None


@routes.post("/mend/preview")
def preview() -> Response:
    asked = bodies.parse(bodies.read_object(), Edits)
    return _describe(*services().live.preview_mend(asked.edits, asked.revision))


@routes.post("/mend")
def mend() -> Response:
    asked = bodies.parse(bodies.read_object(), Edits)
    return _describe(*services().live.mend(asked.edits, "phone", asked.revision))


def _describe(revision: int, mend: Mend) -> Response:
    notes = [
        {"what": note.what, "city": note.city, "text": mend_note(words(), mend.after, note)}
        for note in mend.notes
    ]
    return jsonify(revision=revision, changes=mend_changes(words(), mend), notes=notes)

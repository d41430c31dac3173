"""The panel's frame and keys. The frame can show the table code, so all of it needs the code."""

import base64
from typing import Literal

import msgspec
from flask import Blueprint, Response, jsonify
from msgspec import Struct

from web import access, bodies
from web.services import PanelPort, services
from web.streams import Feed, event, streams


class KeyPress(Struct, forbid_unknown_fields=True):
    key: Literal["draw", "epidemic", "outbreak", "undo", "up", "down", "menu"]


def blueprint(panel: PanelPort) -> Blueprint:
    routes = Blueprint("panel", __name__, url_prefix="/api/panel")
    frames: Feed[None] = Feed(None)
    panel.watch(lambda: frames.publish(None))

    @routes.post("/keys")
    def press() -> Response:
        panel.press(bodies.parse(bodies.read_object(), KeyPress).key)
        snapshot = services().live.snapshot
        return jsonify(revision=snapshot.revision if snapshot else None, **panel.describe())

    @routes.get("/screen")
    def words_drawn() -> Response:
        access.require_code()
        return jsonify(panel.describe())

    @routes.get("/screen.png")
    def screen() -> Response:
        access.require_code()
        return Response(panel.frame_png(), mimetype="image/png")

    @routes.get("/stream")
    def stream() -> Response:
        access.require_code()

        def encode(_: None) -> bytes:
            words = event("screen", msgspec.json.encode(panel.describe()))
            return words + event("frame", base64.b64encode(panel.frame_png()))

        return streams().respond(frames, encode)

    return routes

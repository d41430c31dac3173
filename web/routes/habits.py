"""The table's habits, which every screen shares."""

from flask import Blueprint, Response, jsonify
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from companion.narration.habits import CallerId, Pace, Voice
from web import bodies
from web.errors import RequestError
from web.services import services, words

routes = Blueprint("habits", __name__, url_prefix="/api")


class Changes(Struct, forbid_unknown_fields=True):
    pace: Pace | UnsetType = UNSET
    hints: bool | UnsetType = UNSET
    voice: Voice | UnsetType = UNSET
    caller: CallerId | UnsetType = UNSET


@routes.get("/habits")
def read() -> Response:
    why = services().why_mute()
    return jsonify(**asdict(services().live.habits), why_mute=why and words().render(why))


@routes.post("/habits")
def change() -> Response:
    given = bodies.parse(bodies.read_object(), Changes)
    if (given.voice == "caller") != bool(given.caller):
        message = words().say("“caller” goes with a “voice” of “caller”, and with no other.")
        raise RequestError(400, "malformed", message)
    changes = {name: value for name, value in asdict(given).items() if value is not UNSET}
    services().live.change_habits(changes, "phone")
    return read()

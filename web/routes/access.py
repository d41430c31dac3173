"""Trading the table code for the page's cookie."""

from flask import Blueprint, Response, jsonify
from msgspec import Struct

from web import access, bodies

routes = Blueprint("access", __name__, url_prefix="/api")


class Join(Struct, forbid_unknown_fields=True):
    code: str


@routes.post("/join")
def join() -> Response:
    access.check_typed_code(bodies.parse(bodies.read_object(), Join).code)
    response = jsonify(joined=True)
    access.give_cookie(response)
    return response

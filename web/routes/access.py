"""Trading the table code for the page's cookie, passing it on and changing it."""

import io
from urllib.parse import quote

import segno
from flask import Blueprint, Response, jsonify, request
from msgspec import Struct

from companion.errors import CompanionError
from companion.live import StorageError
from web import access, bodies
from web.errors import RequestError
from web.services import services, words
from web.streams import streams

routes = Blueprint("access", __name__, url_prefix="/api")


class Join(Struct, forbid_unknown_fields=True):
    code: str


class NewCode(Struct, forbid_unknown_fields=True):
    code: str | None = None


@routes.post("/join")
def join() -> Response:
    access.check_typed_code(bodies.parse(bodies.read_object(), Join).code)
    response = jsonify(joined=True)
    access.give_cookie(response)
    return response


@routes.get("/code")
def show_code() -> Response:
    access.require_code()
    return jsonify(code=services().table_code.code, fixed=services().table_code.is_fixed)


@routes.get("/code/qr.svg")
def qr_code() -> Response:
    """For the next player to scan from this phone."""
    access.require_code()
    link = f"{request.host_url}?code={quote(services().table_code.code, safe='')}"
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@routes.post("/code")
def change_code() -> Response:
    wanted = bodies.parse(bodies.read_object(), NewCode).code
    try:
        services().table_code.change(wanted)
    except StorageError:
        raise
    except CompanionError as error:
        raise RequestError(422, "code-not-changed", words().explain(error)) from None
    streams().code_changes += 1
    response = jsonify(code=services().table_code.code)
    access.give_cookie(response)
    return response

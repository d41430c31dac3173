"""Claiming a seat, whose private hand only that phone then sees."""

import secrets

from flask import Blueprint, Response, jsonify
from msgspec import Struct

from companion.rules.model.fields import Count
from web import access, bodies
from web.services import services

routes = Blueprint("seats", __name__, url_prefix="/api")


class Claim(Struct, forbid_unknown_fields=True):
    seat: Count
    # Takes the seat from the phone that has it, for a player who has lost their cookie.
    force: bool = False


@routes.get("/seats")
def seats() -> Response:
    return _seats(access.seat_token())


@routes.post("/seats")
def claim() -> Response:
    wanted = bodies.parse(bodies.read_object(), Claim)
    token = access.seat_token() or secrets.token_urlsafe(access.TOKEN_BYTES)
    services().live.claim(wanted.seat, token, take_over=wanted.force)
    response = _seats(token, token=token)
    access.give_seat_cookie(response, token)
    return response


def _seats(holder: str | None, **more: str) -> Response:
    live = services().live
    return jsonify(claimed=live.claimed(), mine=live.current(holder).seats, **more)

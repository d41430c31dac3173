"""The odds. They are served whatever the game's assistance setting, which only governs screens."""

import msgspec
from flask import Blueprint, Response
from msgspec.structs import asdict

from companion.odds import player_card_chances
from web.access import seat_token
from web.services import services

routes = Blueprint("odds", __name__, url_prefix="/api")


@routes.get("/odds")
def odds() -> Response:
    revision, figures = services().live.odds.odds()
    cards = player_card_chances(services().live.current(seat_token()).state)
    return _respond(revision=revision, **asdict(figures), player_cards=cards)


@routes.get("/outlook")
def outlook() -> Response:
    revision, (look_ahead, advice) = services().live.odds.outlook()
    return _respond(revision=revision, **asdict(look_ahead), advice=advice)


def _respond(**fields: object) -> Response:
    return Response(msgspec.json.encode(fields), mimetype="application/json")

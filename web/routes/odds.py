"""The odds. They are served whatever the game's assistance setting, which only governs screens."""

import msgspec
from flask import Blueprint, Response
from msgspec.structs import asdict

from companion.odds import Odds, SureTip, player_card_chances
from companion.text.risk import option_changes, shown_risk
from web.access import seat_token
from web.services import services, words

routes = Blueprint("odds", __name__, url_prefix="/api")


@routes.get("/odds")
def odds() -> Response:
    revision, figures = services().live.odds.odds()
    return _odds(revision, figures)


@routes.get("/card-odds")
def card_odds() -> Response:
    return _odds(*services().live.odds.card_odds())


@routes.get("/outlook")
def outlook() -> Response:
    revision, (look_ahead, advice) = services().live.odds.outlook()
    return _respond(revision=revision, **asdict(look_ahead), advice=advice)


@routes.get("/look-ahead")
def look_ahead() -> Response:
    revision, figures = services().live.odds.look_ahead()
    return _respond(revision=revision, **asdict(figures))


@routes.get("/advice")
def advice() -> Response:
    revision, given = services().live.odds.sure_advice()
    tips = {name: _worded(tip) for name, tip in asdict(given).items() if isinstance(tip, SureTip)}
    return _respond(revision=revision, tips=tips, too_large=given.too_large)


def _odds(revision: int, figures: Odds) -> Response:
    state = services().live.current(seat_token()).state
    cards, shown = player_card_chances(state), shown_risk(words(), state, figures)
    return _respond(revision=revision, **asdict(figures), player_cards=cards, shown=shown)


def _worded(tip: SureTip) -> dict[str, object]:
    """Without the options whose effect is too uncertain or too small to show."""
    options = [
        {"city": it.city, "colour": it.colour, "cities": it.cities, "changes": changes}
        for it in tip.options
        if (changes := option_changes(words(), tip, it)) or it.cities
    ]
    return {"assumes_epidemic": tip.assumes_epidemic, "options": options}


def _respond(**fields: object) -> Response:
    return Response(msgspec.json.encode(fields), mimetype="application/json")

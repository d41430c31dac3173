"""The odds. They are served whatever the game's assistance setting, which only governs screens."""

from collections.abc import Callable

from flask import Blueprint, Response, jsonify
from msgspec.structs import asdict

from companion.live import Snapshot
from companion.odds import Odds, Tip, player_card_chances
from companion.text.names import event_name
from companion.text.risk import option_changes, shown_risk
from web.access import seat_token
from web.services import services, words
from web.views.schemas import OddsView, TipOption, TipView

routes = Blueprint("odds", __name__, url_prefix="/api")


@routes.get("/odds")
def odds() -> Response:
    return _odds(services().live.odds.odds)


@routes.get("/card-odds")
def card_odds() -> Response:
    return _odds(services().live.odds.card_odds)


@routes.get("/look-ahead")
def look_ahead() -> Response:
    revision, figures = services().live.odds.look_ahead()
    return jsonify(revision=revision, **asdict(figures))


@routes.get("/advice")
def advice() -> Response:
    revision, given = services().live.odds.advice()
    titled = {words().say("Treat one cube"): given.treat}
    titled |= {event_name(words(), event): tip for event, tip in given.events.items()}
    tips = [_worded(title, tip) for title, tip in titled.items() if tip]
    return jsonify(revision=revision, tips=tips, too_large=given.too_large)


def _odds(work_out: Callable[[], tuple[int, Odds]]) -> Response:
    def read(snapshot: Snapshot) -> OddsView:
        state, (revision, figures) = snapshot.state, work_out()
        cards, shown = player_card_chances(state), shown_risk(words(), state, figures)
        return OddsView(**asdict(figures), revision=revision, player_cards=cards, shown=shown)

    return jsonify(services().live.at_one_revision(read, seat_token()))


def _worded(title: str, tip: Tip) -> TipView:
    """Without the options whose effect is too uncertain or too small to show."""
    options = [
        TipOption(option.city, option.colour, option.cities, changes)
        for option in tip.options
        if (changes := option_changes(words(), tip, option)) or option.cities
    ]
    return TipView(title, tip.assumes_epidemic, options)

"""The Flask application."""

import msgspec
from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

from web import access, assets, errors
from web.rate_limit import RateLimit
from web.routes import access as access_routes
from web.routes import (
    backups,
    boxes,
    decks,
    files,
    game,
    habits,
    history,
    mending,
    odds,
    pages,
    panel,
    seats,
)
from web.services import Services
from web.streams import Streams

HEADERS = {"Cross-Origin-Resource-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}
DOCUMENT_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
}


class _Json(DefaultJSONProvider):
    """Lets every route return structs."""

    def dumps(self, obj: object, **_options: object) -> str:
        return msgspec.json.encode(obj).decode()


def create_app(services: Services) -> Flask:
    app = Flask("web", static_folder=None)
    app.extensions.update(services=services, rate_limit=RateLimit(), streams=Streams())
    app.json = _Json(app)
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    app.before_request(access.guard)
    app.before_request(access.take_the_time)
    app.before_request(assets.refuse_outdated_page)
    app.before_request(lambda: services.live.odds.give_way() if request.method == "POST" else None)
    app.after_request(_add_headers)
    errors.register(app)
    app.register_blueprint(game.blueprint(services.live))
    app.register_blueprint(panel.blueprint(services.panel))
    app.register_blueprint(access_routes.routes)
    app.register_blueprint(backups.routes)
    app.register_blueprint(boxes.routes)
    app.register_blueprint(decks.routes)
    app.register_blueprint(habits.routes)
    app.register_blueprint(history.routes)
    app.register_blueprint(assets.routes)
    app.register_blueprint(odds.routes)
    app.register_blueprint(seats.routes)
    app.register_blueprint(files.routes)
    app.register_blueprint(mending.routes)
    app.register_blueprint(pages.routes)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    # Only documents obey these, and the page has dozens of small modules.
    if response.mimetype not in ("text/javascript", "text/css"):
        response.headers.update(DOCUMENT_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Build"] = assets.build()
    return assets.compressed(response)

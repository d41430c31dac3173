"""The two pages."""

from flask import Blueprint, Response, jsonify, make_response, render_template, request

from companion.text import LANGUAGES
from web import access, assets
from web.errors import RequestError
from web.services import services, words

routes = Blueprint("pages", __name__)


@routes.get("/")
def phone() -> Response:
    return _page("phone.html")


@routes.get("/panel")
def panel() -> Response:
    port = services().panel
    return _page("panel.html", labels=port.labels, hold=port.hold_seconds)


@routes.get("/api/join")
def joined() -> Response:
    """A page asks on reconnecting, since the code or the build may have changed meanwhile."""
    return jsonify(joined=access.has_cookie())


def _page(template: str, **values: object) -> Response:
    problem = ""
    if "code" in request.args:
        try:
            access.check_typed_code(request.args["code"])
        except RequestError as error:
            problem = str(error)
        else:
            # The redirect takes the code out of the address bar and the history.
            language = f"?lang={words().language}" if "lang" in request.args else ""
            response = Response(status=303, headers={"Location": request.path + language})
            access.give_cookie(response)
            return response
    page = render_template(
        template,
        assets=assets,
        words=words(),
        say=words().say,
        languages=LANGUAGES,
        joined=access.has_cookie(),
        problem=problem,
        **values,
    )
    return make_response(page)

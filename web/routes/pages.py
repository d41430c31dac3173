"""The two pages."""

from flask import Blueprint, Response, jsonify, make_response, render_template, request

from companion.text import LANGUAGES, Words
from web import access, assets
from web.errors import RequestError
from web.services import services, words

routes = Blueprint("pages", __name__)


@routes.get("/")
def phone() -> Response:
    return _page("phone.html", words())


@routes.get("/panel")
def panel() -> Response:
    port = services().panel
    # Its captions go with the frame, whatever the browser prefers.
    language = Words(str(port.describe()["language"]))
    return _page("panel.html", language, labels=port.labels, hold=port.hold_seconds)


@routes.get("/api/join")
def joined() -> Response:
    """A page asks on reconnecting, since the code or the build may have changed meanwhile."""
    return jsonify(joined=access.has_cookie())


def _page(template: str, spoken: Words, **values: object) -> Response:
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
        words=spoken,
        say=spoken.say,
        languages=LANGUAGES,
        joined=access.has_cookie(),
        problem=problem,
        **values,
    )
    return make_response(page)

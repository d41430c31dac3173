"""The pages' static files, compressed, and cached for good under the name of their build."""

import gzip
import hashlib
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from flask import Blueprint, Response, abort, request

from web.errors import RequestError
from web.services import words

FOLDER = Path(__file__).parent / "static"
# Not from the system's table, which on Windows may call JavaScript plain text.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}
WORTH_COMPRESSING = 1024
THEME = "phone/core/theme.css"
# Left out of the phone page's first load, and fetched when a game or a player needs them.
ON_DEMAND = tuple(
    f"phone/{name}/"
    for name in (
        "full", "reference", "start", "campaign", "editor", "mend", "history", "risk", "habits",
        "log", "decks",
    )
)  # fmt: skip

routes = Blueprint("assets", __name__)


@cache
def files() -> dict[str, bytes]:
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in TYPES)
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    # The first load's styles go as one file, which compresses better. Any can override the theme.
    styles = sorted(_loaded_with("phone/", ".css", found), key=lambda name: name != THEME)
    return found | {"phone.css": b"\n".join(found[name] for name in styles)}


@cache
def build() -> str:
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:10]


def url(name: str) -> str:
    return f"/static/{build()}/{name}"


def under(folder: str, suffix: str) -> list[str]:
    """A page names its modules up front, so that they load together rather than in turn."""
    return [url(name) for name in _loaded_with(folder, suffix, files())]


def _loaded_with(folder: str, suffix: str, names: Iterable[str]) -> list[str]:
    later = tuple(other for other in ON_DEMAND if other != folder)
    inside = (name for name in names if name.startswith(folder) and not name.startswith(later))
    return [name for name in inside if name.endswith(suffix)]


@routes.get("/static/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    if version != build() or name not in files():
        abort(404)
    response = Response(files()[name], mimetype=TYPES[Path(name).suffix])
    response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


def refuse_outdated_page() -> None:
    """A page names its build, so that one left open across an upgrade changes nothing."""
    if request.method != "GET" and request.headers.get("X-Build", build()) != build():
        raise RequestError(
            409, "page-outdated", words().say("The companion was upgraded. Reloading.")
        )


def compressed(response: Response) -> Response:
    wanted = request.accept_encodings["gzip"] > 0 and response.mimetype != "image/png"
    if wanted and response.is_sequence and (response.content_length or 0) > WORTH_COMPRESSING:
        compress = (
            _compressed_once
            if request.blueprint == "assets" and response.status_code == 200
            else _compressed
        )
        response.set_data(compress(response.get_data()))
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    return response


_compressed = partial(gzip.compress, compresslevel=6)
_compressed_once = cache(_compressed)

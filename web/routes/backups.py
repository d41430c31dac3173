"""Everything as one file, out and in. Both need the table code."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, request, send_file

from companion.clock import CLOCK
from companion.storage.database import storage_errors
from companion.text.storage import adding_lines, contents_lines, replacing_lines, restored_lines
from web import bodies
from web.access import require_code
from web.errors import RequestError
from web.long_reads import in_turn
from web.services import services, words
from web.views.schemas import RestorePreview

LARGEST_SENT = 64 * 1024 * 1024

routes = Blueprint("backups", __name__, url_prefix="/api")


@routes.get("/backup")
def download() -> Response:
    require_code()
    file, left_out = in_turn(services().live.backups.download)()
    name = f"pandemic-{CLOCK.now().astimezone().date()}.sqlite3"
    response = send_file(file, "application/vnd.sqlite3", as_attachment=True, download_name=name)
    response.headers.update({"Cache-Control": "no-store", "X-Games-Left-Out": str(left_out)})
    return response


@routes.post("/restore/preview")
@in_turn
def preview() -> Response:
    """What the backup holds, and what each way to restore it would do. Nothing changes."""
    with _offered() as (path, name):
        found, language = services().live.backups.preview(path, name), words()
    return jsonify(
        RestorePreview(
            holds=contents_lines(language, found),
            last_played=found.last_played,
            add=adding_lines(language, found.added),
            replace=found.replaced and replacing_lines(language, found.replaced),
        )
    )


@routes.post("/restore")
@in_turn
def restore() -> Response:
    """It is added to what is here; or with `?replace`, it takes its place."""
    live = services().live
    merge = request.args.get("replace", "no").lower() in ("no", "false", "0")
    with _offered() as (path, name):
        restored = live.backups.restore(path, name, "phone", merge=merge)
    restored = restored._replace(kept=restored.kept and restored.kept.relative_to(live.folder))
    counts = {it: getattr(restored, it) for it in ("games", "already_here", "boxes", "campaigns")}
    return jsonify(**counts, lines=restored_lines(words(), restored))


@contextmanager
def _offered() -> Iterator[tuple[Path, str]]:
    """The backup and its name: the body, or with `?replaced=N` what that Replace took away."""
    live, name = services().live, request.args.get("name", "")[:100] or words().say("The file")
    if (number := bodies.query_number("replaced")) is not None:
        yield live.backups.before_replacing().get(number) or abort(404), name
        return
    if (request.content_length or 0) > LARGEST_SENT:
        message = words().say(
            "{file} is over the limit of {size} MB.", file=name, size=LARGEST_SENT >> 20
        )
        raise RequestError(413, "too-large", message)
    with (
        storage_errors(live.folder),
        tempfile.TemporaryDirectory(prefix=".draft-", dir=live.folder) as scratch,
    ):
        with (path := Path(scratch, "sent")).open("wb") as file:
            shutil.copyfileobj(request.stream, file)
        yield path, name

"""Games as files: records in and out, and the history as a spreadsheet."""

import csv
import io
import unicodedata
from datetime import datetime
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, jsonify, request

from companion.live import GameSummary
from companion.storage.records.record import LARGEST_RECORD, read_record
from companion.text import seat_name
from web import bodies
from web.access import require_code
from web.errors import RequestError
from web.long_reads import in_turn
from web.routes.game import GAME_ID
from web.services import services, words

COLUMNS = (
    "game",
    "started",
    "box",
    "tracking",
    "players",
    "epidemics",
    "outcome",
    "turn",
    "outbreaks",
    "cures",
    "names",
    "result",
    "campaign",
    "note",
)

routes = Blueprint("files", __name__, url_prefix="/api")


@routes.get("/record")
@routes.get(f"/games/{GAME_ID}/record")
@in_turn
def record(game_id: int | None = None) -> Response:
    game_id = game_id or services().live.current().game
    if services().live.history.summary(game_id).state.table.hands == "private":
        require_code()
    return download(
        services().live.record(game_id), f"pandemic-game-{game_id}.json", "application/json"
    )


@routes.post("/records")
@in_turn
def import_record() -> Response:
    """With `?once`, a game that is in the history already is refused."""
    record = read_record(*bodies.read_file(LARGEST_RECORD))
    snapshot = services().live.take_up(record, "phone", only_once="once" in request.args)
    return jsonify(game=snapshot.game, revision=snapshot.revision)


@routes.get("/games.csv")
@in_turn
def history() -> Response:
    """Times are in `?zone=`, or else in the companion's own."""
    sheet, zone = io.StringIO(), _zone(request.args.get("zone"))
    writer = csv.writer(sheet)
    writer.writerow(COLUMNS)
    writer.writerows(_row(it, zone) for it in services().live.history.each_game())
    # Without the mark, Excel misreads accents.
    return download(sheet.getvalue().encode("utf-8-sig"), "pandemic-games.csv", "text/csv")


def download(content: bytes, name: str, kind: str) -> Response:
    response = Response(content, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _zone(name: str | None) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        raise RequestError(400, "malformed", words().say("That time zone is unknown.")) from None


def _row(game: GameSummary, zone: ZoneInfo | None) -> tuple[object, ...]:
    state = game.state
    names = (_as_text(seat_name(words(), state, seat)) for seat in range(len(state.players)))
    return (
        game.id,
        datetime.fromisoformat(game.started).astimezone(zone).isoformat(),
        _as_text(state.box.name),
        state.table.tracking,
        len(state.players),
        state.table.epidemics,
        state.outcome or "",
        state.turn,
        state.outbreaks,
        state.cures_found,
        " / ".join(names),
        "" if state.outcome is None else "won" if state.outcome == "won" else "lost",
        _as_text(game.campaign.name) if game.campaign else "",
        _as_text(game.campaign.note) if game.campaign else "",
    )


def _as_text(name: str) -> str:
    """Keeps a spreadsheet from reading a formula or a number, even if it splits at semicolons."""
    shown = (it for it in " ".join(name.split()) if not _is_control(it))
    parts = "".join(shown).strip().split(";")
    return ";".join(f"'{it}" if it.strip() and not it.lstrip()[0].isalpha() else it for it in parts)


def _is_control(letter: str) -> bool:
    """The two joiners stay, since emoji and some scripts are spelled with them."""
    return unicodedata.category(letter) in ("Cc", "Cf") and letter not in "\u200c\u200d"

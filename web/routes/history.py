"""The log of the game in play, and the games before it."""

from contextlib import suppress
from typing import Annotated, Any

from flask import Blueprint, Response, jsonify, request
from msgspec import Meta, Raw, Struct
from msgspec.json import encode
from msgspec.structs import asdict

from companion import narration
from companion.boxes.campaigns import LONGEST_NOTE
from companion.boxes.included import included_ids
from companion.live import privacy
from companion.live.history import Reading
from companion.narration import Beat
from companion.rules import Refusal, State, effects
from companion.text import (
    beat_text,
    seat_name,
    undo_text,
)
from companion.text.recap import set_up_to_share, to_come_topics
from companion.values import replace
from web import bodies
from web.access import has_code, require_code, seat_token
from web.long_reads import in_turn
from web.routes.game import GAME_ID
from web.services import services, words
from web.views.history import (
    game_result,
    log_play,
    table_record,
    talk_view,
    wins_by_difficulty,
    with_turns,
    year,
)
from web.views.schemas import LogTurn
from web.views.state import recovery_view

GAMES_A_PAGE = 20

routes = Blueprint("history", __name__, url_prefix="/api")


class Noted(Struct, forbid_unknown_fields=True):
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)]


@routes.get("/log")
@in_turn
def log() -> Response:
    """Whole; or the last `limit` plays, of those `before` or `after` a revision."""
    language, token = words(), seat_token()
    limit, before, after = map(bodies.query_number, ("limit", "before", "after"))

    def read(game: Reading) -> dict[str, object]:
        line = game.line(None if limit is None else limit + 1, before, after or 0)
        # The first play is told from the state before it.
        if (
            line
            and (limit is None or len(line) <= limit)
            and (parent := game.entry(line[0]).parent)
        ):
            line.insert(0, parent)
        turns: list[dict[str, Any]] = []
        for turn, state, play in with_turns(game.visible(line, token)):
            if not turns or turn != turns[-1]["turn"]:
                seat = seat_name(language, state, state.active) if turn else None
                turns.append(asdict(LogTurn(turn, seat, [])))
            turns[-1]["plays"].append(Raw(encode(log_play(language, state, play))))
        reply = {"revision": game.log.last.revision, "turns": turns}
        if (limit, before, after) == (None, None, None):
            return reply
        return reply | {"earlier": line[1] if line[1:] and game.entry(line[0]).parent else None}

    return Response(encode(services().live.history.read(read)), mimetype="application/json")


@routes.get("/undo-preview")
@in_turn
def undo_preview() -> Response:
    language, to, token = words(), bodies.query_number("to"), seat_token()
    told, undone = services().live.history.read(lambda it: (it.log.narration, it.since(to, token)))
    happened = privacy.public_entry(undone).effects
    scene = narration.undo_list(told, undone.state, happened)
    lists: dict[str, list[str]] = {"cubes": [], "pieces": [], "cards": []}
    for beat in scene.beats[1:]:
        lists[_list_of(beat)].append(beat_text(language, undone.state, scene, beat))
    return jsonify(text=undo_text(language, undone.state, scene), latest=undone.revision, **lists)


def _list_of(beat: Beat) -> str:
    if beat.do in ("pawn", "station", "marker"):
        return "pieces"
    return "cards" if beat.do == "card" or isinstance(beat.about, effects.Intensified) else "cubes"


@routes.get("/games")
def games() -> Response:
    live, skip = services().live, bodies.query_number("skip") or 0
    found = live.games(GAMES_A_PAGE + 1, skip, request.args.get("campaign"))
    listed = [
        asdict(game_result(game)) | {"current": game.current} for game in found[:GAMES_A_PAGE]
    ]
    more = len(found) > GAMES_A_PAGE
    newer, older = max(skip - GAMES_A_PAGE, 0), skip + GAMES_A_PAGE
    pages = {"newer": newer if skip else None, "older": older if more else None}
    told = recovery_view(words(), live.recovery)
    replaced = next(iter(live.backups.before_replacing()), None)
    return jsonify(
        games=listed,
        pages=pages,
        results=wins_by_difficulty(results := live.results()),
        record=table_record(results),
        years={name: year(it) for name, it in live.boxes.with_calendars().items()},
        recovery=told,
        replaced=replaced,
    )


@routes.get(f"/games/{GAME_ID}")
@in_turn
def recap(game_id: int) -> Response:
    def totals(state: State) -> dict[str, int]:
        return {"outbreaks": state.outbreaks, "epidemics": state.epidemics}

    def read(game: Reading) -> Response:
        line = game.line()
        first, last = game.visible([line[0], line[-1]])
        turns: list[dict[str, int]] = []
        for turn, _, play in with_turns(game.visible(line)):
            del turns[len(turns) - bool(turns and turns[-1]["turn"] == turn) :]
            turns.append({"turn": turn} | totals(play.state))
        result = game_result(replace(services().live.history.summary(game_id), state=last.state))
        played = [it for it in turns if it["turn"]]
        deal: dict[str, object] = {"has_deal": game.log.has_deal}
        with suppress(Refusal):
            deal |= {"deal": services().live.secrets.deal(game_id).code} if has_code() else {}
        talk = asdict(talk_view(game_id, last.state, game.recap()))
        return jsonify(**asdict(result), **deal, **talk, start=totals(first.state), turns=played)

    return services().live.history.read(read, game_id)


@routes.get(f"/games/{GAME_ID}/to-come")
def cards_to_come(game_id: int) -> Response:
    require_code()
    code, first, last, coming = services().live.secrets.deal(game_id)
    return jsonify(
        **asdict(coming),
        topics=to_come_topics(words(), last, coming),
        deal=code,
        set_up=set_up_to_share(words(), first),
        own_box=first.box.id not in included_ids(),
    )


@routes.post(f"/games/{GAME_ID}/note")
def keep_note(game_id: int) -> Response:
    services().live.boxes.keep_note(game_id, bodies.parse(bodies.read_object(), Noted).note)
    return jsonify(services().live.history.summary(game_id).campaign)


@routes.delete(f"/games/{GAME_ID}")
def delete(game_id: int) -> Response:
    services().live.delete(game_id)
    return jsonify(deleted=game_id)

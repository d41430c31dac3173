"""The log of the game in play, and the games before it."""

from itertools import pairwise
from typing import Annotated

from flask import Blueprint, Response, jsonify, request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from companion import narration
from companion.boxes import edition_box
from companion.live import Entry, privacy
from companion.live.campaigns import LONGEST_NOTE
from companion.live.entry import InCampaign
from companion.live.mend import can_mend
from companion.narration import Beat
from companion.rules import Effect, State, effects
from companion.text import (
    Words,
    beat_text,
    colour_name,
    logged_text,
    play_text,
    prompt_instruction,
    seat_name,
    undo_text,
)
from companion.text.names import box_name
from companion.text.own_words import own_words
from web import bodies
from web.access import seat_token
from web.routes.game import GAME_ID
from web.services import services, words
from web.views import GameResult, LogLine, LogPlay, LogTurn

GAMES_A_PAGE = 20
OF_EVENTS = (effects.EventPlayed, effects.ForecastOrdered, effects.StepSkipped)

routes = Blueprint("history", __name__, url_prefix="/api")


class Noted(Struct, forbid_unknown_fields=True):
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)]


@routes.get("/log")
def log() -> Response:
    live, language, token = services().live, words(), seat_token()
    revision, timeline = live.at_one_revision(lambda it: (it.revision, live.timeline(token=token)))
    turns = [
        LogTurn(
            turn,
            seat_name(language, plays[0][0], plays[0][0].active) if turn else None,
            [_play(language, *pair) for pair in plays],
        )
        for turn, plays in _by_turn(timeline)
    ]
    return jsonify(revision=revision, turns=turns)


@routes.get("/undo-preview")
def undo_preview() -> Response:
    live, language = services().live, words()
    to, token = bodies.query_number("to"), seat_token()
    told, undone = live.at_one_revision(lambda it: (it.narration, live.undo_preview(to, token)))
    happened = privacy.public_entry(undone).effects
    scene = narration.undo_list(told, undone.state, undone.commands, happened)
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
        asdict(_result(it.id, it.started, it.state, it.campaign)) | {"current": it.current}
        for it in found[:GAMES_A_PAGE]
    ]
    more = len(found) > GAMES_A_PAGE
    newer, older = max(skip - GAMES_A_PAGE, 0), skip + GAMES_A_PAGE
    pages = {"newer": newer if skip else None, "older": older if more else None}
    return jsonify(games=listed, more=more, pages=pages, results=live.results())


@routes.get(f"/games/{GAME_ID}")
def recap(game_id: int) -> Response:
    timeline = services().live.timeline(game_id=game_id)
    state = timeline[-1].state
    turns = [
        {
            "turn": turn,
            "outbreaks": plays[-1][1].state.outbreaks,
            "epidemics": plays[-1][1].state.epidemics,
        }
        for turn, plays in _by_turn(timeline)
        if turn
    ]
    first = {"outbreaks": timeline[0].state.outbreaks, "epidemics": timeline[0].state.epidemics}
    result = _result(game_id, timeline[0].at, state, services().live.in_campaign(game_id))
    return jsonify(**asdict(result), start=first, turns=turns)


@routes.post(f"/games/{GAME_ID}/note")
def keep_note(game_id: int) -> Response:
    services().live.keep_note(game_id, bodies.parse(bodies.read_object(), Noted).note)
    return jsonify(services().live.in_campaign(game_id))


@routes.delete(f"/games/{GAME_ID}")
def delete(game_id: int) -> Response:
    services().live.delete(game_id)
    return jsonify(deleted=game_id)


def _result(game_id: int, started: str, state: State, campaign: InCampaign | None) -> GameResult:
    language = words()
    ending = prompt_instruction(language, state) if state.outcome else None
    is_edition = state.box.name == edition_box(state.box.edition).name
    return GameResult(
        id=game_id,
        started=started,
        edition=state.box.edition,
        box=None if is_edition else box_name(language, state.box),
        tracking=state.table.tracking,
        players=[seat_name(language, state, seat) for seat in range(len(state.players))],
        epidemics=state.table.epidemics,
        turn=state.turn,
        outbreaks=state.outbreaks,
        outbreak_limit=state.box.outbreak_limit,
        epidemics_drawn=state.epidemics,
        cures=state.cures,
        colours={colour: colour_name(language, colour) for colour in state.box.colours},
        outcome=state.outcome,
        ending=[ending.title, *ending.steps] if ending else [],
        campaign=campaign,
        marker_name=own_words(language, state.box, "outbreak"),
    )


def _by_turn(timeline: list[Entry]) -> list[tuple[int, list[tuple[State, Entry]]]]:
    """Each play with the state that it was made in, grouped by turn. Set-up is turn 0."""
    turns: list[tuple[int, list[tuple[State, Entry]]]] = []
    for before, play in pairwise(timeline):
        turn = 0 if before.state.phase == "setup" else before.state.turn
        # A mend is not played in a turn, and a last card's outbreak comes once its turn is over.
        late = any(isinstance(it, effects.BrokeOut) and it.serial for it in play.effects)
        if not turns or (turn != turns[-1][0] and play.kind != "mend" and not late):
            turns.append((turn, []))
        turns[-1][1].append((before.state, play))
    return turns


def _play(language: Words, before: State, play: Entry) -> LogPlay:
    lines = [
        LogLine(
            str(it.__struct_config__.tag),
            logged_text(language, play.state, it),
            _colour(play.state, it),
            isinstance(it, OF_EVENTS),
        )
        for it in narration.logged(before, play.effects)
    ]
    mends = bool(play.commands) and can_mend(before)
    title = play_text(language, play.state, play.effects, most=2)
    return LogPlay(
        play.revision, play.parent, play.source, play.kind, mends, play.commands, lines, title
    )


def _colour(state: State, effect: Effect) -> str | None:
    if isinstance(effect, effects.CardDrawn | effects.BottomDrawn):
        return state.box.colour_of(effect.city)
    return getattr(effect, "colour", None)

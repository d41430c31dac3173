"""The log of the game in play, and the games before it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Any

from flask import Blueprint, Response, jsonify, request
from msgspec import Meta, Raw, Struct
from msgspec.json import encode
from msgspec.structs import asdict

from companion import narration
from companion.boxes import edition_box
from companion.boxes.campaigns import LONGEST_NOTE
from companion.live import Entry, GameSummary, privacy
from companion.live.history import Reading
from companion.live.mend import can_mend
from companion.live.recap import Recap
from companion.narration import Beat
from companion.rules import Effect, State, commands, effects
from companion.text import (
    Words,
    beat_text,
    colour_name,
    effect_text,
    play_text,
    seat_name,
    undo_text,
)
from companion.text.names import box_name
from companion.text.own_words import own_words
from companion.text.prompts import ending_lines
from companion.text.recap import recap_topics, set_up_text, to_come_topics
from companion.values import replace
from web import bodies
from web.access import seat_token
from web.long_reads import in_turn
from web.presenter import recovery_view
from web.routes.game import GAME_ID
from web.services import services, words
from web.views import GameResult, LogLine, LogPlay, LogTurn, MostDrawn, SpacingView, Talk

GAMES_A_PAGE = 20
OF_EVENTS = (effects.EventPlayed, effects.ForecastOrdered, effects.StepSkipped)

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
        for turn, state, play in _with_turns(game.visible(line, token)):
            if not turns or turn != turns[-1]["turn"]:
                seat = seat_name(language, state, state.active) if turn else None
                turns.append(asdict(LogTurn(turn, seat, [])))
            turns[-1]["plays"].append(Raw(encode(_play(language, state, play))))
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
    listed = [asdict(_result(game)) | {"current": game.current} for game in found[:GAMES_A_PAGE]]
    more = len(found) > GAMES_A_PAGE
    newer, older = max(skip - GAMES_A_PAGE, 0), skip + GAMES_A_PAGE
    pages = {"newer": newer if skip else None, "older": older if more else None}
    told = recovery_view(words(), live.recovery)
    replaced = next(iter(live.backups.before_replacing()), None)
    return jsonify(
        games=listed,
        more=more,
        pages=pages,
        results=live.results(),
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
        for turn, _, play in _with_turns(game.visible(line)):
            del turns[len(turns) - bool(turns and turns[-1]["turn"] == turn) :]
            turns.append({"turn": turn} | totals(play.state))
        result = _result(replace(services().live.history.summary(game_id), state=last.state))
        played = [it for it in turns if it["turn"]]
        deal = {} if game.log.deal is None else {"deal": game.log.deal}
        talk = asdict(_talk(game_id, last.state, game.recap()))
        return jsonify(**asdict(result), **deal, **talk, start=totals(first.state), turns=played)

    return services().live.history.read(read, game_id)


@routes.get(f"/games/{GAME_ID}/to-come")
def cards_to_come(game_id: int) -> Response:
    coming, state = services().live.history.read(
        lambda it: (it.to_come(), it.log.last.state), game_id
    )
    return jsonify(**asdict(coming), topics=to_come_topics(words(), state, coming))


@routes.post(f"/games/{GAME_ID}/note")
def keep_note(game_id: int) -> Response:
    services().live.boxes.keep_note(game_id, bodies.parse(bodies.read_object(), Noted).note)
    return jsonify(services().live.history.summary(game_id).campaign)


@routes.delete(f"/games/{GAME_ID}")
def delete(game_id: int) -> Response:
    services().live.delete(game_id)
    return jsonify(deleted=game_id)


def _talk(game_id: int, state: State, recap: Recap) -> Talk:
    it, alike = recap.spacing, services().live.history.of_one_deal(game_id)
    shares = it and map(float, (it.crueller_than, it.kinder_than, it.percentile))
    return Talk(
        most_drawn=MostDrawn(recap.most_drawn, recap.times) if recap.most_drawn else None,
        longest_chain=recap.chain,
        spacing=SpacingView(it.closest, *shares) if it and shares else None,
        topics=recap_topics(words(), state, recap),
        deals_cards=state.table.deals_cards,
        same_deal=list(map(_result, alike)),
    )


def _result(game: GameSummary) -> GameResult:
    language, state = words(), game.state
    is_edition = state.box.name == edition_box(state.box.edition).name
    return GameResult(
        id=game.id,
        started=game.started,
        edition=state.box.edition,
        box=None if is_edition else box_name(language, state.box),
        tracking=state.table.tracking,
        players=[seat_name(language, state, seat) for seat in range(len(state.players))],
        epidemics=state.table.epidemics,
        set_up=set_up_text(language, state),
        turn=state.turn,
        outbreaks=state.outbreaks,
        outbreak_limit=state.box.outbreak_limit,
        epidemics_drawn=state.epidemics,
        cures=state.cures,
        colours={colour: colour_name(language, colour) for colour in state.box.colours},
        outcome=state.outcome,
        ending=list(ending_lines(language, state)) if state.outcome else [],
        campaign=game.campaign,
        damaged=game.damaged,
        copy=game.copy,
        marker_name=own_words(language, state.box, "outbreak"),
    )


def _with_turns(timeline: Iterable[Entry]) -> Iterator[tuple[int, State, Entry]]:
    """Each play with its turn, and the state that it was made in. Set-up is turn 0."""
    turn = None
    for before, play in pairwise(timeline):
        # A mend is not played in a turn, and a last card's outbreak comes once its turn is over.
        late = all(isinstance(it, commands.Outbreak) for it in play.commands)
        if turn is None or not late or effects.Rewound() in play.effects:
            turn = 0 if before.state.phase == "setup" else before.state.turn
        yield turn, before.state, play


def _play(language: Words, before: State, play: Entry) -> LogPlay:
    lines = [
        LogLine(
            str(it.__struct_config__.tag),
            effect_text(language, play.state, it),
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

"""Reading and playing the live game."""

from typing import Annotated

from flask import Blueprint, Response, jsonify, request
from msgspec import Meta, Struct

from companion.live import LiveGame, Snapshot, legal_for
from companion.rules import Command, NewGame, start
from companion.rules.offers import CORRECTIONS
from companion.rules.setup.calendar import dated
from companion.rules.setup.defaults import fitted
from companion.rules.setup.doubts import doubts, lacks_discards
from companion.text import error_text
from companion.text.choices import choices_lines
from companion.values import replace
from web import bodies
from web.access import seat_token
from web.services import words
from web.streams import Feed, event, streams
from web.views.state import Presenter

GAME_ID = "<int(min=1, max=999999999):game_id>"


class Several(Struct, forbid_unknown_fields=True):
    commands: Annotated[tuple[Command, ...], Meta(min_length=1, max_length=8)]
    revision: int | None = None
    whole_step: bool = False


class GoingOn(Struct, forbid_unknown_fields=True):
    revision: int | None = None
    to: int | None = None


class AtRevision(Struct, forbid_unknown_fields=True):
    revision: int | None = None


def blueprint(live: LiveGame) -> Blueprint:
    routes = Blueprint("game", __name__, url_prefix="/api")
    presenter = Presenter()
    changes = Feed(live.snapshot)
    live.subscribe(changes.publish)

    def respond(snapshot: Snapshot) -> Response:
        return Response(presenter.state_json(snapshot, words()), mimetype="application/json")

    def posted_game() -> NewGame:
        fields = bodies.read_object()
        chosen: NewGame = bodies.parse(fields, NewGame)
        usual = fitted(chosen, live.box_for(chosen))
        unsaid = (it for it in ("players", "epidemics", "tracking") if it not in fields)
        return replace(chosen, **{it: getattr(usual, it) for it in unsaid})

    @routes.post("/games")
    def start_game() -> Response:
        return respond(live.start(posted_game(), "phone"))

    @routes.post("/check-game")
    def check_game() -> Response:
        chosen = posted_game()
        first = start(box := live.box_for(chosen), dated(chosen, live.boxes.due(box)))
        warnings = [error_text(words(), it, first.box) for it in doubts(first)]
        return jsonify(warnings=warnings, can_deal=not lacks_discards(first))

    @routes.get("/next-game")
    def next_game() -> Response:
        choices, box = live.next_game()
        return jsonify(choices=choices, lines=choices_lines(words(), choices, box))

    @routes.get("/state")
    def state() -> Response:
        return respond(live.current(seat_token()))

    @routes.post("/commands")
    def play() -> Response:
        fields = bodies.read_object()
        revision = bodies.parse(fields.pop("revision", None), int | None)
        return respond(live.play([bodies.parse(fields, Command)], "phone", revision, seat_token()))

    @routes.post("/plays")
    def play_together() -> Response:
        several = bodies.parse(bodies.read_object(), Several)
        return respond(
            live.play(
                several.commands,
                "phone",
                several.revision,
                seat_token(),
                whole_step=several.whole_step,
            )
        )

    @routes.post("/go-on")
    def go_on() -> Response:
        going = bodies.parse(bodies.read_object(), GoingOn)
        live.go_on("phone", going.revision, going.to)
        return state()

    @routes.post("/go-back")
    def go_back() -> Response:
        live.go_back("phone", bodies.parse(bodies.read_object(), AtRevision).revision)
        return state()

    @routes.post("/late-epidemic")
    def rewind_for_epidemic() -> Response:
        live.rewind_for_epidemic("phone", bodies.parse(bodies.read_object(), AtRevision).revision)
        return state()

    @routes.post(f"/games/{GAME_ID}/resume")
    def resume(game_id: int) -> Response:
        live.resume(game_id, "phone")
        return state()

    @routes.post(f"/games/{GAME_ID}/again")
    def play_again(game_id: int) -> Response:
        return respond(live.play_again(game_id, "phone"))

    @routes.get("/legal")
    def legal() -> Response:
        snapshot = live.current(seat_token())
        return jsonify(revision=snapshot.revision, commands=legal_for(snapshot))

    @routes.get("/corrections")
    def corrections() -> Response:
        snapshot = live.current(seat_token())
        return jsonify(
            revision=snapshot.revision, offered=presenter.offered(snapshot, words(), CORRECTIONS)
        )

    @routes.get("/stream")
    def stream() -> Response:
        language, pinged, token = words(), "ping" in request.args, seat_token()

        def encode(snapshot: Snapshot | None) -> bytes:
            if snapshot is None:
                return event("no-game", b"{}") if pinged else b": no game yet\n\n"
            if token and snapshot.state.table.hands == "private":
                snapshot = live.current(token)
            return event("state", presenter.state_json(snapshot, language))

        return streams().respond(changes, encode)

    return routes

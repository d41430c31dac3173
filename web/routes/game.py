"""Reading and playing the live game."""

from flask import Blueprint, Response, jsonify

from companion.live import LiveGame, Snapshot
from companion.rules import Command, NewGame
from companion.text import city_name, colour_name
from web import bodies
from web.presenter import Presenter
from web.services import words
from web.streams import Feed, event, streams


def blueprint(live: LiveGame) -> Blueprint:
    routes = Blueprint("game", __name__, url_prefix="/api")
    presenter = Presenter()
    feed = Feed(live.snapshot)
    live.subscribe(feed.publish)

    def respond(snapshot: Snapshot) -> Response:
        return Response(presenter.state_json(snapshot, words()), mimetype="application/json")

    @routes.post("/games")
    def start_game() -> Response:
        return respond(live.start(bodies.parse(bodies.read_object(), NewGame), "phone"))

    @routes.get("/state")
    def state() -> Response:
        return respond(live.current())

    @routes.post("/commands")
    def play() -> Response:
        fields = bodies.read_object()
        revision = bodies.parse(fields.pop("revision", None), int | None)
        return respond(live.play([bodies.parse(fields, Command)], "phone", revision))

    @routes.get("/stream")
    def stream() -> Response:
        language = words()

        def encode(snapshot: Snapshot | None) -> bytes:
            if snapshot is None:
                return b": no game yet\n\n"
            return event("state", presenter.state_json(snapshot, language))

        return streams().respond(feed, encode)

    @routes.get("/box")
    def box() -> Response:
        box, language = live.current().state.box, words()
        return jsonify(
            colours={colour: colour_name(language, colour) for colour in box.colours},
            cities={
                id_: {
                    "name": city_name(language, box, id_),
                    "colour": city.colour,
                    "links": city.links,
                }
                for id_, city in box.cities.items()
            },
        )

    return routes

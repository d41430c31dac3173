"""Every failure as the same JSON shape."""

import logging

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from companion.errors import CompanionError
from companion.live import NoGame, StaleRevision, StorageError
from companion.rules import Refusal
from companion.storage.records.record import RefusedRecord
from companion.text import error_text
from companion.typed_files import BadFile
from web.services import services, words

log = logging.getLogger(__name__)


class RequestError(CompanionError):
    def __init__(self, status: int, code: str, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.retry_after = retry_after


def register(app: Flask) -> None:
    app.register_error_handler(CompanionError, _expected)
    app.register_error_handler(HTTPException, _from_flask)


def _expected(error: CompanionError) -> Response:
    snapshot = services().live.snapshot
    message = error_text(words(), error, snapshot.state.box if snapshot else None)
    match error:
        case RequestError():
            response = _respond(error.status, error.code, message)
            if error.retry_after:
                response.headers["Retry-After"] = str(error.retry_after)
            if error.status == 401:
                response.headers["WWW-Authenticate"] = "Bearer"
            return response
        case Refusal():
            also = {"also": [it.code for it in error.others]} if error.others else {}
            return _respond(422, error.code, message, forceable=error.forceable, **also)
        case BadFile() | RefusedRecord():
            return _respond(422, "bad-file", message)
        case StaleRevision():
            return _respond(409, "stale-revision", message, revision=error.current)
        case NoGame():
            return _respond(404, "no-game", message)
        case StorageError():
            log.error("%s", error)
            return _respond(507, "not-saved", message)
    return _respond(503, "busy", message)


def _from_flask(error: HTTPException) -> Response:
    status = error.code or 500
    known = {
        404: ("unknown", words().say("There is nothing at this address.")),
        405: ("wrong-method", words().say("This address does not take that method.")),
        500: ("fault", words().say("The companion hit a fault. The saved game is safe.")),
    }
    response = _respond(status, *known.get(status, ("malformed", error.name)))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _respond(status: int, code: str, message: str, **details: object) -> Response:
    response = jsonify(error={"code": code, "message": message, **details})
    response.status_code = status
    return response

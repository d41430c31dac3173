"""Reading JSON request bodies, within limits."""

import re
from typing import Any

import msgspec
from flask import request

from web.errors import RequestError
from web.services import words

LARGEST_BODY = 64 * 1024
LONGEST_DETAIL = 200


def read_object(largest: int = LARGEST_BODY) -> dict[str, Any]:
    """The body as a JSON object. No body at all is an empty one."""
    try:
        # Windows shells and editors put a byte-order mark in front.
        text = _read(largest).decode("utf-8-sig")
        return msgspec.json.decode(text or "{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _malformed(str(error)) from None


def read_file(largest: int) -> tuple[bytes, str]:
    """An upload, which is the body itself, and the name given as ?name= for its messages."""
    return _read(largest), request.args.get("name", "")[:100] or words().say("The file")


def parse(value: object, shape: Any) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise _malformed(str(error)) from None


def query_json(name: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(request.args.get(name, "{}"), type=shape)
    except msgspec.DecodeError as error:
        raise _malformed(str(error)) from None


def query_number(name: str) -> int | None:
    given = request.args.get(name)
    if given is not None and not re.fullmatch("[0-9]{1,15}", given):
        raise _malformed(words().say("“{name}” must be a whole number", name=name))
    return None if given is None else int(given)


def _read(largest: int) -> bytes:
    check_size(body := request.stream.read(largest + 1), largest)
    return body


def check_size(body: bytes, largest: int) -> None:
    if len(body) > largest:
        message = words().say("The request is over {size} KB.", size=largest // 1024)
        raise RequestError(413, "too-large", message)


def _malformed(detail: str) -> RequestError:
    message = words().say("The request is malformed: {detail}", detail=detail[:LONGEST_DETAIL])
    return RequestError(400, "malformed", message)

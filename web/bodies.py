"""Reading JSON request bodies, within limits."""

import re
from typing import Any

import msgspec
from flask import request

from web.errors import RequestError
from web.services import words

LARGEST_BODY = 64 * 1024
DEEPEST_NESTING = 16
LONGEST_DETAIL = 200
_STRINGS_AND_BRACKETS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def read_object() -> dict[str, Any]:
    """The body as a JSON object. No body at all is an empty one."""
    body = request.stream.read(LARGEST_BODY + 1)
    if len(body) > LARGEST_BODY:
        message = words().say("The request is over {size} KB.", size=LARGEST_BODY // 1024)
        raise RequestError(413, "too-large", message)
    _check_nesting(body)
    try:
        # Windows shells and editors put a byte-order mark in front.
        return msgspec.json.decode(body.decode("utf-8-sig") or "{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _malformed(str(error)) from None


def parse(value: object, shape: Any) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise _malformed(str(error)) from None


def query_number(name: str) -> int | None:
    given = request.args.get(name)
    if given is not None and not re.fullmatch("[0-9]{1,15}", given):
        raise _malformed(words().say("“{name}” must be a whole number", name=name))
    return None if given is None else int(given)


def _check_nesting(body: bytes) -> None:
    depth = 0
    for token in _STRINGS_AND_BRACKETS.findall(body):
        depth += (token in (b"[", b"{")) - (token in (b"]", b"}"))
        if depth > DEEPEST_NESTING:
            raise _malformed(words().say("nested over {depth} deep", depth=DEEPEST_NESTING))


def _malformed(detail: str) -> RequestError:
    message = words().say("The request is malformed: {detail}", detail=detail[:LONGEST_DETAIL])
    return RequestError(400, "malformed", message)

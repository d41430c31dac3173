"""Who may read, and who may play."""

import hashlib
import hmac
import ipaddress
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import cast

from flask import Response, current_app, request

from companion.clock import CLOCK
from web.errors import RequestError
from web.rate_limit import RateLimit
from web.services import services, words

# Nobody can register a name under these, so no other site can rebind one to this machine.
LOCAL_SUFFIXES = (
    ".local",
    ".localhost",
    ".localdomain",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
)
TOKEN_BYTES = 24
COOKIE_LIFE = 365 * 24 * 3600


def guard() -> None:
    """Runs before every request."""
    if not _is_our_name(request.headers.get("Host", "")):
        message = words().say("Open the companion by its IP address or its local name.")
        raise RequestError(400, "unknown-host", message)
    if request.method in ("GET", "HEAD", "OPTIONS") or request.routing_exception:
        return
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
        raise RequestError(401, "foreign-origin", words().say("Another site cannot play here."))
    if request.endpoint != "access.join":
        require_code()


def take_the_time() -> None:
    """From a page that has the table code, in milliseconds."""
    given = request.headers.get("X-Time", "")
    if re.fullmatch("[0-3][0-9]{12}", given) and has_cookie():
        CLOCK.not_before(datetime.fromtimestamp(int(given) / 1000, UTC))


def require_code() -> None:
    if not has_code():
        message = words().say(
            "This needs the table code. Scan the QR code on the companion to join."
        )
        raise RequestError(401, "no-code", message)


def has_code() -> bool:
    """A wrong one is refused, and counts as a guess."""
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return has_cookie()
    # Header bytes arrive as Latin-1.
    check_code(given.strip().encode("latin-1").decode(errors="replace"))
    return True


def check_code(*spellings: str, fold: Callable[[str], str] = str) -> None:
    """Passes if any spelling of one attempt is the code, once both are folded."""
    code = services().table_code.code
    right = sum(_same(fold(spelling), fold(code)) for spelling in spellings) > 0
    limit = cast(RateLimit, current_app.extensions["rate_limit"])
    if wait := limit.wait_needed(request.remote_addr or "", code, right=right):
        message = words().plural(
            "Too many wrong codes. Wait {n} second.",
            "Too many wrong codes. Wait {n} seconds.",
            wait,
        )
        raise RequestError(429, "too-many-guesses", message, retry_after=wait)
    if not right:
        raise RequestError(401, "wrong-code", words().say("That is not the table code."))


def check_typed_code(typed: str) -> None:
    check_code(typed, fold=lambda it: "".join(it.split()).casefold())


def has_cookie() -> bool:
    return _same(request.cookies.get(_cookie_name(), ""), _cookie_value())


def give_cookie(response: Response) -> None:
    response.set_cookie(
        _cookie_name(), _cookie_value(), max_age=COOKIE_LIFE, httponly=True, samesite="Lax"
    )


def seat_token() -> str | None:
    token = request.headers.get("X-Seat") or request.cookies.get(_cookie_name() + "-seat", "")
    return token if re.fullmatch(r"[A-Za-z0-9_-]{32}", token) else None


def give_seat_cookie(response: Response, token: str) -> None:
    name = _cookie_name() + "-seat"
    response.set_cookie(name, token, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")


def _cookie_name() -> str:
    # Browsers share cookies between ports, and a laptop may run two daemons.
    return "table-" + _sign("name")[:8]


def _cookie_value() -> str:
    # Not the code itself: this cannot be guessed, so it needs no slowing down.
    return _sign("code " + services().table_code.code)


def _sign(text: str) -> str:
    return hmac.new(services().table_code.cookie_key, text.encode(), "sha256").hexdigest()


def _same(given: str, expected: str) -> bool:
    # Hashing first hides the length too.
    digests = [hashlib.sha256(text.encode(errors="replace")).digest() for text in (given, expected)]
    return hmac.compare_digest(*digests)


def _is_our_name(host: str) -> bool:
    bracketed = host.startswith("[")
    name = host[1:].partition("]")[0] if bracketed else host.partition(":")[0]
    name = name.lower().removesuffix(".")
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return "." not in name or name.endswith(LOCAL_SUFFIXES) or name in services().host_names
    return True

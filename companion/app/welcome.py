"""What the terminal says once the companion is ready."""

import io
import sys

import segno

from companion.app.network import EVERYWHERE, page_url, reachable_address
from companion.text import Words


def print_welcome(words: Words, host: str, port: int, code: str, *, simulated: bool) -> None:
    here = "127.0.0.1" if host in EVERYWHERE else host
    phones = page_url(reachable_address(host) or here, port, code=code)
    lines = [words.say("Pandemic companion is ready.")]
    if simulated:
        lines.append(words.say("No board is in use, so the panel is simulated."))
    lines += [
        words.say("Panel: {url}", url=page_url(here, port, "/panel", code)),
        words.say("Phones: {url}", url=phones),
        words.say("Table code: {code}", code=code),
        _qr_code(phones),
        words.say("Ctrl+C stops it. The game is saved after every press."),
    ]
    print("\n".join(lines), flush=True)


def _qr_code(url: str) -> str:
    picture = io.StringIO()
    # Half blocks keep it small, where the terminal has them.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url, error="L").terminal(picture, border=2, compact=compact)
    return picture.getvalue()

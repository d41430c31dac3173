"""Messages that stand over the game: a refusal, or an announcement."""

from dataclasses import replace

from companion import text, values
from companion.errors import CompanionError
from companion.live import StorageError
from companion.rules import Refusal
from hardware.controller.core.mode import Context, Mode, Response
from hardware.controller.core.requests import Play, Request
from hardware.controller.core.widgets import Notice
from hardware.keys import Key
from hardware.screens import Hint, Message, Screen


class Refused(Notice):
    """Why a press was refused. The next refusal takes its place."""


def refusal(context: Context, request: Request, error: CompanionError) -> Mode:
    words = context.words
    why = text.error_text(words, error, context.state.box if context.last else None)
    screen = Screen(Message(text=(why,)), words.say("Not done"), alert=True)
    if isinstance(error, StorageError):
        retry = (context.hint("outbreak", words.say("Try again")), context.back_hint())
        again: dict[Key, Response] = {"outbreak": request, "draw": request}
        return Refused(context, replace(screen, hints=retry), again)
    if not (isinstance(error, Refusal) and error.forceable and isinstance(request, Play)):
        hints: tuple[Hint, ...] = (context.hint("draw", words.say("OK")),)
        return Refused(context, replace(screen, hints=hints), {})
    forced = context.play(*(values.replace(it, force=True) for it in request.commands))
    steps: dict[Key, Response] = {"outbreak": forced}
    accept = context.hint("outbreak", words.say("Accept anyway"), words.say("Accept"))
    hints = (accept, context.hint("undo", words.say("Back")))
    screen = replace(screen, title=words.say("Are you sure?"), hints=hints)
    return Refused(context, screen, steps)


def announcement(context: Context, title: str, message: str) -> Mode:
    """Stays until a key is pressed, and that key does nothing else."""
    hints = (context.hint("draw", context.words.say("OK")),)
    screen = Screen(Message(text=(message,)), title, hints=hints, alert=True)
    return Notice(context, screen, {})

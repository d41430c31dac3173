"""Taking an earlier game up again."""

from functools import partial

from companion import rules
from companion.live import GameSummary
from hardware.controller.core import Context, ListMode, Option, Resume

RECENT_GAMES = 20


def under_way(state: rules.State) -> bool:
    return state.outcome is None and (state.phase != "setup" or bool(state.step))


def resume(context: Context) -> Option | None:
    games = context.lookups.games(RECENT_GAMES)
    options = [_earlier(context, it) for it in games if not it.current and under_way(it.state)]
    if not options:
        return None
    words = context.words
    choose = partial(ListMode, context, words.say("Resume, newest first"), options)
    return Option("resume", words.say("Resume a game"), choose)


def _earlier(context: Context, game: GameSummary) -> Option:
    words, state = context.words, game.state
    name = words.say("Game {number}, turn {turn}", number=game.id, turn=state.turn)
    detail = words.plural("{n} player", "{n} players", len(state.players))
    return Option(str(game.id), name, partial(Resume, game.id), detail)

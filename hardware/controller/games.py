"""The menu items that move a whole game on: a missed turn, an ending, an earlier game."""

from functools import partial

from companion import rules
from companion.live import GameSummary
from companion.rules.commands import SetOutcome, SkipTurn
from companion.rules.state import Outcome
from hardware.controller.mode import Context, Move
from hardware.controller.requests import Resume
from hardware.controller.widgets import ListMode, Option, YesNo
from hardware.screens import Message, Screen

RECENT_GAMES = 20


def missed_turn(context: Context) -> Option | None:
    if not rules.accepts(context.state, SkipTurn()):
        return None
    words = context.words
    name = words.say("We missed a turn")
    lines = (words.say("Count its 2 player cards and pass the turn on?"),)
    body = Message(text=(*lines, words.say("Nothing is infected")), small=True)
    screen = Screen("missed-turn", body, name, alert=True)
    return Option(
        "missed-turn", name, partial(YesNo, context, screen, context.play(SkipTurn()), Move.BACK)
    )


def end_game(context: Context) -> Option | None:
    if context.state.outcome:
        return None
    words = context.words
    endings: dict[Outcome, str] = {
        "won": words.say("We won"),
        "outbreaks": words.say("Lost: outbreaks"),
        "cubes": words.say("Lost: no cubes"),
        "cards": words.say("Lost: no player cards"),
    }
    options = [
        Option(outcome, shown, partial(context.play, SetOutcome(outcome)))
        for outcome, shown in endings.items()
    ]
    name = words.say("End the game")
    return Option("end-game", name, partial(ListMode, context, "end-game", name, options))


def play_on(context: Context) -> Option | None:
    if not context.state.outcome or not rules.accepts(context.state, SetOutcome(None)):
        return None
    return Option("play-on", context.words.say("Play on"), partial(context.play, SetOutcome(None)))


def under_way(state: rules.State) -> bool:
    return state.outcome is None and (state.phase != "setup" or bool(state.step))


def resume(context: Context) -> Option | None:
    games = context.outside.games(RECENT_GAMES)
    options = [_earlier(context, it) for it in games if not it.current and under_way(it.state)]
    if not options:
        return None
    words = context.words
    choose = partial(ListMode, context, "resume", words.say("Resume, newest first"), options)
    return Option("resume", words.say("Resume a game"), choose)


def _earlier(context: Context, game: GameSummary) -> Option:
    words, state = context.words, game.state
    name = words.say("Game {number}, turn {turn}", number=game.id, turn=state.turn)
    detail = words.count("{n} player", "{n} players", len(state.players))
    return Option(str(game.id), name, partial(Resume, game.id), detail)

"""What is on show. It is decided here alone, and the panel and the phones lay it out."""

from msgspec import Struct

from companion import rules
from companion.narration.beats import Narration, Scene
from companion.narration.keys import Keys, keys
from companion.narration.pacing import has_more, lingers, showing, step_is_turn_screen
from companion.narration.reminders import reminders
from companion.rules import Effect, State, effects
from companion.rules.content.kinds import EventDef
from companion.rules.flow.hands import events_before_intensify
from companion.rules.offers.offer import Offers, find

# Lists of things to move. They leave the turn, or whatever else the game waits for, in sight.
TASK_LISTS = ("undo", "cleared", "redo")
NEVER_IN_FOCUS = ("undo", "shuffle")
# What a play is confirmed by: the first of these that came of it, or else its first news.
HEADLINES = (
    effects.Cured,
    effects.Eradicated,
    effects.StrainNamed,
    effects.EventPlayed,
    effects.ForecastOrdered,
    effects.Moved,
    effects.Corrected,
)
UNCONFIRMED = (effects.Overruled, effects.Intensified, effects.Ended)


class Show(Struct, frozen=True, kw_only=True):
    # What is to do, in order.
    scenes: tuple[Scene, ...]
    # Whether what the game waits for, such as a turn, is in sight after them.
    waits: bool
    # The scene that matters most; None if that is what the game waits for.
    focus: Scene | None
    # Whether the turn has passed on under these scenes, and the one of them that says to whom.
    lingers: bool
    hands_over: Scene | None
    # What has just been entered, the main thing first.
    done: tuple[Effect, ...]
    # The plays whose chance is about to pass.
    lapsing: tuple[EventDef, ...]
    keys: Keys


def on_show(narration: Narration, state: State, offers: Offers) -> Show:
    """What every screen shows now. It reads the front end's `offers`, and tries no command."""
    scenes = tuple(showing(narration, state))
    if all(scene.kind == "undo" for scene in scenes):
        scenes += tuple(reminders(narration, state))
    waiting = rules.prompt(state).type
    only_tasks = all(scene.kind in TASK_LISTS for scene in scenes)
    has_passed, is_turns_screen = lingers(narration, state), step_is_turn_screen(narration, state)
    is_last_card = has_passed and scenes[-1].kind in ("card", "step", "quiet")
    done = _done(narration)
    return Show(
        scenes=scenes,
        waits=only_tasks
        or is_turns_screen
        or (waiting == "choice" and not has_more(narration, state)),
        focus=None if only_tasks else _focus(scenes),
        lingers=has_passed,
        hands_over=scenes[-1] if is_last_card or is_turns_screen else None,
        done=() if narration.moves else done,
        lapsing=_lapsing(state, offers, done),
        keys=keys(narration, state, scenes, offers),
    )


def _focus(scenes: tuple[Scene, ...]) -> Scene:
    """The first that is still to do."""
    leaders = [scene for scene in scenes if scene.kind not in NEVER_IN_FOCUS] or scenes
    return next((it for it in leaders if not it.seen or it.kind == "step"), leaders[-1])


def _lapsing(state: State, offers: Offers, done: tuple[Effect, ...]) -> tuple[EventDef, ...]:
    """Short of `full` the engine follows no hands, so only the news tells that one was played."""
    played = [effect.card for effect in done if isinstance(effect, effects.EventPlayed)]
    plays = (
        events_before_intensify(state) if state.phase == "intensify" else _openers(state, offers)
    )
    return tuple(play for play in plays if state.is_full or play.id not in played)


def _openers(state: State, offers: Offers) -> list[EventDef]:
    """What the active role opens its turn with, for as long as it still can."""
    role = state.box.role(state.players[state.active].role)
    actions = role.actions if role else ()
    return [action for action in actions if action.opens_turn and find(offers("role"), action.id)]


def _done(narration: Narration) -> tuple[Effect, ...]:
    told = (beat.about for beat in narration.news)
    news = [effect for effect in told if effect and not isinstance(effect, UNCONFIRMED)]
    headlines = [effect for kind in HEADLINES for effect in news if isinstance(effect, kind)]
    # The rest is part of whatever the play has put on show.
    return tuple(headlines or news[: not any(map(narration.is_fresh, narration.scenes))])

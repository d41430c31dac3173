"""The narration as the API serves it. Nothing is decided here."""

from functools import partial

from msgspec import UNSET
from msgspec.structs import asdict

from companion import narration, text
from companion.live import Snapshot
from companion.narration import Beat, Key, Option, Scene, Show
from companion.rules import State
from companion.text import Words
from companion.text.in_force import winning_text
from companion.text.keys import Label, drawing_question, epidemic_label, outbreak_label
from companion.text.manual_play import manual_play_steps
from companion.text.prompts import shown_on_top
from web.views.schemas import (
    AskView,
    BeatView,
    KeysView,
    KeyView,
    NarrationView,
    OptionView,
    OutbreakKeyView,
    ShowingView,
    SuspectView,
)


def narration_view(snapshot: Snapshot, show: Show, words: Words) -> NarrationView:
    state, told = snapshot.state, snapshot.narration
    beats = [
        _beat(words, state, scene, beat, fresh=told.is_fresh(scene))
        for scene in told.scenes
        for beat in scene.beats
    ]
    beats += [_beat(words, state, None, beat, fresh=True) for beat in told.news]
    in_force = text.in_force_lines(words, state)
    return NarrationView(
        speech=text.speech(words, state, told),
        cue=narration.cue_for(snapshot.kind, state, snapshot.latest.effects),
        beats=beats,
        keys=_keys(snapshot, show, words),
        showing=_showing(snapshot, show, words),
        latest=text.play_text(words, state, snapshot.latest.effects),
        seats=[text.seat_name(words, state, seat) for seat in range(len(state.players))],
        in_force=[it.brief for it in in_force],
        in_force_explained=[it.summary for it in in_force],
        winning=winning_text(words, state),
        rebuilding=text.rebuilding_notes(words, state),
        playing_on=list(manual_play_steps(words, state, show)) if state.table.deals_cards else [],
    )


def _beat(words: Words, state: State, scene: Scene | None, it: Beat, *, fresh: bool) -> BeatView:
    said, cubes = text.beat_text(words, state, scene, it), it.cubes if it.moves_cubes else None
    return BeatView(it.do, fresh, said, it.city, it.colour, it.conditions + it.unsaid, cubes)


def _showing(snapshot: Snapshot, show: Show, words: Words) -> ShowingView:
    state, told = snapshot.state, snapshot.narration
    instructions = [
        text.scene_instruction(
            words, state, it, hands_over=it is show.hands_over and not show.waits
        )
        for it in show.scenes
    ]
    hinted: list[Scene | None] = [*show.scenes]
    if show.waits:
        instructions.append(text.prompt_instruction(words, state, epidemic_due=told.epidemic_due))
        hinted.append(None)
    hints = (line for scene in hinted for line in text.hint_lines(words, state, told, scene))
    return ShowingView(
        at=told.at,
        until=narration.gone_on(told, state).at,
        moves=told.moves,
        lingers=show.lingers,
        waits=show.waits,
        instructions=instructions,
        focus=hinted.index(show.focus),
        done=text.done_lines(words, state, show.done),
        hints=list(dict.fromkeys(hints)),
        lapsing=[it.id for it in show.lapsing],
        on_top=shown_on_top(state, this_turn=True) if instructions[-1].kind == "turn" else [],
    )


def _keys(snapshot: Snapshot, show: Show, words: Words) -> KeysView:
    state, keys = snapshot.state, show.keys
    key = partial(_key, words, state)
    undone = text.play_text(words, state, snapshot.latest.effects) if snapshot.can_undo else ""
    if keys.undo.does == "go-back":
        undone = words.say("Back to the last screen")
    suspects = [
        SuspectView(it.city, it.colour, *text.suspect_label(words, state, it), it.command)
        for it in keys.outbreak.suspects
    ]
    outbreak = asdict(key(keys.outbreak, outbreak_label(words, state, keys.outbreak)))
    draw = key(keys.draw, text.draw_label(words, state, keys.draw, ends_step=show.lingers))
    draw.question = drawing_question(words, state) or UNSET
    return KeysView(
        draw=draw,
        epidemic=key(keys.epidemic, epidemic_label(words, state, keys.epidemic)),
        outbreak=OutbreakKeyView(**outbreak, suspects=suspects),
        undo=key(keys.undo, Label(words.say("Undo"), undone)),
        late_epidemic=_option(words, state, keys.late_epidemic) if keys.late_epidemic else None,
        one_card=keys.one_card,
    )


def _key(words: Words, state: State, key: Key, label: Label) -> KeyView:
    view = KeyView(key.does, *label, key.command, key.whole_step, UNSET)
    if ask := key.ask:
        options = [_option(words, state, it) for it in ask.options]
        view.ask = AskView(text.ask_title(words, state, ask), options)
    return view


def _option(words: Words, state: State, option: Option) -> OptionView:
    return OptionView(option.id, *text.option_label(words, state, option), option.command)

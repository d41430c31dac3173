"""The narration as the API serves it. Nothing is decided here."""

from functools import partial

from msgspec import UNSET
from msgspec.structs import asdict

from companion import narration, rules, text
from companion.live import Snapshot, privacy
from companion.narration import Beat, Key, Scene
from companion.rules import State, effects
from companion.rules.offers.abilities import before_intensify, openers
from companion.text import Instruction, Words
from companion.text.instructions import InstructionKind
from companion.text.keys import Label
from companion.text.playing_on import playing_on
from companion.values import replace
from web.views import (
    AskView,
    BeatView,
    KeysView,
    KeyView,
    NarrationView,
    OptionView,
    OutbreakKeyView,
    ShowingView,
    SuspectView,
    TextView,
)

# The state's `text` has only the kinds that it always had.
OLDER_KINDS: dict[InstructionKind, InstructionKind] = {"shuffle": "pause", "step": "card"}


# The news that a screen with room shows as well.
NOTED = (
    effects.Cured,
    effects.Eradicated,
    effects.NoOutbreak,
    effects.SupplyHeld,
    effects.Reminded,
    effects.StrainNamed,
    effects.CardResolved,
)


def narration_view(snapshot: Snapshot, words: Words) -> NarrationView:
    state, told = snapshot.state, snapshot.narration
    beats = [
        _beat(words, state, scene, beat, fresh=told.is_fresh(scene))
        for scene in told.scenes
        for beat in scene.beats
    ]
    beats += [_beat(words, state, None, beat, fresh=True) for beat in told.news]
    asks = rules.prompt(state).is_question
    return NarrationView(
        speech=text.speech(words, state, told),
        cue=narration.cue_for(snapshot.kind, state, snapshot.latest.effects),
        beats=beats,
        question=text.prompt_instruction(words, state).question if asks else None,
        keys=_keys(snapshot, words),
        showing=_showing(snapshot, words),
    )


def text_view(snapshot: Snapshot, words: Words) -> TextView:
    """The state's `text`. Its instruction is the revision's, wherever the pace stands."""
    state, told = snapshot.state, replace(snapshot.narration, at=0)
    on_show = narration.showing(told, state)
    fresh = {scene.kind: scene for scene in on_show if told.is_fresh(scene)}
    scenes = [it for it in on_show if it.kind != "undo"] or narration.reminders(told, state)
    waiting = text.prompt_instruction(words, state, epidemic_due=told.epidemic_due)
    instruction = _as_one(words, state, scenes, waiting)
    noes = [
        it.about
        for it in told.news
        if isinstance(it.about, effects.NoOutbreak | effects.SupplyHeld)
    ]
    latest = privacy.public_entry(snapshot.latest)
    undo = narration.undo_list(snapshot.narration, state, latest.commands, latest.effects)
    counted, in_force = fresh.get("counted"), text.in_force_lines(words, state)
    return TextView(
        instruction=instruction,
        repeated=state.card is not None
        and (instruction.repeated or not (scenes or waiting.question)),
        echo=text.play_text(words, state, noes),
        counted=text.scene_title(words, state, counted) if counted else "",
        between_turns=waiting if rules.prompt(state).type == "turn" else None,
        latest=text.play_text(words, state, snapshot.latest.effects),
        seats=[text.seat_name(words, state, seat) for seat in range(len(state.players))],
        undo=text.undo_text(words, state, undo) if snapshot.can_undo else None,
        undone=text.undo_text(words, state, fresh["undo"]) if "undo" in fresh else None,
        in_force=[it.brief for it in in_force],
        rebuilding=text.rebuilding_notes(words, state),
        playing_on=list(playing_on(words, state)) if state.table.deals_cards else [],
    )


def _beat(words: Words, state: State, scene: Scene | None, it: Beat, *, fresh: bool) -> BeatView:
    said, cubes = text.beat_text(words, state, scene, it), it.cubes if it.moves_cubes else None
    return BeatView(it.do, fresh, said, it.city, it.colour, it.conditions + it.unsaid, cubes)


def _showing(snapshot: Snapshot, words: Words) -> ShowingView:
    """What a screen with room for all of it shows now."""
    state, told = snapshot.state, snapshot.narration
    scenes = narration.showing(told, state)
    lists = [scene for scene in scenes if scene.kind == "undo"]
    reminders = narration.reminders(told, state) if scenes == lists else []
    blocks = [text.scene_instruction(words, state, scene) for scene in scenes + reminders]
    # Lists of chores leave the turn, or whatever else the game waits for, in sight.
    resting = (
        not reminders
        and all(it.kind in ("undo", "cleared", "redo") for it in scenes)
        and (scenes == lists or rules.prompt(state).type == "turn")
    )
    if resting or rules.prompt(state).is_question or rules.prompt(state).type == "choice":
        blocks.append(text.prompt_instruction(words, state, epidemic_due=told.epidemic_due))
    again = narration.last_instruction(told, state) if resting and not scenes else []
    hinted = [*scenes, *([None] if resting else [])]
    hints = [it for scene in hinted for it in narration.hints(told, state, scene)]
    return ShowingView(
        at=told.at,
        until=narration.gone_on(told, state).at,
        lingers=narration.lingers(told, state),
        resting=resting,
        undo_ends_at=told.at + sum(len(it.beats) for it in lists) if lists else None,
        notes=[_note(words, state, it) for it in told.news if isinstance(it.about, NOTED)],
        instructions=blocks,
        hints=[text.hint_text(words, state, it) for it in dict.fromkeys(hints)],
        may_have_run_out=bool(narration.may_have_run_out(state)) and not resting,
        again=[text.scene_instruction(words, state, scene) for scene in again],
        last_chance=[it.id for it in before_intensify(state) if state.phase == "intensify"],
        openers=[it.id for it in openers(state)],
    )


def _note(words: Words, state: State, beat: Beat) -> str:
    assert beat.about is not None
    if beat.do == "fill" and not beat.conditions:
        return text.beat_text(words, state, None, beat)
    return text.effect_text(words, state, beat.about)


def _as_one(words: Words, state: State, scenes: list[Scene], waiting: Instruction) -> Instruction:
    told = [text.scene_instruction(words, state, scene) for scene in scenes]
    steps = tuple(step for it in told for step in (*it.steps, it.if_full) if step)
    if waiting.question or not told:
        repeated = bool(told) and all(it.repeated for it in told)
        return replace(waiting, steps=(*steps, *waiting.steps), repeated=repeated)
    main = next((it for it in reversed(told) if it.city), told[-1])
    return replace(main, kind=OLDER_KINDS.get(main.kind, main.kind), steps=steps)


def _keys(snapshot: Snapshot, words: Words) -> KeysView:
    state, told = snapshot.state, snapshot.narration
    keys, key = narration.keys(told, state), partial(_key, words, state)
    latest = text.play_text(words, state, snapshot.latest.effects) if snapshot.can_undo else ""
    ends_step = narration.lingers(told, state)
    suspects = [
        SuspectView(
            it.city, it.colour, *text.suspect_label(words, state, it), it.may_be_full, it.command
        )
        for it in keys.outbreak.suspects
    ]
    outbreak = asdict(key(keys.outbreak, text.outbreak_label(words, state, keys.outbreak)))
    return KeysView(
        draw=key(keys.draw, text.draw_label(words, state, keys.draw, ends_step=ends_step)),
        epidemic=key(keys.epidemic, text.epidemic_label(words, state, keys.epidemic)),
        outbreak=OutbreakKeyView(
            **outbreak, cities=narration.outbreak_cities(state), suspects=suspects
        ),
        undo=key(keys.undo, Label(words.say("Undo"), latest)),
        one_card=narration.offers_one_card(told, state),
    )


def _key(words: Words, state: State, key: Key, label: Label) -> KeyView:
    view = KeyView(key.does, *label, key.command, key.whole_step, UNSET)
    if ask := key.ask:
        options = [
            OptionView(it.id, *text.option_label(words, state, it), it.command)
            for it in ask.options
        ]
        view.ask = AskView(text.ask_title(words, state, ask), options)
    return view

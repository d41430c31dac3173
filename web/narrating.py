"""The narration as the API serves it. Nothing is decided here."""

from msgspec.structs import replace

from companion import narration, rules, text
from companion.live import Snapshot, privacy
from companion.live.view import Json
from companion.narration import Beat, Key, Scene, Suspect
from companion.rules import State, effects
from companion.text import Instruction, Words
from companion.text.keys import Label

# The state's `text` has only the kinds that it always had.
OLDER_KINDS = {"shuffle": "pause", "step": "card"}


def narration_view(snapshot: Snapshot, words: Words) -> Json:
    state, told = snapshot.state, snapshot.narration
    beats = [
        _beat(words, state, scene, beat, fresh=told.is_fresh(scene))
        for scene in told.scenes
        for beat in scene.beats
    ]
    beats += [_beat(words, state, None, beat, fresh=True) for beat in told.news]
    asks = rules.prompt(state).is_question
    return {
        "speech": text.speech(words, state, told),
        "cue": narration.cue_for(snapshot.kind, state, snapshot.latest.effects),
        "beats": beats,
        "question": text.prompt_instruction(words, state).question if asks else None,
        "keys": _keys(snapshot, words),
        "showing": _showing(snapshot, words),
    }


def text_view(snapshot: Snapshot, words: Words) -> Json:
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
    counted = fresh.get("counted")
    return {
        "instruction": instruction,
        "repeated": state.card is not None
        and (instruction.repeated or not (scenes or waiting.question)),
        "echo": text.play_text(words, state, noes),
        "counted": text.scene_title(words, state, counted) if counted else "",
        "between_turns": waiting if rules.prompt(state).type == "turn" else None,
        "latest": text.play_text(words, state, snapshot.latest.effects),
        "seats": [text.seat_name(words, state, seat) for seat in range(len(state.players))],
        "undo": text.undo_text(words, state, undo) if snapshot.can_undo else None,
        "undone": text.undo_text(words, state, fresh["undo"]) if "undo" in fresh else None,
    }


def _beat(words: Words, state: State, scene: Scene | None, beat: Beat, *, fresh: bool) -> Json:
    cubes = {"cubes": beat.cubes} if beat.moves_cubes else {}
    where = {"city": beat.city, "colour": beat.colour, "conditions": beat.conditions + beat.unsaid}
    return {
        "do": beat.do,
        **{name: value for name, value in where.items() if value},
        **cubes,
        "fresh": fresh,
        "text": text.beat_text(words, state, scene, beat),
    }


def _showing(snapshot: Snapshot, words: Words) -> Json:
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
    if resting or rules.prompt(state).is_question:
        blocks.append(text.prompt_instruction(words, state, epidemic_due=told.epidemic_due))
    again = narration.last_instruction(told, state) if resting and not scenes else []
    announced = (effects.Cured, effects.Eradicated, effects.NoOutbreak, effects.SupplyHeld)
    hinted = [*scenes, *([None] if resting else [])]
    hints = [it for scene in hinted for it in narration.hints(told, state, scene)]
    return {
        "at": told.at,
        "until": narration.gone_on(told, state).at,
        "lingers": narration.lingers(told, state),
        "resting": resting,
        "undo_ends_at": told.at + sum(len(it.beats) for it in lists) if lists else None,
        "notes": [_note(words, state, it) for it in told.news if isinstance(it.about, announced)],
        "instructions": blocks,
        "hints": [text.hint_text(words, state, it) for it in dict.fromkeys(hints)],
        "may_have_run_out": bool(narration.may_have_run_out(state)) and not resting,
        "again": [text.scene_instruction(words, state, scene) for scene in again],
    }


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


def _keys(snapshot: Snapshot, words: Words) -> Json:
    state = snapshot.state
    keys = narration.keys(snapshot.narration, state)
    latest = text.play_text(words, state, snapshot.latest.effects) if snapshot.can_undo else ""
    return {
        "draw": _key(
            words,
            state,
            keys.draw,
            text.draw_label(
                words, state, keys.draw, ends_step=narration.lingers(snapshot.narration, state)
            ),
        ),
        "epidemic": _key(
            words, state, keys.epidemic, text.epidemic_label(words, state, keys.epidemic)
        ),
        "outbreak": _key(
            words, state, keys.outbreak, text.outbreak_label(words, state, keys.outbreak)
        )
        | {
            "cities": narration.outbreak_cities(state),
            "suspects": [_suspect(words, state, it) for it in keys.outbreak.suspects],
        },
        "one_card": narration.offers_one_card(snapshot.narration, state),
        "undo": _key(words, state, keys.undo, Label(words.say("Undo"), latest)),
    }


def _suspect(words: Words, state: State, suspect: Suspect) -> Json:
    label = text.suspect_label(words, state, suspect)
    return {
        "city": suspect.city,
        "colour": suspect.colour,
        "label": label.text,
        "detail": label.detail,
        "may_be_full": suspect.may_be_full,
        "command": suspect.command,
    }


def _key(words: Words, state: State, key: Key, label: Label) -> Json:
    view: Json = {
        "does": key.does,
        "label": label.text,
        "detail": label.detail,
        "command": key.command,
        "whole_step": key.whole_step,
    }
    if key.ask:
        labels = (text.option_label(words, state, option) for option in key.ask.options)
        options = [
            {"id": option.id, "label": it.text, "detail": it.detail, "command": option.command}
            for option, it in zip(key.ask.options, labels, strict=True)
        ]
        view["ask"] = {"title": text.ask_title(words, state, key.ask), "options": options}
    return view

"""Putting a play into every kind of words that a screen can ask for."""

from companion import narration, text
from companion.narration import Change, Narration
from companion.narration.reminders import reminders


def told(before, command, state, effects, words=None):
    """The play's instructions, then the prompt's; what is spoken; and its undo's list."""
    words = words or text.Words()
    change = Change(
        kind="play",
        revision=2,
        head=2,
        before=before,
        state=state,
        commands=(command,),
        effects=effects,
    )
    now = narration.narrate(Narration(), change)
    scenes = now.scenes + tuple(reminders(Narration(), state))
    instructions = [text.scene_instruction(words, state, scene) for scene in scenes]
    undo = narration.undo_list(Narration(), state, effects)
    return (
        [*instructions, text.prompt_instruction(words, state)],
        text.speech(words, state, now),
        text.undo_text(words, state, undo),
    )


def assert_has_words(before, command, state, effects):
    instructions, _speech, undo = told(before, command, state, effects)
    assert all(it.title and all(it.steps) for it in instructions)
    assert undo or not effects

"""What a box says in its own words, in the reader's language if it has that."""

import re

from companion.rules import Box, effects
from companion.rules.model.box import Worded, in_language
from companion.text.words import Words


def own_words(words: Words, box: Box, what: Worded) -> str:
    """The box's own wording for this, or empty if the usual words apply."""
    return in_language(words.language, box.wording.get(what, {}))


def worded_text(words: Words, box: Box, it: effects.Worded) -> str:
    said = own_words(words, box, it.what)
    return words.say("{count} times: {what}", count=it.times, what=said) if it.times > 1 else said


def worded_parts(words: Words, box: Box, it: effects.Worded) -> tuple[str, str]:
    """The box's wording in two parts: its first sentence, to speak and set large, and the rest."""
    first, *rest = re.split(r"\.\s+|。", worded_text(words, box, it), maxsplit=1)
    return first, "".join(rest)


def counter_text(words: Words, box: Box, count: object) -> str:
    """The count under the box's own name for the outbreak marker, or empty if it has none."""
    name = own_words(words, box, "outbreak")
    return name and words.say("{what}: {steps}", what=name, steps=count)

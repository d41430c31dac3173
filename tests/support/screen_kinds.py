"""Names for the panel's screens, the same in every language, for tests to steer by."""

from dataclasses import dataclass
from functools import cache
from typing import get_args

from companion.text import Words
from companion.text.instructions import InstructionKind
from hardware.controller.core.picker import Cards
from hardware.screens import Message, Scan, Screen

# By the title, the headline or the first paragraph.
BY_WORDS = {
    "Which city was full?": "suspects", "End actions?": "end-actions", "Shut down?": "shut-down",
    "Settings": "settings", "Which box?": "boxes", "Resume, newest first": "resume",
    "Which was treated?": "treated", "Working it out…": "working", "No network yet": "no-network",
    "Turn mobile data off": "wifi",
}  # fmt: skip
# Failing that, by the function that made the page, or by the mode's class.
BY_MAKER = {
    "recap_screens": "recap", "to_come_screens": "recap", "deal_screens": "deal", "risks": "risk",
    "_on_top": "on-top", "_in_force": "in-force", "_counters": "counters", "card_chances": "odds",
    "_diseases": "diseases", "_discards": "discards", "recent_screens": "recent",
    "join_screens": "join", "Menu": "menu", "FirstScreen": "new-game", "Form": "choices",
    "ListMode": "options", "Question": "asking", "Cards": "picker", "_Ordering": "forecast",
    "_Ticks": "check", "DialMode": "count", "YesNo": "sure", "Notice": "notice",
    "Refused": "refusal", "Goodbye": "goodbye",
}  # fmt: skip
IN_WIFI = {
    "_Waiting": "wifi-working", "YesNo": "wifi-question", "ListMode": "wifi-options",
    "_Codes": "join", "Notice": "wifi-notice",
}  # fmt: skip
KINDS = {*get_args(InstructionKind), *BY_WORDS.values(), *BY_MAKER.values(), *IN_WIFI.values()}


@dataclass(frozen=True)
class NamedScreen(Screen):
    kind: str = ""


def kind_of(controller, screen):
    mode = controller._stack[-1]
    maker = type(mode).__name__
    if maker == "GameMode":
        return mode.page.kind
    by_words = _by_words(controller.words.language)
    if said := [words for words in _leading_words(screen) if words in by_words]:
        return by_words[said[0]]
    if maker == "OwnWifi":
        return IN_WIFI[type(mode._view).__name__]
    if maker == "Pages":
        page, _ = mode._screens[mode._at]
        return BY_MAKER[page.__name__]
    is_by_colour = maker == "ListMode" and _opens_cards(mode)
    return "picker" if is_by_colour else BY_MAKER[maker]


def row_ids(controller):
    mode = controller._stack[-1]
    return [option.id for option in getattr(mode, "_view", mode).options]


@cache
def _by_words(language):
    return {Words(language).say(message): kind for message, kind in BY_WORDS.items()}


def _leading_words(screen):
    body = screen.body
    first = body.text[:1] if isinstance(body, Message | Scan) else ()
    return screen.title, getattr(body, "headline", ""), *first


def _opens_cards(mode):
    return any(getattr(option.choose, "func", None) is Cards for option in mode.options)

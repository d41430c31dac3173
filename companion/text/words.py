"""One language's catalogue. Every user-facing string passes through here."""

import gettext
import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

from companion.errors import CompanionError, Phrase

# Each language under its own name, so that a reader can find it in any other.
LANGUAGES = {"en": "English", "it": "Italiano", "zh": "中文"}
LOCALES = Path(__file__).parent / "locales"


class Words:
    """Translates a message, then fills in its {named} values."""

    def __init__(self, language: str = "en") -> None:
        self.language = language
        self._catalogue = _catalogue(language)

    def say(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def say_as(self, context: str, message: str, /, **values: object) -> str:
        """Like `say`, for a message whose translation depends on its context."""
        return self._catalogue.pgettext(context, message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Picks the plural form for n, which the message may show as {n}."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)

    def name(self, of: Literal["city", "colour", "player"], name: str) -> str:
        """A name from the players or their box, as it is. A narrow screen may shorten it."""
        return name

    def page_catalogue(self) -> object:
        """The messages that the phone page's scripts say."""
        return _page_catalogue(self.language)

    def render(self, text: object, namers: Mapping[str, Callable[[Any], str]] = {}) -> str:
        """Translates a phrase, and any phrases among its values. Other text stays as it is."""
        if not isinstance(text, Phrase):
            return str(text)
        values = {
            name: namers[name](it) if name in namers else self.render(it)
            for name, it in text.values.items()
        }
        return self.say(text.template, **values)

    def explain(self, error: CompanionError) -> str:
        return "\n".join(map(self.render, error.causes))


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", LOCALES, [language], fallback=True)


@cache
def _page_catalogue(language: str) -> object:
    path = LOCALES / language / "LC_MESSAGES" / "page.json"
    return json.loads(path.read_bytes()) if path.exists() else {}

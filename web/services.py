"""What the daemon hands to the web front end, and how a request reaches it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, cast

from flask import current_app, request

from companion.errors import Phrase
from companion.live import LiveGame
from companion.text import LANGUAGES, Words


class PanelPort(Protocol):
    """The panel, real or simulated."""

    @property
    def labels(self) -> Mapping[Any, str]: ...

    @property
    def hold_seconds(self) -> float:
        """How long Outbreak is held for the menu."""

    def press(self, key: str) -> None:
        """Returns once the press is handled and drawn."""

    def frame_png(self) -> bytes: ...

    def describe(self) -> dict[str, object]:
        """The frame's `lines` and `language`, its `moment`, and each key's guard in seconds."""

    def watch(self, on_frame: Callable[[], None]) -> None:
        """Calls back whenever the frame changes."""


class TableCode(Protocol):
    @property
    def code(self) -> str: ...

    @property
    def is_fixed(self) -> bool: ...

    @property
    def cookie_key(self) -> bytes: ...

    def change(self, code: str | None) -> None:
        """To this code, or a random one. Raises CompanionError if it cannot."""


@dataclass(frozen=True)
class Services:
    live: LiveGame
    panel: PanelPort
    table_code: TableCode
    language: str = "en"
    # Public host names that lead to this machine. Local names need no listing.
    host_names: tuple[str, ...] = ()
    # Why the companion cannot speak by itself, or nothing if it can.
    why_mute: Callable[[], Phrase | None] = lambda: Phrase("no sound card")


def services() -> Services:
    return cast(Services, current_app.extensions["services"])


def words() -> Words:
    """The language that this request asks for, that its phone prefers, or the setting's."""
    preferred = (
        tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality
    )
    wanted = (request.args.get("lang"), request.cookies.get("language"), *preferred)
    return Words(next((it for it in wanted if it and it in LANGUAGES), services().language))

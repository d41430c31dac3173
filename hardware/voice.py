"""The companion's own voice. It has a thread to itself, so that no press ever waits for it."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from companion import text
from companion.errors import Phrase
from companion.live import Snapshot
from companion.text import Words
from hardware.speech import NO_SOUND_CARD, Speech, SpeechFailed

log = logging.getLogger(__name__)

# Starting a program takes the processor, so the frame goes first.
AFTER_THE_FRAME = 0.03
CLOSED_WITHIN = 2.0


class Voice:
    """Says each new play through `speech`, or is mute without one."""

    def __init__(self, speech: Speech | None) -> None:
        self.on_trouble: Callable[[], None] = lambda: None
        self._speech = speech
        # Whatever is put here cuts off what came before. None is silence.
        self._waiting: SimpleQueue[tuple[Callable[[], str], str] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._closed = False
        self._has_complained = False
        self._trouble: object = None

    def why_mute(self) -> Phrase | None:
        return self._speech.why_mute() if self._speech else NO_SOUND_CARD

    def has_volume(self) -> bool:
        return self._speech is not None and self._speech.has_volume()

    def follow(self, snapshot: Snapshot, words: Words, *, fresh: bool) -> None:
        """Says a `fresh` change, or falls silent. Call it at each change, going on and habit."""
        if snapshot.narration.habits.voice != "companion" or self._speech is None:
            self._has_complained = False
            self._hush()
        elif fresh and snapshot.kind == "resume":
            self._hush()
        elif fresh:
            self._queue(partial(text.speech, words, snapshot.state, snapshot.narration), words)

    def try_out(self, words: Words) -> None:
        self._queue(lambda: words.say("The companion can speak."), words)

    def _queue(self, sentence: Callable[[], str], words: Words) -> None:
        if self._speech and not self._closed:
            self._waiting.put((sentence, words.language))
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
                self._thread.start()

    def take_trouble(self) -> object:
        """Gives the cause of a failure, once. It goes on trying, as a speaker may come back."""
        trouble, self._trouble = self._trouble, None
        return trouble

    def close(self) -> None:
        self._closed = True
        self._hush()
        if self._thread:
            self._thread.join(CLOSED_WITHIN)

    def _hush(self) -> None:
        if self._thread:
            self._waiting.put(None)

    def _run(self) -> None:
        while not self._closed:
            # Waiting for each one that is overtaken would let a script's plays pile up.
            if (news := self._waiting.get()) is None or self._is_overtaken():
                continue
            time.sleep(AFTER_THE_FRAME)
            try:
                self._say(*news)
            except SpeechFailed as failure:
                self._complain(failure)
            except Exception:
                log.exception("The voice hit a fault")

    def _say(self, sentence: Callable[[], str], language: str) -> None:
        assert self._speech is not None
        if self._is_overtaken() or self._speech.why_mute():
            return
        if said := sentence():
            self._speech.say(said, language, self._is_overtaken)

    def _is_overtaken(self) -> bool:
        return self._closed or not self._waiting.empty()

    def _complain(self, failure: SpeechFailed) -> None:
        if not self._has_complained:
            log.warning("%s", failure)
            self._has_complained, self._trouble = True, failure.causes[0]
            self.on_trouble()

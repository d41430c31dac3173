"""The test that needs a person: look at the screen, and press each key as it is named."""

import queue
from collections.abc import Iterator
from contextlib import ExitStack, closing

from PIL import Image, ImageDraw

from companion.app.doctor.finding import Finding
from companion.text import Words
from hardware import pi
from hardware.boards import Board
from hardware.buttons import Buttons
from hardware.display import Display, Picture
from hardware.keys import Key
from hardware.oled import OledConnection
from hardware.screens import Message, Screen, render

WAIT_SECONDS = 20.0
# A key counts as let go once its contacts have been quiet for this long.
QUIET_SECONDS = 0.15
BRIGHTEST = 255

Edges = queue.SimpleQueue[tuple[Key, bool]]


def try_panel(board: Board, factory: pi.PinFactory, words: Words) -> Iterator[Finding]:
    assert board.oled is not None
    edges: Edges = queue.SimpleQueue()
    with ExitStack() as parts:
        buttons = parts.enter_context(closing(Buttons(board.pins, factory, words)))
        buttons.listen(lambda key, closed: edges.put((key, closed)))
        link = OledConnection(board.oled, factory, words)
        display = parts.enter_context(closing(Display(link, words)))
        advice = words.say(
            "It should show upright text in an unbroken frame. If it is upside down, change "
            "rotation under [display]. If it is shifted or speckled, change controller."
        )
        yield Finding("note", words.say("Screen"), advice)
        for key in board.pins.by_key():
            prompt = words.say("Press {label}", label=board.labels[key])
            display.show(Picture(framed(prompt), BRIGHTEST))
            print(prompt, flush=True)
            yield _judge(board, key, _next_press(edges), words)
        if display.problem:
            yield Finding("fault", words.say("Screen"), display.problem)


def framed(text: str) -> Image.Image:
    """The border shows up the wrong controller, which shifts the picture by two columns."""
    frame = render(Screen(Message(text))).copy()
    ImageDraw.Draw(frame).rectangle((0, 0, frame.width - 1, frame.height - 1), outline=1)
    return frame


def _next_press(edges: Edges) -> Key | None:
    """The next key to be pressed and let go."""
    pressed, down = None, set[Key]()
    while True:
        try:
            key, closed = edges.get(timeout=QUIET_SECONDS if pressed and not down else WAIT_SECONDS)
        except queue.Empty:
            return pressed
        if closed:
            pressed = pressed or key
            down.add(key)
        else:
            down.discard(key)


def _judge(board: Board, wanted: Key, pressed: Key | None, words: Words) -> Finding:
    pins = board.pins.by_key()
    subject = words.say("Key {label}", label=board.labels[wanted])
    if pressed == wanted:
        return Finding("ok", subject, f"GPIO {pins[wanted]}")
    if pressed is None:
        text = words.say(
            "No press came. The switch should join GPIO {pin} to ground.", pin=pins[wanted]
        )
    else:
        text = words.say(
            "The press came on GPIO {found}, not {pin}. Move the wire, or under [pins] set: "
            "{key} = {found}",
            found=pins[pressed],
            pin=pins[wanted],
            key=wanted,
        )
    return Finding("fault", subject, text)

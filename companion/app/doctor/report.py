"""Runs the checks in order, and prints each finding as it comes."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from companion.app.doctor.finding import Finding
from companion.app.doctor.fittings import check_fittings
from companion.app.doctor.machine import Machine, survey
from companion.app.doctor.panel_test import try_panel
from companion.app.doctor.system import check_system
from companion.app.doctor.voice import check_voice
from companion.app.doctor.wifi import check_wifi
from companion.app.settings import APP_NAME, Settings, fitted_board
from companion.errors import CompanionError
from companion.text import Words
from hardware import pi
from hardware.boards import Board


def run_doctor(
    settings: Settings, words: Words, *, test_panel: bool | None, root: Path = pi.ROOT
) -> int:
    """The exit status: 1 if there is a fault. With test_panel None, a terminal is asked."""
    marks = {"ok": words.say("ok"), "note": words.say("note"), "fault": words.say("FAULT")}
    faults = 0
    for finding in _examine(settings, survey(settings, root), words, test_panel):
        print(f"{marks[finding.verdict]:<6} {finding.subject}: {finding.text}", flush=True)
        faults += finding.verdict == "fault"
    if faults:
        print(words.plural("{n} fault found.", "{n} faults found.", faults))
    else:
        print(words.say("No faults found."))
    return 1 if faults else 0


def _examine(
    settings: Settings, machine: Machine, words: Words, test_panel: bool | None
) -> Iterator[Finding]:
    source = str(settings.file or words.say("No file, so the defaults apply."))
    yield Finding("ok", words.say("Settings"), source)
    yield from check_system(settings, machine, words)
    yield check_voice(settings, machine, words)
    yield from check_wifi(settings, machine, words)
    subject = words.say("Board")
    try:
        board = fitted_board(settings, words)
    except CompanionError as error:
        yield from (Finding("fault", subject, it) for it in words.explain(error).splitlines())
        return
    if board.simulated:
        text = words.say("The panel is simulated. Its keys and screen are on the /panel page.")
        yield Finding("note", subject, text)
        return
    yield Finding("ok", subject, board.name)
    sound = True
    for finding in check_fittings(board, machine, words):
        sound = sound and finding.verdict != "fault"
        yield finding
    if test_panel or (test_panel is None and sound):
        yield from _panel_test(board, machine, words, asked_for=bool(test_panel))


def _panel_test(
    board: Board, machine: Machine, words: Words, *, asked_for: bool
) -> Iterator[Finding]:
    subject = words.say("Key and screen test")
    if machine.pins_in_use:
        text = words.say("Stop the running companion first.")
        if machine.service == "active":
            text = words.say("Stop the companion first: sudo systemctl stop {name}", name=APP_NAME)
        yield Finding("fault" if asked_for else "note", subject, text)
    elif asked_for or _agrees(words):
        try:
            with closing(pi.open_pin_factory(board.gpio_chip, words, machine.root)) as factory:
                yield from try_panel(board, factory, words)
        except CompanionError as error:
            yield Finding("fault", subject, words.explain(error))


def _agrees(words: Words) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        answer = input(words.say("Test the keys and the screen now? [Y/n] "))
    except EOFError:
        return False
    return not answer.strip().lower().startswith("n")

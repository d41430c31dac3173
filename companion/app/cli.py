"""The command line."""

import argparse
import io
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.app import daemon, tools
from companion.app.settings import APP_NAME, HIGHEST_PORT, Settings, load_settings
from companion.errors import CompanionError, Phrase
from companion.live import StorageError
from companion.text import LANGUAGES, Words, error_text
from hardware.boards import BOARDS

OVERRIDES = ("host", "port", "data_dir", "hardware", "code", "language")


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "run")
    options = _parser(Words()).parse_args(given)
    words = Words(options.language or "en")
    try:
        settings = load_settings(options.config, **{it: getattr(options, it) for it in OVERRIDES})
        words = Words(settings.language)
        return int(options.command(options, settings, words) or 0)
    except CompanionError as error:
        said = words.explain(error) if isinstance(error, StorageError) else error_text(words, error)
        for line in said.split("\n"):
            print(f"{APP_NAME}: {tools.printable(line)}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Nothing more can be flushed to it.
        sys.stdout = io.StringIO()
        return 1
    except KeyboardInterrupt:
        return 130


def _run(_options: argparse.Namespace, settings: Settings, words: Words) -> int:
    daemon.run(settings, words)
    return 0


def _doctor(options: argparse.Namespace, settings: Settings, words: Words) -> int:
    from companion.app.doctor import run_doctor

    return run_doctor(settings, words, test_panel=options.test_panel)


def _backup(options: argparse.Namespace, settings: Settings, words: Words) -> None:
    from companion.app.backups import backup

    backup(options.file, settings, words)


def _restore(options: argparse.Namespace, settings: Settings, words: Words) -> None:
    from companion.app.backups import restore
    from companion.storage.backups.opening import DamagedBackup

    try:
        restore(options.file, settings, words, merge=options.merge, salvage=options.salvage)
    except DamagedBackup as damage:
        how = Phrase("To take what is intact of it, add --merge --salvage.")
        raise CompanionError(*damage.causes, how) from None


def _parser(words: Words) -> argparse.ArgumentParser:
    about = words.say("An unofficial companion for the board game Pandemic.")
    parser = argparse.ArgumentParser(prog=APP_NAME, description=about)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    shared = [_setting_flags(words)]

    run = commands.add_parser(
        "run", parents=shared, help=words.say("start the companion (the default)")
    )
    run.set_defaults(command=_run)

    doctor = commands.add_parser("doctor", parents=shared, help=words.say("check this machine"))
    doctor.set_defaults(command=_doctor)
    doctor.add_argument(
        "--test-panel",
        action=argparse.BooleanOptionalAction,
        help=words.say("test the keys and the screen (default: ask)"),
    )

    replay = commands.add_parser("replay", parents=shared, help=words.say("tell a recorded game"))
    replay.add_argument("file", type=Path, metavar="RECORD")
    replay.add_argument("--json", action="store_true", help=words.say("print its final state"))
    replay.set_defaults(command=lambda it, _, words: tools.replay(it.file, words, as_json=it.json))

    check = commands.add_parser("check-box", parents=shared, help=words.say("check a box file"))
    check.add_argument("file", type=Path, metavar="FILE")
    check.add_argument("--json", action="store_true", help=words.say("print the box as understood"))
    check.set_defaults(
        command=lambda it, settings, words: tools.check_box(
            it.file, settings, words, as_json=it.json
        )
    )

    backup = commands.add_parser(
        "backup", parents=shared, help=words.say("copy all games, boxes and campaigns to a file")
    )
    backup.add_argument("file", type=Path, metavar="FILE_OR_FOLDER")
    backup.set_defaults(command=_backup)

    restore = commands.add_parser(
        "restore", parents=shared, help=words.say("put a backup in the place of what is here")
    )
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--merge", action="store_true", help=words.say("add it to what is here"))
    restore.add_argument(
        "--salvage", action="store_true", help=words.say("take what is intact of a damaged file")
    )
    restore.set_defaults(command=_restore)
    return parser


def _setting_flags(words: Words) -> argparse.ArgumentParser:
    def port(text: str) -> int:
        if not text.isdecimal() or int(text) > HIGHEST_PORT:
            raise argparse.ArgumentTypeError(words.say("a port is a number from 0 to 65535"))
        return int(text)

    flags = argparse.ArgumentParser(add_help=False)
    flags.add_argument("--config", type=Path, help=words.say("the settings file"))
    flags.add_argument("--host", help=words.say("the address to listen on (default: all)"))
    flags.add_argument("--port", type=port, help=words.say("the port to listen on (default: 8080)"))
    flags.add_argument("--data-dir", type=Path, help=words.say("the folder that holds the games"))
    flags.add_argument("--hardware", choices=["auto", *BOARDS], help=words.say("the fitted board"))
    flags.add_argument("--code", help=words.say("the table code (default: random, and kept)"))
    flags.add_argument(
        "--language", choices=list(LANGUAGES), help=words.say("the companion's language")
    )
    return flags

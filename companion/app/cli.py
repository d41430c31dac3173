"""The command line."""

import argparse
import dataclasses
import io
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.app import daemon
from companion.app.settings import APP_NAME, Settings
from companion.app.table_code import check_code
from companion.errors import CompanionError
from companion.text import LANGUAGES, Words
from hardware.boards import BOARDS

HIGHEST_PORT = 65535


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "run")
    options = _parser(Words()).parse_args(given)
    try:
        return int(options.command(options))
    except CompanionError as error:
        print(f"{APP_NAME}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run(options: argparse.Namespace) -> int:
    names = (field.name for field in dataclasses.fields(Settings))
    settings = Settings(
        **{name: it for name in names if (it := getattr(options, name)) is not None}
    )
    if settings.code is not None:
        check_code(settings.code, Words(settings.language))
    daemon.run(settings)
    return 0


def _parser(words: Words) -> argparse.ArgumentParser:
    def port(text: str) -> int:
        if not text.isdecimal() or int(text) > HIGHEST_PORT:
            raise argparse.ArgumentTypeError(words.say("a port is a number from 0 to 65535"))
        return int(text)

    about = words.say("An unofficial companion for the board game Pandemic.")
    parser = argparse.ArgumentParser(prog=APP_NAME, description=about)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    run = commands.add_parser("run", help=words.say("start the box (the default)"))
    run.set_defaults(command=_run)
    run.add_argument("--host", help=words.say("the address to listen on (default: all)"))
    run.add_argument("--port", type=port, help=words.say("the port to listen on (default: 8080)"))
    run.add_argument("--data-dir", type=Path, help=words.say("the folder that holds the games"))
    run.add_argument("--hardware", choices=["auto", *BOARDS], help=words.say("the fitted board"))
    run.add_argument("--code", help=words.say("the table code (default: random, and kept)"))
    run.add_argument("--language", choices=list(LANGUAGES), help=words.say("the panel's language"))
    return parser

"""The commands that work on files, and need no running daemon."""

import json
from collections import Counter
from pathlib import Path

from companion.app.settings import Settings
from companion.boxes import box_to_table, read_box_file
from companion.errors import Phrase
from companion.live import state_view
from companion.storage.backups.saving import uploaded_boxes
from companion.storage.records.record import LARGEST_RECORD, read_record
from companion.text import Words, city_name, colour_name, effect_text, join
from companion.typed_files import read_bytes


def replay(path: Path, words: Words, *, as_json: bool) -> None:
    record = read_record(read_bytes(path, LARGEST_RECORD), path)
    if as_json:
        _print_json({"revision": len(record.plays) + 1, **state_view(record.state)})
        return
    state = record.first
    say_line(
        words.say(
            "{box}: {players} players, {epidemics} epidemics",
            box=record.box.name,
            players=len(state.players),
            epidemics=state.table.epidemics,
        )
    )
    for play in record.plays:
        for effect in play.effects:
            say_line(effect_text(words, play.state, effect))
    if not record.state.outcome:
        say_line(words.say("The game is not finished."))


def check_box(path: Path, settings: Settings, words: Words, *, as_json: bool) -> None:
    notes: list[Phrase] = []
    with uploaded_boxes(settings.data_dir) as uploads:
        box = read_box_file(path, settings.data_dir / "boxes", uploads=uploads, note=notes.append)
    if as_json:
        _print_json(box_to_table(box) | {"infection_cards": box.infection_cards})
        return
    for note in notes:
        say_line(words.render(note))
    if not any(city.links for city in box.cities.values()):
        copies = Counter(box.infection_cards)
        for card in (*box.cities, *box.other_cards):
            colour = box.colour_of(card)
            sort = colour_name(words, colour) if colour else words.say("special card")
            say_line(f"{copies[card]:>3} × {city_name(words, box, card)} ({sort})")
    links = sum(len(city.links) for city in box.cities.values()) // 2
    say_line(words.say("{name} is ready to play.", name=box.name))
    say_line(
        words.say(
            "Cities: {cities}. Links: {links}. Infection cards: {cards}.",
            cities=len(box.cities),
            links=links,
            cards=len(box.infection_cards),
        )
    )
    say_line(
        words.say(
            "Players: {players}. Epidemics: {epidemics}. Tracking: {levels}.",
            players=join(words, map(str, box.hands)),
            epidemics=join(words, map(str, box.epidemics)),
            levels=join(words, box.levels),
        )
    )


def printable(line: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(it if it.isprintable() else " " for it in line)


def say_line(line: str) -> None:
    print(printable(line))


def _print_json(value: object) -> None:
    print(json.dumps(value, indent=2))

"""A card or a role is defined in one place, and a command cannot be left out anywhere."""

import re
from typing import get_args

import pytest

from companion.rules import Command, Effect, commands, content, effects
from tests.support.daemon import ROOT

SOURCE = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for folder in ("companion", "hardware", "web")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".js", ".css", ".html", ".toml")
}
# Forecast has a picker of its own, and the kind of screen that it shows.
ORDER_PICKERS = [
    "core/ordering.py",
    "screens/descriptions.py",
    "plays/forecast.js",
    "plays/forecast.css",
]


def naming(pattern):
    return [name for name, text in SOURCE.items() if re.search(pattern, text, re.IGNORECASE)]


@pytest.mark.parametrize("name", [*content.EVENTS, *content.ROLES])
def test_no_front_end_names_an_event_or_a_role(name):
    words = name.removeprefix("one-").replace("-", ".?")
    front_ends = [
        it
        for it in naming(rf"(?<![a-z])(?<!task_){words}(?![a-z])")
        if not it.startswith("companion/")
    ]
    allowed = tuple(ORDER_PICKERS) if name == "forecast" else ()
    # The picker's own file is imported by its name.
    assert [
        it for it in front_ends if not it.endswith(allowed) and "./forecast.js" not in SOURCE[it]
    ] == []


def test_one_quiet_night_is_named_in_few_files():
    assert 0 < len(naming(r"quiet.?night|night.?(is|was).?quiet")) <= 12


@pytest.mark.parametrize(("module", "union"), [(commands, Command), (effects, Effect)])
def test_every_command_and_effect_is_in_its_union(module, union):
    tagged = [
        it for it in vars(module).values() if getattr(it, "__module__", "") == module.__name__
    ]
    structs = [it for it in tagged if getattr(getattr(it, "__struct_config__", None), "tag", None)]
    assert {it for it in structs if not it.__subclasses__()} == set(get_args(union))

"""The two editions, read from the shipped box files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from companion.rules import Box

SHIPPED = Path(__file__).parent / "shipped"
EDITIONS = {1: "first-edition", 2: "second-edition"}


@cache
def edition_box(edition: int) -> Box:
    fields = _read(EDITIONS[edition])
    derived = {"id": EDITIONS[edition], "infection_cards": list(fields["cities"])}
    return msgspec.convert(fields | derived, Box, str_keys=True)


def _read(name: str) -> dict[str, Any]:
    fields = tomllib.loads((SHIPPED / f"{name}.toml").read_text(encoding="utf-8"))
    base = fields.pop("extends", None)
    return _overlay(_read(base), fields) if base else fields


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = base | changes
    for key, value in changes.items():
        if isinstance(value, dict) and key in base:
            merged[key] = _overlay(base[key], value)
    return merged

"""Reads files as people really save and type them, and names each fault with its place."""

from companion.typed_files.errors import BadFile, Warn
from companion.typed_files.fields import Fields, plain
from companion.typed_files.text import (
    decode_text,
    parse_json,
    parse_toml,
    read_bytes,
    too_large,
)

__all__ = [
    "BadFile",
    "Fields",
    "Warn",
    "decode_text",
    "parse_json",
    "parse_toml",
    "plain",
    "read_bytes",
    "too_large",
]

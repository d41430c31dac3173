"""Reads files as people really save and type them, and names each fault with its place."""

from companion.typed_files.fields import Fields, plain
from companion.typed_files.text import (
    BadFile,
    decode_text,
    nesting,
    parse_json,
    parse_toml,
    read_bytes,
)

__all__ = [
    "BadFile",
    "Fields",
    "decode_text",
    "nesting",
    "parse_json",
    "parse_toml",
    "plain",
    "read_bytes",
]

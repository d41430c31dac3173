"""A changed copy of a struct. mypy checks the fields of no `replace` but the dataclasses' own."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]

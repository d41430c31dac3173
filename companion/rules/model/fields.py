"""The limits on what is posted."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from companion.rules.model.box import LONGEST_NAME

Id = Annotated[str, Meta(max_length=64)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=1000)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=r"[^\W_]")]
Count = Annotated[int, Meta(ge=0, le=10_000)]


def check_known(field: str, value: str, known: Collection[str]) -> None:
    """Raises ValueError for an unknown value, which msgspec reports as a malformed field."""
    if value not in known:
        raise ValueError(f"Invalid enum value {value!r} for `{field}`")

"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "fault"]
    subject: str
    text: str  # For a fault, the cause and then the cure.

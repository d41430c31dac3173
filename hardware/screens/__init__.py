"""What the panel shows, as frozen descriptions, and how those become pixels."""

from hardware.screens.descriptions import (
    Body,
    Choices,
    CubeList,
    Cubes,
    Dial,
    Fact,
    Hint,
    Message,
    Question,
    Row,
    Screen,
    Spotlight,
    Status,
)
from hardware.screens.render import faults, fits, render

__all__ = [
    "Body",
    "Choices",
    "CubeList",
    "Cubes",
    "Dial",
    "Fact",
    "Hint",
    "Message",
    "Question",
    "Row",
    "Screen",
    "Spotlight",
    "Status",
    "faults",
    "fits",
    "render",
]

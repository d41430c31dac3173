"""What the panel shows, as frozen descriptions, and how those become pixels."""

from hardware.screens.descriptions import (
    Choices,
    CubeList,
    Dial,
    Entry,
    Fact,
    Hint,
    Message,
    Row,
    Rows,
    Scan,
    Screen,
    Spotlight,
    Status,
)
from hardware.screens.lettering import unbroken
from hardware.screens.measure import (
    distinct_names,
    first_lines,
    fits_title,
    in_pieces,
    lines_of,
    row_text,
    short_name,
    title_naming,
)
from hardware.screens.qr import scannable
from hardware.screens.render import faults, fits, lines, render

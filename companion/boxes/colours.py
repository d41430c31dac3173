"""A box file's [cubes]. Every key there is a disease to cure, so a slip must not pass for one."""

from collections.abc import Collection

from companion.boxes.names import make_id
from companion.boxes.spellings import COLOUR_NAMES, colour_called
from companion.errors import Phrase
from companion.rules import Box
from companion.rules.model.box import MOST_COLOURS
from companion.typed_files import Fields, Warn
from companion.typed_files.fields import MISPLACED


def read_cubes(table: Fields, usual: dict[str, int], *, inherit: bool) -> dict[str, int]:
    names = table.names()[: MOST_COLOURS + 1]
    given = {make_id(typed): table.whole(typed, 1, 999) or 1 for typed in names}
    cubes = usual | given if inherit else given or usual
    if len(cubes) > MOST_COLOURS:
        table.fault("", Phrase("there are over {most}", most=MOST_COLOURS))
        table.raise_faults()
    return cubes


def spare_colours(box: Box) -> list[str]:
    """The diseases that no city has, other than those with a known colour's name."""
    used = {city.colour for city in box.cities.values()}
    return [colour for colour in box.colours if colour not in used and colour not in COLOUR_NAMES]


def is_mistyped(colour: str) -> bool:
    return colour not in COLOUR_NAMES and bool(_meant(colour))


def _meant(typed: str) -> str | None:
    return colour_called(typed) or Fields.nearest(typed, COLOUR_NAMES, likeness=0.7)


def check_spare(table: Fields, box: Box, meant: Collection[str], warn: Warn | None) -> None:
    """Reports each spare colour that is not `meant`: as a warning if there is `warn`."""
    doubtful = set(spare_colours(box)) - set(meant)
    for typed in (name for name in table.names() if make_id(name) in doubtful):
        problem = _slip(table, typed)
        if warn is None:
            table.fault(typed, problem)
        else:
            played = Phrase("It is played as one more disease.")
            warn(Phrase("{fault} {result}", fault=table.placed(typed, problem), result=played))


def _slip(table: Fields, typed: str) -> Phrase:
    if table.is_misplaced(typed):
        return MISPLACED
    if near := _meant(typed):
        return Phrase("no city has this colour. Did you mean “{near}”?", near=near)
    return Phrase("no city has this colour. If it is meant, list it in spare_colours.")

"""The sheets of an .xlsx or .ods workbook, as text with tabs.

calamine makes room for every cell up to the last one used, and aborts if it cannot. So it runs as a
process of its own, where a stray cell far down a sheet cannot take the game with it.
"""

import csv
import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress

from companion.errors import Phrase
from companion.typed_files import BadFile

MB = 1024 * 1024
LARGEST_UNPACKED = 8 * MB
MOST_MEMORY = 160 * MB
LONGEST_SECONDS = 8


def read_sheets(content: bytes, file: object) -> dict[str, str]:
    """Those that hold anything, by name."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(it.file_size for it in archive.infolist())
        if unpacked > LARGEST_UNPACKED:
            size = LARGEST_UNPACKED // MB
            raise BadFile(Phrase("{file} unpacks to over {size} MB.", file=file, size=size))
        done = subprocess.run(
            [sys.executable, "-P", __file__],
            input=content,
            capture_output=True,
            timeout=LONGEST_SECONDS,
            check=True,
        )
    except (zipfile.BadZipFile, NotImplementedError, ValueError, subprocess.SubprocessError):
        raise BadFile(
            Phrase(
                "{file} is no .xlsx or .ods workbook, or is damaged, or has a cell very far from "
                "the rest. Copy the deck's cells and paste them instead.",
                file=file,
            )
        ) from None
    return {name: text for name, text in json.loads(done.stdout).items() if text.strip()}


def _convert() -> None:
    from python_calamine import CalamineWorkbook, CellError

    def shown(cell: object) -> str:
        text = cell.value if isinstance(cell, CellError) else str(cell)
        return text.removesuffix(".0") if isinstance(cell, float) else " ".join(text.split())

    # Windows and macOS have no such limit.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), {}
    for name in book.sheet_names:
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False, preserve_errors=True)
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
            map(shown, it) for it in rows
        )
        sheets[name] = text.getvalue()
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    _convert()

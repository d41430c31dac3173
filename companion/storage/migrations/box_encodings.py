"""Release 0.1 kept a box as it was sent, and told its encoding by the cities that it named."""

import codecs
import re
from contextlib import suppress

from companion.boxes.included import known_city

BY_THEIR_CITIES = ("cp1252", "cp950", "gb18030", "mac-roman")
_COMMENT = re.compile(r"""(?m)^\s*#.*|#[^"'\n]*$""")
_NAME = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*")


def as_utf_8(box_file: bytes) -> bytes:
    """Unchanged, unless 0.1 knew its encoding in a way that today's reader does not."""
    if box_file.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return box_file.decode("utf-32", "replace").encode()
    # Its comments could be in any encoding.
    if "\ufffd" not in _COMMENT.sub("", lenient := box_file.decode(errors="replace")):
        return box_file if b"\0" in box_file else lenient.encode()
    for encoding in BY_THEIR_CITIES:
        with suppress(UnicodeError):
            names = set(_NAME.findall(text := box_file.decode(encoding)))
            if any(known_city(name) for name in names if not name.isascii()):
                return text.encode()
    return box_file

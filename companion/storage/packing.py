"""A state, compressed against an earlier one, so that it costs only what has changed."""

import zlib

# Deflate sees 32 KB back, so a longer text goes in pieces, each against its own part of the base.
PIECE = 16 * 1024
SLACK = 8 * 1024
LARGEST_TEXT = 8 * 1024 * 1024


def pack(text: bytes, base: bytes = b"") -> bytes:
    pieces = []
    for at in range(0, len(text), PIECE):
        packer = zlib.compressobj(zdict=_near(base, at))
        pieces += [packer.compress(text[at : at + PIECE]), packer.flush()]
    return b"".join(pieces)


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    """Raises zlib.error, also for the wrong base."""
    pieces: list[bytes] = []
    while packed:
        unpacker = zlib.decompressobj(zdict=_near(base, at := len(pieces) * PIECE))
        pieces.append(unpacker.decompress(packed, PIECE + 1))
        if not unpacker.eof or at > LARGEST_TEXT:
            raise zlib.error("a stored text is cut short or too long")
        packed = unpacker.unused_data
    return b"".join(pieces)


def _near(base: bytes, at: int) -> bytes:
    return base[max(at - SLACK, 0) : at + PIECE + SLACK]

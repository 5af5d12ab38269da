"""A decision's parts in four bytes a segment: enough for its strip, and to index it without the model."""

import struct
from collections.abc import Iterable

from lexreader.core.labels import PARTS
from lexreader.core.segmentation import Segment


def packed(segments: Iterable[Segment]) -> bytes:
    return b"".join(struct.pack("<I", found.start << 4 | PARTS.index(found.part)) for found in segments)


def unpacked(runs: bytes, length: int) -> list[Segment]:
    """Each segment runs up to the next."""
    codes = [code for (code,) in struct.iter_unpack("<I", runs)]
    ends = [*(code >> 4 for code in codes[1:]), length]
    return [
        Segment(code >> 4, end, PARTS[code & 15].label, PARTS[code & 15])
        for code, end in zip(codes, ends, strict=False)
    ]

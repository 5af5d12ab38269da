"""Bytes to text."""

import chardet

from lexreader.core.errors import UnreadableFile

_STRAY_CONTROLS = bytes([*range(1, 9), *range(0x10, 0x1B), *range(0x1C, 0x20)])
_ARCHIVES = ("zip", "rar", "7z", "tar", "xz", "zstd")

IMAGE = "It is an image, not a document; save it as a PDF, and its text can be recognised."
ARCHIVE = "It is an archive; unpack it and open the decision inside."


def decode(data: bytes) -> str:
    # Text copied from PDFs has stray control characters, which would pass it off as binary.
    sample = data if b"\0" in data else data.translate(None, _STRAY_CONTROLS)
    found = chardet.detect(sample, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False)
    if found["encoding"]:
        return data.decode(found["encoding"], "replace")
    kind = found["mime_type"] or ""
    if kind.startswith("image/"):
        raise UnreadableFile(IMAGE)
    if any(name in kind for name in _ARCHIVES):
        raise UnreadableFile(ARCHIVE)
    raise UnreadableFile("It is not a document: it holds binary data of a kind that LexReader does not read.")

"""Bytes to text."""

import chardet

from lexreader.core.errors import UnreadableFile

_STRAY_CONTROLS = bytes([*range(1, 9), *range(0x10, 0x1B), *range(0x1C, 0x20)])
_ARCHIVES = ("zip", "rar", "7z", "tar", "xz", "zstd")

IMAGE = "It is an image, not a document; save it as a PDF, and its text can be recognised."
ARCHIVE = "It is an archive; unpack it and open the decision inside."


def decode(data: bytes) -> str:
    sample = _without_stray_bytes(data)
    # Text copied from PDFs has stray control characters, which would pass it off as binary.
    sample = sample if b"\0" in sample else sample.translate(None, _STRAY_CONTROLS)
    found = chardet.detect(sample, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False)
    if found["encoding"]:
        return data.decode(found["encoding"], "replace")
    kind = found["mime_type"] or ""
    if kind.startswith("image/"):
        raise UnreadableFile(IMAGE)
    if any(name in kind for name in _ARCHIVES):
        raise UnreadableFile(ARCHIVE)
    raise UnreadableFile("It is not a document: it holds binary data of a kind that LexReader does not read.")


def _without_stray_bytes(data: bytes) -> bytes:
    """chardet rules UTF-8 out at one bad byte, and every accent would be misread.

    Other encodings seldom spell a UTF-8 character by chance, so sound ones outvote bad bytes.
    """
    text = data.decode("utf-8", "ignore")
    sound = text.encode()
    return sound if len(sound) - len(text) >= 2 * (len(data) - len(sound)) else data

"""Bytes to text."""

import re

import chardet
from chardet.registry import lookup_encoding

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _

_STRAY_CONTROLS = bytes([*range(1, 9), *range(0x10, 0x1B), *range(0x1C, 0x20)])
# UTF-16 that can be read byte by byte is not UTF-16, whatever it declares.
_DECLARATION = re.compile(
    rb"""(?:\s*+<\?xml\s[^<>]*?encoding|\s*+<(?:[^<]++|<(?!body\b|!--)|<!--.*?-->)*?(?<=<)meta\s[^<>]*?charset)
    \s*=\s*["']?(?!utf-?(?:16|32)|unicode)([\w:.-]+)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_ARCHIVES = ("zip", "rar", "7z", "tar", "xz", "zstd")

IMAGE = _("It is an image, not a document; save it as a PDF, and its text can be recognised.")
ARCHIVE = _("It is an archive; unpack it and open the decision inside.")


def decode(data: bytes) -> str:
    """The text, in the encoding that its markup declares or, failing that, that it appears to have."""
    # Text copied from PDFs has stray control characters, which would pass it off as binary.
    sample = data if b"\0" in data else data.translate(None, _STRAY_CONTROLS)
    declared = _declared_encoding(data)
    found = chardet.detect(
        sample,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        # A page that was saved again as UTF-8 keeps its old declaration.
        include_encodings=[declared, "utf-8"] if declared else None,
        no_match_encoding=declared or "cp1252",
    )
    if found["encoding"]:
        return data.decode(found["encoding"], "replace")
    kind = found["mime_type"] or ""
    if kind.startswith("image/"):
        raise UnreadableFile(IMAGE)
    if any(name in kind for name in _ARCHIVES):
        raise UnreadableFile(ARCHIVE)
    raise UnreadableFile(
        _("It is not a document: it holds binary data of a kind that LexReader does not read.")
    )


def _declared_encoding(data: bytes) -> str | None:
    declaration = _DECLARATION.match(data, 0, 20_000)
    name = lookup_encoding(declaration[1].decode()) if declaration else None
    return "cp1252" if name in ("ascii", "iso8859-1") else name  # as browsers read them

"""A file's bytes, and the views of them by which its format is recognised and read."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from lexreader.ingest.options import ReadOptions

if TYPE_CHECKING:
    from lexreader.ingest.office.package import Package

OPENING = 20_000  # how far into a file its kind must show
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_FIRST_TAG = re.compile(
    r"(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE(?:[^>\[]|\[[^\]]*\])*>)*+<([^\W\d][\w.:-]*)[\s>/]", re.DOTALL
)
_HTML_TAG = re.compile(
    "html|head|body|meta|link|title|style|script|div|p|span|font|table|section|article|main|header|nav|pre"
    "|center|form|h[1-6]|[abiu]|[ou]l|[bh]r|img|strong|em|blockquote",
    re.IGNORECASE,
)
_HTML_BREAK = re.compile(r"</?(?:p|div|br|li|td) ?/?>", re.IGNORECASE)


class Content:
    """Each view is worked out once, when a format first asks for it."""

    def __init__(self, data: bytes, options: ReadOptions) -> None:
        self.data = data
        self.options = options

    @property
    def is_zip(self) -> bool:
        return self.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))

    @cached_property
    def package(self) -> "Package":
        from lexreader.ingest.office.package import Package

        return Package(self.data)

    def has_part(self, *names: str) -> bool:
        return self.is_zip and any(name in self.package for name in names)

    def has_media_type(self, name: bytes) -> bool:
        return self.is_zip and name in self.package.media_type

    @cached_property
    def text(self) -> str:
        from lexreader.ingest.charset import decode

        return decode(self.data).lstrip("\ufeff")

    @cached_property
    def markup(self) -> str | None:
        """Whether the text is "html", "xml" or neither."""
        text = self.text
        first = _FIRST_TAG.match(text, 0, OPENING)
        tag = first[1] if first else ""
        if _HTML.search(text, 0, first.end() if first else 1000):
            return "html"
        if text[:OPENING].lstrip().startswith("<?xml"):
            return "xml"
        html_tags = len(_HTML_BREAK.findall(text, 0, OPENING))
        # "<Name redacted> appeals" is text.
        if tag and ("</" in text or html_tags):
            return "html" if _HTML_TAG.fullmatch(tag) else "xml"
        return "html" if html_tags >= 3 else None

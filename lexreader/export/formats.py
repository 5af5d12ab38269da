"""The one table of export formats. A writer is imported only when it is used."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from lexreader.core.errors import ExportError

if TYPE_CHECKING:
    from lexreader.export.content import ExportContent

# Every export says near its start or its end where it came from, so that a batch can tell it from a decision.
SIGNATURE = "Exported by LexReader"
_DATA_OPENINGS = (b'{"schema": ', b'\xef\xbb\xbf"source","language","model",')
_DOCUMENT_OPENINGS = (b"%PDF-", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_SIGNED_WITHIN = 256


class ExportFormat(NamedTuple):
    title: str
    extension: str
    module: str  # in this package, with `write(edition) -> bytes`
    joins: bool = False  # several decisions go into one file
    binary: bool = False

    def write(self, content: "ExportContent") -> bytes:
        written: bytes = import_module(f"{__package__}.{self.module}").write(content)
        return written

    def preamble(self, with_highlights: bool) -> bytes:
        """What a file holds once, before its first decision."""
        if self.module != "csv":
            return b""
        from lexreader.export.csv import header

        return header(with_highlights)


EXPORT_FORMATS = {
    "docx": ExportFormat("Word", ".docx", "docx.writer", binary=True),
    "pdf": ExportFormat("PDF", ".pdf", "pdf.writer", binary=True),
    "html": ExportFormat("Web page", ".html", "html"),
    "md": ExportFormat("Markdown", ".md", "markdown"),
    "csv": ExportFormat("CSV", ".csv", "csv", joins=True),
    "json": ExportFormat("JSON", ".json", "json"),
    "jsonl": ExportFormat("JSON Lines", ".jsonl", "json", joins=True),
    "akn": ExportFormat("Akoma Ntoso", ".xml", "akoma_ntoso"),
}
_BY_EXTENSION = {format.extension: name for name, format in EXPORT_FORMATS.items()} | {
    ".htm": "html",
    ".markdown": "md",
    ".akn": "akn",
}


def format_named(name: str) -> ExportFormat:
    if name not in EXPORT_FORMATS:
        raise ExportError(f"There is no format called “{name}”; choose from {', '.join(EXPORT_FORMATS)}.")
    return EXPORT_FORMATS[name]


def format_for(path: str | Path) -> str | None:
    """The name of the format that the file's extension stands for."""
    return _BY_EXTENSION.get(PurePath(path).suffix.lower())


def is_export(path: str | Path) -> bool:
    opening, ending = _ends_of(path)
    return opening.startswith(_DATA_OPENINGS) or SIGNATURE.encode() in opening + ending


def is_foreign_document(path: str | Path) -> bool:
    """A PDF or a word processor's file that is not, or no longer, as LexReader exported it."""
    return _ends_of(path)[0].startswith(_DOCUMENT_OPENINGS) and not is_export(path)


def _ends_of(path: str | Path) -> tuple[bytes, bytes]:
    with suppress(OSError, ValueError):
        if Path(path).is_file():  # opening a pipe would wait for ever
            with Path(path).open("rb") as file:
                opening = file.read(_SIGNED_WITHIN)
                file.seek(max(file.seek(0, 2) - _SIGNED_WITHIN, 0))
                return opening, file.read()
    return b"", b""

"""The one table of export formats. A writer is imported only when it is used."""

from importlib import import_module
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from lexreader.core.errors import ExportError
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.export.content import ExportContent


class ExportFormat(NamedTuple):
    """A format that a decision can be written in, and what it can hold."""

    title: str
    extensions: tuple[str, ...]  # the first is the one that is written
    module: str  # in this package, with `write(content) -> bytes`
    description: str
    joins: bool = False  # several decisions go into one file
    binary: bool = False
    has_header: bool = False  # its module's `header(with_highlights)` comes once, before all decisions
    holds_citations: bool = False
    is_list: bool = False  # a JSON array, so that joining decisions merges their arrays
    has_pages: bool = False  # it marks the original's pages or sets new ones, in a process of its own

    @property
    def extension(self) -> str:
        return self.extensions[0]

    def write(self, content: "ExportContent") -> bytes:
        written: bytes = import_module(f"{__package__}.{self.module}").write(content)
        return written

    def preamble(self, with_highlights: bool) -> bytes:
        """What a file holds once, before its first decision."""
        if not self.has_header:
            return b""
        header: bytes = import_module(f"{__package__}.{self.module}").header(with_highlights)
        return header


EXPORT_FORMATS = {
    "docx": ExportFormat(
        "Word",
        (".docx",),
        "docx.writer",
        _("A style for each part, real headings and footnotes, and your notes as comments."),
        binary=True,
    ),
    "pdf": ExportFormat(
        "PDF",
        (".pdf",),
        "pdf.writer",
        _("The text set on pages, with each part tinted."),
        binary=True,
        has_pages=True,
    ),
    "html": ExportFormat(
        _("Web page"), (".html", ".htm"), "html", _("One self-contained page, with a switch for each part.")
    ),
    "md": ExportFormat("Markdown", (".md", ".markdown"), "markdown", _("Plain text for a notes app.")),
    "csv": ExportFormat(
        "CSV",
        (".csv",),
        "csv",
        _("A row for each sentence, for a spreadsheet, R or pandas."),
        joins=True,
        has_header=True,
    ),
    "json": ExportFormat(
        "JSON",
        (".json",),
        "json",
        _("Sentences with offsets and confidence, for programs."),
        holds_citations=True,
    ),
    "jsonl": ExportFormat(
        "JSON Lines",
        (".jsonl",),
        "json",
        _("The same as JSON, on one line."),
        joins=True,
        holds_citations=True,
    ),
    "akn": ExportFormat(
        "Akoma Ntoso", (".xml", ".akn"), "akoma_ntoso", _("The OASIS standard XML for legal documents.")
    ),
    "ris": ExportFormat(
        "RIS", (".ris",), "ris", _("The decision’s details alone, for Zotero or EndNote."), joins=True
    ),
    "csl": ExportFormat(
        "CSL-JSON",
        (".csl.json",),
        "csl",
        _("The decision’s details alone, for Zotero or Pandoc."),
        joins=True,
        is_list=True,
    ),
}


def format_named(name: str) -> ExportFormat:
    if name not in EXPORT_FORMATS:
        raise ExportError(
            _("There is no format called “{name}”; choose from {known}.").format(
                name=name, known=", ".join(EXPORT_FORMATS)
            )
        )
    return EXPORT_FORMATS[name]


def format_for(path: str | Path) -> str | None:
    """The name of the format that the file's extension stands for."""
    suffixes = PurePath(str(path).lower()).suffixes
    by_extension = {one: name for name, format in EXPORT_FORMATS.items() for one in format.extensions}
    return by_extension.get("".join(suffixes[-2:])) or by_extension.get("".join(suffixes[-1:]))

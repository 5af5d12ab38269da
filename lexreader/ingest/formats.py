"""The formats that LexReader opens, and the one way in for a file of any of them."""

import hashlib
import re
import stat
from collections.abc import Callable
from dataclasses import replace
from enum import Flag, auto
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from lexreader.core.document import SO_FAR, Document
from lexreader.core.errors import Cancelled, LexReaderError, UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.content import OPENING, Content
from lexreader.ingest.limits import MAX_FILE_BYTES
from lexreader.ingest.options import ReadOptions
from lexreader.paths import long_path


class Holds(Flag):
    """What a format can give besides text, paragraph numbers and star pages."""

    NOTHING_MORE = 0
    STRUCTURE = auto()  # headings, quotations, tables, emphasis and linked footnotes
    PAGES = auto()  # and where each line stands on them
    METADATA = auto()  # Document.declared


class Format(NamedTuple):
    """A kind of file that LexReader reads."""

    name: str  # as in Document.format
    description: str
    extensions: tuple[str, ...]  # lower case, with the dot
    holds: Holds
    recognises: Callable[[Content], object]
    reader: str  # "module:function" within this package, imported when a file first needs it
    arguments: Callable[[Content], tuple[object, ...]]

    @property
    def module(self) -> str:
        return f"{__package__}.{self.reader.partition(':')[0]}"

    def read(self, content: Content) -> Document:
        read: Callable[..., Document] = getattr(import_module(self.module), self.reader.partition(":")[2])
        return read(*self.arguments(content))


class Refusal(NamedTuple):
    """A kind of file that LexReader knows but does not read."""

    recognises: Callable[[Content], object]
    message: str

    def read(self, content: Content) -> Document:
        raise UnreadableFile(self.message)


def _unsupported(name: str, recognises: Callable[[Content], object]) -> Refusal:
    return Refusal(
        recognises,
        _("It is {name}, which LexReader does not read; save it as DOCX or PDF.").format(name=name),
    )


def _opens_with(signature: bytes) -> Callable[[Content], bool]:
    return lambda file: file.data.startswith(signature)


_PDF = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_WEB_ARCHIVE = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){1,9}?Content-Type:\s*multipart/related", re.IGNORECASE
)
_FLAT_ODT = re.compile(r"<(?:\w+:)?document\s[^<>]*opendocument")
# "[1] The appellant" and "{¶ 1}" are text.
_JSON = re.compile(
    r"""\s*+(?://[^\n]*\s*+)?(?:\[\s*+)*+\{\s*+(?:"[^"\n]*"\s*:|\}\s*\]?\s*$)
      | \s*+\[\s*+(?:(?:"[^"]*"|[-\d.]+)\s*,[^\]]*)?\]\s*$""",
    re.VERBOSE,
)

# The first row that recognises a file takes it. Rows that look at its text come after the binary kinds.
_KINDS: tuple[Format | Refusal, ...] = (
    _unsupported(_("a WordPerfect file"), _opens_with(b"\xffWPC")),
    _unsupported(_("a PostScript file"), _opens_with(b"%!PS")),
    _unsupported(_("a DjVu file"), _opens_with(b"AT&TFORM")),
    _unsupported(_("a Safari web archive"), _opens_with(b"bplist00")),
    _unsupported(_("a Word 2 file"), _opens_with(b"\xdb\xa5\x2d\x00")),
    _unsupported(_("a Windows Write file"), _opens_with(b"\x31\xbe\x00\x00")),
    _unsupported(_("an EPUB book"), lambda file: file.has_media_type(b"epub")),
    _unsupported(_("a Hangul file"), lambda file: file.has_media_type(b"hwp")),
    _unsupported(_("a Pages file"), lambda file: file.has_part("Index/Document.iwa")),
    Refusal(
        lambda file: file.has_part("xl/workbook.xml", "ppt/presentation.xml")
        or (file.has_media_type(b"opendocument") and not file.has_media_type(b"opendocument.text")),
        _("It is a spreadsheet, presentation or drawing, not a text document."),
    ),
    Format(
        "docx", "Word", (".docx", ".docm"), Holds.STRUCTURE,
        lambda file: file.has_part("_rels/.rels", "word/document.xml"),
        "office.docx:read_docx", lambda file: (file.package,),
    ),
    Format(
        "odt", _("OpenDocument Text"), (".odt",), Holds.STRUCTURE,
        lambda file: file.has_part("content.xml") or file.has_media_type(b"opendocument.text"),
        "office.odt:read_odt", lambda file: (file.package,),
    ),
    Refusal(lambda file: file.is_zip, _("It is a ZIP archive; unpack it and open the decision inside.")),
    Format(
        "doc", "Word 97-2003", (".doc",), Holds.STRUCTURE,
        _opens_with(b"\xd0\xcf\x11\xe0"),
        "office.doc:read_doc", lambda file: (file.data,),
    ),
    Format(
        "rtf", _("Rich Text"), (".rtf",), Holds.STRUCTURE,
        lambda file: _RTF.match(file.data),
        "office.rtf:read_rtf", lambda file: (file.data,),
    ),
    Format(
        "pdf", "PDF", (".pdf",), Holds.STRUCTURE | Holds.PAGES,
        lambda file: file.data.startswith(b"%PDF") or _PDF.search(file.data, 0, 1024),
        "pdf.reader:read_pdf", lambda file: (file.data, file.options),
    ),
    Format(
        "html", _("Web archive"), (".mht", ".mhtml"), Holds.STRUCTURE,
        lambda file: _WEB_ARCHIVE.match(file.data, 0, OPENING),
        "html.reader:read_web_archive", lambda file: (file.data,),
    ),
    Format(
        "json", "JSON", (".json",), Holds.STRUCTURE | Holds.METADATA,
        lambda file: _JSON.match(file.text, 0, OPENING),
        "json_decisions:read_json", lambda file: (file.text,),
    ),
    Format(
        "odt", _("Flat OpenDocument Text"), (".fodt",), Holds.STRUCTURE,
        lambda file: file.markup == "xml" and _FLAT_ODT.search(file.text, 0, OPENING),
        "office.odt:read_flat_odt", lambda file: (file.text,),
    ),
    Format(
        "xml", "XML", (".xml", ".akn"), Holds.STRUCTURE | Holds.METADATA,
        lambda file: file.markup == "xml",
        "xml.reader:read_xml", lambda file: (file.text,),
    ),
    Format(
        "html", _("Web page"), (".html", ".htm", ".xhtml"), Holds.STRUCTURE,
        lambda file: file.markup == "html",
        "html.reader:read_page", lambda file: (file.text,),
    ),
    Format(
        "txt", _("Plain text"), (".txt", ".text"), Holds.NOTHING_MORE,
        lambda file: True,
        "prose.plain:read_pages", lambda file: (file.text,),
    ),
)  # fmt: skip
FORMATS = tuple(sorted((kind for kind in _KINDS if isinstance(kind, Format)), key=lambda it: it.description))


def read_file(path: str | Path, options: ReadOptions = ReadOptions()) -> Document:  # noqa: B008
    """Read a file. Its content decides the format, not its name. Every failure is an UnreadableFile."""
    data = file_bytes(path)
    try:
        return replace(read_bytes(data, options), source=str(path))
    except (LexReaderError, Cancelled):
        raise
    except RecursionError as error:
        raise UnreadableFile(_("Its contents are nested too deeply to be read.")) from error
    except MemoryError as error:
        raise UnreadableFile(_("There is not enough memory to read it.")) from error
    except ImportError as error:
        raise UnreadableFile(
            _("Reading it needs {name}, which is missing; reinstall LexReader.").format(name=error.name)
        ) from error
    except Exception as error:
        # Offsets and counts in a damaged file lead a parser anywhere.
        raise UnreadableFile(_("It is damaged or cut short; download or save it again.")) from error


def file_bytes(path: str | Path) -> bytes:
    """A file's content, or an UnreadableFile that says why there is none."""
    try:
        status = long_path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableFile(_("It is a folder, not a file."))
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile(_("It is a device or a pipe, not a file."))
        if status.st_size > MAX_FILE_BYTES:
            raise UnreadableFile(
                _("It is larger than {max_file_bytes} MB, which is the limit.").format(
                    max_file_bytes=MAX_FILE_BYTES // 10**6
                )
            )
        data = long_path(path).read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UnreadableFile(_("There is no such file.")) from error
    except PermissionError as error:
        raise UnreadableFile(
            _("You have no permission to read it, or another program has locked it.")
        ) from error
    except OSError as error:
        raise UnreadableFile(
            _("It could not be read: {strerror}.").format(strerror=error.strerror)
        ) from error
    if not data:
        raise UnreadableFile(_("The file is empty."))
    return data


def read_bytes(data: bytes, options: ReadOptions = ReadOptions()) -> Document:  # noqa: B008
    """Read a file's content. Unlike read_file, this lets a parser's own errors through."""
    digest, show = hashlib.sha256(data).hexdigest(), options.preview

    def preview(document: Document) -> None:
        if show:
            show(replace(document, file_digest=digest + SO_FAR, highlights=()))

    content = Content(data, replace(options, preview=preview) if show else options)
    document = next(kind for kind in _KINDS if kind.recognises(content)).read(content)
    return replace(document, file_digest=digest)

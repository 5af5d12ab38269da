"""The formats that LexReader opens, and the one way in for a file of any of them."""

import hashlib
import re
import stat
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexreader.core.document import Document
from lexreader.core.errors import Cancelled, LexReaderError, UnreadableFile
from lexreader.ingest.limits import MAX_FILE_BYTES
from lexreader.ingest.options import ReadOptions


class Format(NamedTuple):
    name: str  # as in Document.format
    description: str
    extensions: tuple[str, ...]  # lower case, with the dot


FORMATS = (
    Format("pdf", "PDF", (".pdf",)),
    Format("docx", "Word", (".docx", ".docm")),
    Format("doc", "Word 97-2003", (".doc",)),
    Format("rtf", "Rich Text", (".rtf",)),
    Format("odt", "OpenDocument Text", (".odt", ".fodt")),
    Format("html", "Web page", (".html", ".htm", ".xhtml", ".mht", ".mhtml")),
    Format("xml", "XML", (".xml", ".akn")),
    Format("txt", "Plain text", (".txt", ".text")),
)

_UNSUPPORTED = {
    b"\xffWPC": "a WordPerfect file",
    b"%!PS": "a PostScript file",
    b"AT&TFORM": "a DjVu file",
    b"bplist00": "a Safari web archive",
    b"\xdb\xa5\x2d\x00": "a Word 2 file",
    b"\x31\xbe\x00\x00": "a Windows Write file",
}
_PDF = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_WEB_ARCHIVE = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){1,9}?Content-Type:\s*multipart/related", re.IGNORECASE
)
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
_OPENING = 20_000


def read_file(path: str | Path, options: ReadOptions = ReadOptions()) -> Document:  # noqa: B008
    """The content decides the format, not the name. Every failure is an UnreadableFile."""
    data = file_bytes(path)
    try:
        return replace(read_bytes(data, options), source=str(path))
    except (LexReaderError, Cancelled):
        raise
    except RecursionError as error:
        raise UnreadableFile("Its contents are nested too deeply to be read.") from error
    except MemoryError as error:
        raise UnreadableFile("There is not enough memory to read it.") from error
    except ImportError as error:
        raise UnreadableFile(
            f"Reading it needs {error.name}, which is missing; reinstall LexReader."
        ) from error
    except Exception as error:
        # Offsets and counts in a damaged file lead a parser anywhere.
        raise UnreadableFile("It is damaged or cut short; download or save it again.") from error


def file_bytes(path: str | Path) -> bytes:
    try:
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableFile("It is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile("It is a device or a pipe, not a file.")
        if status.st_size > MAX_FILE_BYTES:
            raise UnreadableFile(f"It is larger than {MAX_FILE_BYTES // 10**6} MB, which is the limit.")
        data = Path(path).read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UnreadableFile("There is no such file.") from error
    except PermissionError as error:
        raise UnreadableFile(
            "You have no permission to read it, or another program has locked it."
        ) from error
    except OSError as error:
        raise UnreadableFile(f"It could not be read: {error.strerror}.") from error
    if not data:
        raise UnreadableFile("The file is empty.")
    return data


def read_bytes(data: bytes, options: ReadOptions = ReadOptions()) -> Document:  # noqa: B008
    return replace(_read(data, options), file_digest=hashlib.sha256(data).hexdigest())


def _read(data: bytes, options: ReadOptions) -> Document:
    for signature, name in _UNSUPPORTED.items():
        if data.startswith(signature):
            raise UnreadableFile(f"It is {name}, which LexReader does not read; save it as DOCX or PDF.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from lexreader.ingest.office.package import read_package

        return read_package(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from lexreader.ingest.office.doc import read_doc

        return read_doc(data)
    if _RTF.match(data):
        from lexreader.ingest.office.rtf import read_rtf

        return read_rtf(data)
    if data.startswith(b"%PDF") or _PDF.search(data, 0, 1024):
        from lexreader.ingest.pdf.reader import read_pdf

        return read_pdf(data, options)
    if _WEB_ARCHIVE.match(data, 0, _OPENING):
        from lexreader.ingest.html.reader import page_in_archive, read_html

        return read_html(page_in_archive(data))
    return _read_characters(data)


def _markup_of(text: str) -> str | None:
    first = _FIRST_TAG.match(text, 0, _OPENING)
    tag = first[1] if first else ""
    if _HTML.search(text, 0, first.end() if first else 1000):
        return "html"
    if text[:_OPENING].lstrip().startswith("<?xml"):
        return "xml"
    html_tags = len(_HTML_BREAK.findall(text, 0, _OPENING))
    # "<Name redacted> appeals" is text.
    if tag and ("</" in text or html_tags):
        return "html" if _HTML_TAG.fullmatch(tag) else "xml"
    return "html" if html_tags >= 3 else None


def _read_characters(data: bytes) -> Document:
    from lexreader.ingest.charset import decode

    text = decode(data).lstrip("\ufeff")
    markup = _markup_of(text)
    if markup == "xml":
        from lexreader.ingest.xml.reader import read_xml

        return read_xml(text)
    if markup == "html":
        from lexreader.ingest.html.reader import read_page

        return read_page(text)
    from lexreader.ingest.prose.plain import read_pages

    return read_pages(text)

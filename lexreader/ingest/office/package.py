"""Word and OpenDocument files are ZIP archives of XML."""

import io
import zipfile
from xml.etree.ElementTree import Element

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.limits import MAX_INFLATED_BYTES
from lexreader.ingest.xml.parsing import parse_part

ENCRYPTED = "It is encrypted; open it with its password in a word processor and save a copy without one."
_NOT_TEXT = "It is a spreadsheet, presentation or drawing, not a text document."


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except zipfile.BadZipFile as error:
            raise UnreadableFile("It is cut short or damaged; download or save it again.") from error
        self._members = {info.filename.replace("\\", "/").lower(): info for info in self._archive.infolist()}
        self._inflated = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        member = self._members[name.lower()]
        if member.flag_bits & 1:
            raise UnreadableFile(ENCRYPTED)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableFile("It is packed in a way that word processors do not use; save it again.")
        self._inflated += member.file_size
        if self._inflated > MAX_INFLATED_BYTES:
            raise UnreadableFile(
                f"It unpacks to more than {MAX_INFLATED_BYTES // 10**6} MB, which is the limit."
            )
        # Asking for the declared size stops an archive that lies about it.
        with self._archive.open(member) as stream:
            return stream.read(member.file_size + 1)

    def xml(self, name: str) -> Element:
        """An absent part is an empty one."""
        return parse_part(self.read(name) if name in self else b"<absent/>")


def read_package(data: bytes) -> Document:
    package = Package(data)
    kind = package.read("mimetype") if "mimetype" in package else b""
    if b"opendocument.text" in kind or (not kind and "content.xml" in package):
        from lexreader.ingest.office.odt import read_odt

        return read_odt(package)
    if b"opendocument" in kind or "xl/workbook.xml" in package or "ppt/presentation.xml" in package:
        raise UnreadableFile(_NOT_TEXT)
    if b"epub" in kind or b"hwp" in kind or "Index/Document.iwa" in package:
        name = "an EPUB book" if b"epub" in kind else "a Hangul file" if kind else "a Pages file"
        raise UnreadableFile(f"It is {name}, which LexReader does not read; save it as DOCX or PDF.")
    if "_rels/.rels" in package or "word/document.xml" in package:
        from lexreader.ingest.office.docx import read_docx

        return read_docx(package)
    raise UnreadableFile("It is a ZIP archive; unpack it and open the decision inside.")

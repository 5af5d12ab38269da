"""Word and OpenDocument files are ZIP archives of XML."""

import io
import zipfile
from functools import cached_property
from xml.etree.ElementTree import Element

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.limits import MAX_INFLATED_BYTES
from lexreader.ingest.xml.parsing import parse_part

ENCRYPTED = _("It is encrypted; open it with its password in a word processor and save a copy without one.")


class Package:
    """An archive's parts by name, unpacked within the limit on size."""

    def __init__(self, data: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except zipfile.BadZipFile as error:
            raise UnreadableFile(_("It is cut short or damaged; download or save it again.")) from error
        self._members = {info.filename.replace("\\", "/").lower(): info for info in self._archive.infolist()}
        self._inflated = 0

    @cached_property
    def media_type(self) -> bytes:
        """What OpenDocument, EPUB and their like say that they are."""
        return self.read("mimetype") if "mimetype" in self else b""

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        member = self._members[name.lower()]
        if member.flag_bits & 1:
            raise UnreadableFile(ENCRYPTED)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableFile(_("It is packed in a way that word processors do not use; save it again."))
        self._inflated += member.file_size
        if self._inflated > MAX_INFLATED_BYTES:
            raise UnreadableFile(
                _("It unpacks to more than {max_inflated_bytes} MB, which is the limit.").format(
                    max_inflated_bytes=MAX_INFLATED_BYTES // 10**6
                )
            )
        # Asking for the declared size stops an archive that lies about it.
        with self._archive.open(member) as stream:
            return stream.read(member.file_size + 1)

    def xml(self, name: str) -> Element:
        """An absent part is an empty one."""
        return parse_part(self.read(name) if name in self else b"<absent/>")

"""The record, beside a batch's output, of what is already written. It lasts until the batch ends."""

import os
import struct
import sys
import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lexreader.app.batch.inputs import Input
from lexreader.core.errors import ExportError
from lexreader.i18n import _

_ENTRY = struct.Struct("<16sQQI")


class Extent(NamedTuple):
    """Where one result stands in the output, with its checksum."""

    offset: int
    length: int
    checksum: int

    def is_in(self, file: BinaryIO) -> bool:
        """After a power cut, the journal may be ahead of the file."""
        file.seek(self.offset)
        content = file.read(self.length)
        return len(content) == self.length and zlib.crc32(content) == self.checksum


class Journal:
    """An entry counts only for the same file, unchanged, under the same circumstances. It holds no text."""

    def __init__(self, path: Path, resume_key: str, fresh: bool) -> None:
        self._path = path
        self._circumstances = resume_key
        self._file = open_kept(path)
        try:
            _lock(self._file)
        except (BlockingIOError, PermissionError) as error:
            self._file.close()
            raise ExportError(_("Another LexReader batch is writing to the same output.")) from error
        except OSError:
            pass  # some network drives have no locks
        recorded = b"" if fresh else self._file.read()
        whole = len(recorded) - len(recorded) % _ENTRY.size
        self._extents = {key: Extent(*extent) for key, *extent in _ENTRY.iter_unpack(recorded[:whole])}
        self._file.truncate(whole)
        self._file.seek(whole)

    def extent_of(self, input: Input) -> Extent | None:
        return self._extents.get(self._key(input)) if self._extents else None

    def record(self, input: Input, offset: int, content: bytes) -> Extent:
        extent = Extent(offset, len(content), zlib.crc32(content))
        self._file.write(_ENTRY.pack(self._key(input), *extent))
        self._file.flush()
        return extent

    def close(self, keep: bool) -> None:
        with suppress(OSError):
            self._file.close()
        if not keep:
            self._path.unlink(missing_ok=True)

    def _key(self, input: Input) -> bytes:
        facts = self._circumstances, str(Path(input.source).absolute()), input
        return blake2b(ascii(facts).encode(), digest_size=16).digest()


def open_kept(path: Path) -> BinaryIO:
    """To read and write, made if missing. Its name is foreseeable, so a link in its place is refused."""
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
    return os.fdopen(os.open(path, flags, 0o666), "r+b")


def _lock(file: BinaryIO) -> None:
    """It ends with the process, however that ends."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

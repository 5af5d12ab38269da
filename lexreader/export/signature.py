"""Telling LexReader's own exports from the user's files, so that neither is mistaken for the other."""

import re
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from lexreader.paths import long_path

# Every export says near its start or its end where it came from. The data formats are known by their opening.
SIGNATURE = "Exported by LexReader"
_DATA_OPENINGS = (
    b'{"schema": 1, "source": ',
    b'\xef\xbb\xbf"source","language","model",',
    b'\xef\xbb\xbf"title","court","date","number","citation","result","issue",',
)
_SIGNED_WITHIN = 256
_CHECKSUM = re.compile(rb"<!-- %s, checksum ([0-9a-f]{8}) -->\r?\n?" % SIGNATURE.encode())


def signed(markup: str) -> bytes:
    """HTML, XML or Markdown with a closing comment, whose checksum shows if it has been edited since."""
    content = markup.encode()
    return content + f"<!-- {SIGNATURE}, checksum {crc32(content):08x} -->\n".encode()


def is_export(path: str | Path) -> bool:
    """Whether LexReader wrote the file, so that a batch does not take it for a decision."""
    opening, ending = _ends_of(path)
    return opening.startswith(_DATA_OPENINGS) or SIGNATURE.encode() in opening + ending


def holds_users_work(path: str | Path) -> bool:
    """Whether replacing the file would lose work: it is neither empty nor an export as it was written."""
    try:
        if not long_path(path).is_file() or not long_path(path).stat().st_size:
            return False
        return not is_export(path) or _is_edited(long_path(path))
    except ValueError:  # no file can have such a name
        return False
    except OSError:
        return True


def _is_edited(path: Path) -> bool:
    if not _CHECKSUM.search(_ends_of(path)[1]):
        return False
    content = path.read_bytes()
    *_, found = _CHECKSUM.finditer(content)
    return found.end() < len(content) or int(found[1], 16) != crc32(content[: found.start()])


def _ends_of(path: str | Path) -> tuple[bytes, bytes]:
    with suppress(OSError, ValueError):
        if long_path(path).is_file():  # opening a pipe would wait for ever
            with long_path(path).open("rb") as file:
                opening = file.read(_SIGNED_WITHIN)
                file.seek(max(file.seek(0, 2) - _SIGNED_WITHIN, 0))
                return opening, file.read()
    return b"", b""

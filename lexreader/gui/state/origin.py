"""An open decision's file: which version of it is shown, and whether the library may store it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lexreader.app.library.saved import Storing
from lexreader.paths import long_path

FileVersion = tuple[int, int, int, int]


@dataclass
class Origin:
    """Where an open decision came from."""

    file: Path | None = None  # watched for changes, even while a stored copy stands in for it
    version: FileVersion | None = None  # of the file, from just before it was read
    storing: Storing = Storing.ALWAYS
    practice: bool = False  # the tour's sample, whose corrections are thrown away
    unreadable: str = ""  # why the file could not be read, while its earlier text stands in for it
    replaces: str | None = None  # after a change to the file, the id of the decision that was shown before
    restores: str | None = None  # for a tab from before a restart, its decision's id until that is loaded
    unread: bool = False  # such a tab is read only when it is first shown


def version_of(path: Path) -> FileVersion | None:
    """A value that changes whenever the file is written or replaced. None if there is no such file."""
    with suppress(OSError, ValueError):
        status = long_path(path).stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None

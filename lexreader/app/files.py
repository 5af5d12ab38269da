"""Writing a file whole or not at all, and never over an original."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lexreader.core.errors import ExportError
from lexreader.i18n import _
from lexreader.paths import long_path, move_into_place

Identity = tuple[int, int]


def identity_of(path: str | Path) -> Identity | None:
    """The same under any spelling of the file's name, and through any link. None if there is no such file."""
    try:
        status = long_path(path).stat()
    except (OSError, ValueError):
        return None
    # Some network drives give every file the number 0.
    return status.st_dev, status.st_ino or hash(os.path.normcase(os.path.realpath(path)))


def refuse_originals(path: Path, originals: Iterable[str | Path]) -> None:
    if (identity := identity_of(path)) and identity in map(identity_of, originals):
        raise ExportError(
            _("{path} is an original decision, which LexReader never changes.").format(path=path)
        )


def is_stream(path: Path) -> bool:
    """A device or a pipe, such as /dev/stdout, is written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def atomic_write(
    path: Path, originals: Iterable[str | Path] = (), durable: bool = True
) -> Iterator[BinaryIO]:
    """A file that takes the path's place only once it is whole, and never an original's."""
    with writing_to(path):
        refuse_originals(path, originals)
        if is_stream(path):
            with path.open("wb") as stream:
                yield stream
            return
        target = long_path(os.path.realpath(long_path(path)))
        partial = target.parent / f".{os.urandom(6).hex()}.partial"
        try:
            with partial.open("xb") as file:
                keep_permissions(target, partial)
                yield file
                if durable or target.exists():
                    sync(file)
            move_into_place(partial, target)
        finally:
            with suppress(OSError):
                partial.unlink()


def keep_permissions(path: Path, successor: Path) -> None:
    """A file that its owner has made private stays so."""
    with suppress(OSError):
        shutil.copymode(path, successor)


def sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    with in_plain_words(path):
        place = long_path(path)
        if place.is_dir():
            raise ExportError(_("{path} is a folder; give the name of a file to write.").format(path=path))
        # Renaming over a read-only file would succeed.
        if place.exists() and not os.access(place, os.W_OK):
            raise ExportError(_("{path} is read-only, so it was not replaced.").format(path=path))
        yield


@contextmanager
def in_plain_words(path: Path) -> Iterator[None]:
    """Says why the file or folder could not be written."""
    try:
        yield
    except BrokenPipeError:
        raise
    except FileNotFoundError as error:
        raise ExportError(
            _("{path} could not be written: its folder does not exist.").format(path=path)
        ) from error
    except PermissionError as error:
        raise ExportError(
            _("{path} could not be written: you have no permission, or another program has it open.").format(
                path=path
            )
        ) from error
    except OSError as error:
        raise ExportError(
            _("{path} could not be written: {cause}.").format(path=path, cause=error.strerror)
        ) from error

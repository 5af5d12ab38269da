"""Where a batch's results go: down a stream, into one file, or into a folder."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, Protocol

from lexreader.app.batch.inputs import Input
from lexreader.app.batch.journal import Extent, Journal, open_kept
from lexreader.app.files import (
    Identity,
    atomic_write,
    identity_of,
    in_plain_words,
    keep_permissions,
    sync,
    writing_to,
)
from lexreader.core.errors import ExportError
from lexreader.export.signature import holds_users_work
from lexreader.i18n import _
from lexreader.paths import long_path, move_into_place

_LONGEST_NAME = 230  # bytes; file systems allow 255, and a number and an extension follow


class Destination(Protocol):
    """Somewhere that a batch writes its results."""

    def open(self, resume_key: str, fresh: bool) -> None: ...

    def has(self, input: Input) -> bool:
        """Whether an interrupted run has already written it."""

    def write(self, input: Input, content: bytes) -> None: ...

    def close(self, finished: bool) -> None:
        """If the batch is not finished, what it needs to resume is kept."""


class Stream:
    """Results written one after another to a pipe or a device."""

    def __init__(self, stream: BinaryIO, preamble: bytes, is_list: bool = False) -> None:
        self._stream = stream
        self._preamble = preamble
        self._is_list, self._is_open = is_list, False

    def open(self, resume_key: str, fresh: bool) -> None:
        """What has gone down a stream cannot be checked, so there is no resuming."""

    def has(self, input: Input) -> bool:
        return False

    def write(self, input: Input, content: bytes) -> None:
        if self._is_list:
            content = (b",\n" if self._is_open else b"[") + content.strip()[1:-1]
        self._stream.write(self._preamble + content)
        self._stream.flush()
        self._preamble, self._is_open = b"", self._is_list

    def close(self, finished: bool) -> None:
        """It ends a list that it began. The stream itself is the caller's."""
        if self._is_open:
            self._stream.write(b"]\n")


class JoinedFile:
    """Results gather in a hidden file, which takes the output's place at the end."""

    def __init__(self, path: Path, preamble: bytes, inputs: Sequence[Input], is_list: bool = False) -> None:
        self._path, self._is_list = path, is_list
        self._real = long_path(os.path.realpath(long_path(path)))
        hidden = f".lexreader-{sha256(os.fsencode(self._real.name)).hexdigest()[:12]}"
        self._partial = self._real.parent / f"{hidden}.partial"
        self._preamble = preamble
        self._inputs = inputs
        self._extents: dict[str, Extent] = {}

    def open(self, resume_key: str, fresh: bool) -> None:
        with writing_to(self._path):
            self._journal = Journal(self._partial.with_suffix(".journal"), resume_key, fresh)
            self._file = open_kept(self._partial)
            keep_permissions(self._real, self._partial)
            for input in self._inputs:
                if (extent := self._journal.extent_of(input)) and extent.is_in(self._file):
                    self._extents[input.source] = extent
            ends = (offset + length for offset, length, __ in self._extents.values())
            self._file.seek(0)
            self._file.write(self._preamble)
            self._file.truncate(self._file.seek(max(ends, default=len(self._preamble))))

    def has(self, input: Input) -> bool:
        return input.source in self._extents

    def write(self, input: Input, content: bytes) -> None:
        with writing_to(self._path):
            offset = self._file.tell()
            self._file.write(content)
            self._file.flush()
            self._extents[input.source] = self._journal.record(input, offset, content)

    def close(self, finished: bool) -> None:
        keep = bool(self._extents)
        try:
            if finished and self._extents:
                with writing_to(self._path):
                    self._put_in_place()
                keep = False
        finally:
            with suppress(OSError):  # a full disk has been reported already
                self._file.close()
            if not keep:
                self._partial.unlink(missing_ok=True)
            self._journal.close(keep)

    def _put_in_place(self) -> None:
        extents = [self._extents[input.source] for input in self._inputs if self.has(input)]
        ends = [len(self._preamble), *(offset + length for offset, length, __ in extents)]
        if [extent.offset for extent in extents] == ends[:-1] and not self._is_list:
            sync(self._file)
            self._file.close()
            move_into_place(self._partial, self._real)
            return
        # Lists are to be merged, or files were added, changed or removed between the runs.
        with atomic_write(self._path) as file:
            ordered = Stream(file, self._preamble, self._is_list)
            for input in filter(self.has, self._inputs):
                extent = self._extents[input.source]
                self._file.seek(extent.offset)
                ordered.write(input, self._file.read(extent.length))
            ordered.close(finished=True)


class Folder:
    """A file for each input, under the input's own name and subfolder: a.pdf gives a.pdf.html."""

    def __init__(self, path: Path, extension: str, inputs: Sequence[Input]) -> None:
        self._path = path
        self._names = _output_names(path, extension, inputs)
        self._journal_path = long_path(path / f".lexreader{extension}.journal")
        self._written = False

    def open(self, resume_key: str, fresh: bool) -> None:
        if long_path(self._path).exists() and not long_path(self._path).is_dir():
            raise ExportError(
                _("{path} is a file, and several decisions in this format need a folder.").format(
                    path=self._path
                )
            )
        self._made = not long_path(self._path).exists()
        with in_plain_words(self._path):
            long_path(self._path).mkdir(parents=True, exist_ok=True)
            self._journal = Journal(self._journal_path, resume_key, fresh)

    def has(self, input: Input) -> bool:
        if extent := self._journal.extent_of(input):
            with suppress(OSError), long_path(self._path / self._names[input.source]).open("rb") as file:
                self._written = True
                return extent.is_in(file)
        return False

    def write(self, input: Input, content: bytes) -> None:
        path = self._path / self._names[input.source]
        with writing_to(path):
            long_path(path.parent).mkdir(parents=True, exist_ok=True)
            # Waiting for the disk would hold up every core, and resuming checks each file anyway.
            with atomic_write(path, durable=False) as file:
                file.write(content)
            self._journal.record(input, 0, content)
        self._written = True

    def close(self, finished: bool) -> None:
        self._journal.close(keep=self._written and not finished)
        if self._made and not self._written:
            with suppress(OSError):
                self._path.rmdir()


def _output_names(folder: Path, extension: str, inputs: Sequence[Input]) -> dict[str, str]:
    """No two alike, even on a file system that ignores case, and none that holds the user's own work."""
    originals = {identity_of(input.source) for input in inputs}
    taken: set[str] = set()
    numbers: dict[str, int] = {}
    names = {}
    for input in inputs:
        subfolder, slash, stem = input.name.rpartition("/")
        while len(os.fsencode(stem)) > _LONGEST_NAME:
            stem = stem[:-1]
        stem = subfolder + slash + stem
        name = stem + extension
        while _folded(name) in taken or _is_kept(folder / name, originals):
            numbers[stem] = numbers.get(stem, 1) + 1
            name = f"{stem} ({numbers[stem]}){extension}"
        taken.add(_folded(name))
        names[input.source] = name
    return names


def _is_kept(path: Path, originals: set[Identity | None]) -> bool:
    identity = identity_of(path)
    return identity is not None and (identity in originals or holds_users_work(path))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()

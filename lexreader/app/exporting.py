"""Writing a segmented decision to a file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from lexreader.app.titles import title_of
from lexreader.core.errors import ExportError
from lexreader.core.segmentation import Segmentation
from lexreader.export.formats import EXPORT_FORMATS


def render(segmentation: Segmentation, format: str) -> bytes:
    return EXPORT_FORMATS[format].write(segmentation, title_of(segmentation.document))


def export(segmentation: Segmentation, path: str | Path, format: str) -> None:
    with replacing(Path(path), [segmentation.source] if segmentation.source else []) as file:
        file.write(render(segmentation, format))


@contextmanager
def replacing(path: Path, originals: Iterable[str | Path]) -> Iterator[BinaryIO]:
    """A file that takes the path's place only once it is whole, and never an original's."""
    for original in originals if path.exists() else ():
        with suppress(OSError):
            if path.samefile(original):
                raise ExportError(f"{path} is an original decision, which LexReader never changes.")
    partial = path.parent / f".{token_hex(6)}.partial"
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise ExportError(f"{path} could not be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()

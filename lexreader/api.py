"""The Python interface. Import it from `lexreader` itself."""

import atexit
import os
from pathlib import Path

from lexreader.app import segmenting
from lexreader.app.models import load_model
from lexreader.core.errors import LexReaderError as LexReaderError
from lexreader.core.errors import UnreadableFile as UnreadableFile
from lexreader.core.labels import Label as Label
from lexreader.core.labels import Part as Part
from lexreader.core.segmentation import Segment as Segment
from lexreader.core.segmentation import Segmentation as Segmentation
from lexreader.core.segmentation import Sentence as Sentence
from lexreader.ingest.isolation import IsolatedReader
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.plain import read_text

# By process: a forked worker must not share its parent's pipes.
_readers: dict[int, IsolatedReader] = {}


def segment(
    path: str | Path,
    *,
    model: str | None = None,
    password: str | None = None,
    ocr_language: str | None = None,
) -> Segmentation:
    """Label each sentence of the decision in a file. Raises UnreadableFile, which names the cause."""
    reader = _readers.setdefault(os.getpid(), IsolatedReader())
    reader.start()
    loaded = load_model(model)
    return segmenting.segment(reader.read(path, ReadOptions(password, ocr_language)), loaded)


def segment_text(text: str, *, model: str | None = None) -> Segmentation:
    """Label each sentence of a text. Offsets are into the result's `text`, whose white space is tidied."""
    return segmenting.segment(read_text(text), load_model(model))


@atexit.register
def _close_reader() -> None:
    if reader := _readers.get(os.getpid()):
        reader.close()

"""What a caller can tell a reader."""

from collections.abc import Callable
from dataclasses import dataclass

from lexreader.core.document import Document
from lexreader.core.progress import Progress, silent


@dataclass(frozen=True)
class ReadOptions:
    """A password, a language for OCR, and whom to tell how the reading goes."""

    password: str | None = None
    ocr_language: str | None = None  # Tesseract's name, such as "deu"; None works it out
    progress: Progress = silent
    # A slow reader calls this with the pages read so far, so that there is something to read meanwhile.
    preview: Callable[[Document], None] | None = None

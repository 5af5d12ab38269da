"""LexReader: court decisions, colour-coded by function.

The names below load on first use, so that the window and the parser's process start without NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexreader.api import (
        Authority,
        ExportError,
        KeyRole,
        KeySentences,
        Label,
        LexReaderError,
        Opinion,
        OpinionKind,
        Part,
        Result,
        ResultKind,
        Segment,
        Segmentation,
        Sentence,
        Standing,
        UnreadableFile,
        Voice,
        citations,
        cite,
        import_share,
        save,
        save_references,
        segment,
        segment_text,
        share,
    )

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # `from lexreader import paths` asks here first, and must fall through to the submodule.
    if name in __all__:
        return getattr(import_module("lexreader.api"), name)
    raise AttributeError(f"module 'lexreader' has no attribute {name!r}")


__all__ = [
    "Authority",
    "ExportError",
    "KeyRole",
    "KeySentences",
    "Label",
    "LexReaderError",
    "Opinion",
    "OpinionKind",
    "Part",
    "Result",
    "ResultKind",
    "Segment",
    "Segmentation",
    "Sentence",
    "Standing",
    "UnreadableFile",
    "Voice",
    "citations",
    "cite",
    "import_share",
    "save",
    "save_references",
    "segment",
    "segment_text",
    "share",
]

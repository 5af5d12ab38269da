"""The Python interface. Import it from `lexreader` itself."""

import atexit
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from lexreader.app import export
from lexreader.app.headless import segment_as_saved
from lexreader.app.library.readonly import Saved, read_saved
from lexreader.app.models.store import load_model
from lexreader.core.citation import Authority as Authority
from lexreader.core.citation import Standing as Standing
from lexreader.core.document import Document, Span
from lexreader.core.errors import ExportError as ExportError
from lexreader.core.errors import LexReaderError as LexReaderError
from lexreader.core.errors import UnreadableFile as UnreadableFile
from lexreader.core.labels import Label as Label
from lexreader.core.labels import Part as Part
from lexreader.core.opinion import Opinion as Opinion
from lexreader.core.opinion import OpinionKind as OpinionKind
from lexreader.core.result import Result as Result
from lexreader.core.result import ResultKind as ResultKind
from lexreader.core.segmentation import Segment as Segment
from lexreader.core.segmentation import Segmentation as Segmentation
from lexreader.core.segmentation import Sentence as Sentence
from lexreader.core.voice import Voice as Voice
from lexreader.export.hand_out import HandOut
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.prose.plain import read_pages
from lexreader.ingest.sandbox.client import IsolatedReader
from lexreader.model.model import Model

# By process: a forked worker must not share its parent's pipes.
_readers: dict[int, IsolatedReader] = {}


@dataclass(frozen=True, repr=False)
class _FromFile(Segmentation):
    # `source` is as it was given, and means another file once the caller has changed folder.
    file: Path | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        """A notebook would print the whole decision."""
        return (
            f"<Segmentation of {self.source or 'a text'}: {len(self.sentences)} sentences, {self.language}>"
        )


def segment(
    path: str | Path,
    *,
    model: str | None = None,
    password: str | None = None,
    ocr_language: str | None = None,
    splitter: str | None = None,
    library: bool = True,
    voices: bool = False,
) -> Segmentation:
    """Label each sentence of the decision in a file. Raises UnreadableFile, which names the cause.

    Your corrections apply if the decision is in your library, unless `library` is false.
    `voices` also says who speaks in each sentence, which is slower.
    """
    reader = _readers.setdefault(os.getpid(), IsolatedReader())
    reader.start()
    loaded = load_model(model)
    return _segment(reader.read(path, ReadOptions(password, ocr_language)), loaded, splitter, library, voices)


def segment_text(
    text: str,
    *,
    model: str | None = None,
    splitter: str | None = None,
    library: bool = True,
    voices: bool = False,
) -> Segmentation:
    """Label each sentence of a text. Offsets are into the result's `text`, whose white space is tidied."""
    return _segment(read_pages(text), load_model(model), splitter, library, voices)


def save(
    decision: Segmentation | str | Path,
    path: str | Path,
    format: str | None = None,
    *,
    parts: Iterable[str] | None = None,
    paragraphs: str | None = None,
    opinion: str | None = None,
    spans: Iterable[tuple[int, int]] | None = None,
    plain: bool = False,
    highlights: bool = False,
    citations: bool = False,
    title: str | None = None,
    password: str | None = None,
    voices: bool = False,
    overwrite: bool = False,
) -> None:
    """Write a labelled decision, or label a file and write it. Without a format, the extension decides.

    `parts` names labels and parts. `highlights` adds those in your library, with their notes.
    `paragraphs` ("12-18, 25"), `opinion` (a judge or a side) and `spans` (offsets) make an extract.
    `plain` leaves out all colours and labels.
    `voices` is for a file; a decision has those that it was labelled with.
    A file of your own is replaced only with `overwrite`.
    """
    if not isinstance(decision, Segmentation):
        decision = segment(decision, password=password, voices=voices)
    if (
        isinstance(decision, _FromFile)
        and decision.file
        and decision.file != Path(decision.source or "").absolute()
    ):
        decision = replace(decision, document=replace(decision.document, source=str(decision.file)))
    annotations, categories, _ = read_saved(decision.document) if highlights else (None, (), {})
    chosen = None if spans is None else tuple(Span(*span) for span in spans)
    export.export(
        decision,
        path,
        format,
        parts=parts,
        highlights=annotations.highlights if annotations else None,
        categories=categories,
        citations=citations,
        title=title,
        hand_out=HandOut(paragraphs, opinion, chosen, plain),
        password=password,
        overwrite=overwrite,
    )


def citations(decision: Segmentation | str | Path) -> list[Authority]:
    """The cases and statutes that the decision cites, those in the court's own reasoning first."""
    from lexreader.app.citations import authorities_of

    return authorities_of(decision if isinstance(decision, Segmentation) else segment(decision))


def _segment(
    document: Document, model: Model, splitter: str | None, library: bool, voices: bool
) -> Segmentation:
    found = segment_as_saved(document, model, read_saved(document) if library else Saved(), splitter, voices)
    file = Path(document.source).absolute() if document.source else None
    return _FromFile(**{one.name: getattr(found, one.name) for one in fields(found)}, file=file)


@atexit.register
def _close_reader() -> None:
    if reader := _readers.get(os.getpid()):
        reader.close()

"""The Python interface. Import it from `lexreader` itself."""

import atexit
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from lexreader.app import export
from lexreader.app.headless import segment_as_saved
from lexreader.app.library.readonly import Saved, read_feedback, read_saved
from lexreader.app.models.store import load_model
from lexreader.core.annotations import Annotations
from lexreader.core.citation import Authority as Authority
from lexreader.core.citation import Standing as Standing
from lexreader.core.document import Document, Span
from lexreader.core.errors import ExportError as ExportError
from lexreader.core.errors import LexReaderError as LexReaderError
from lexreader.core.errors import UnreadableFile as UnreadableFile
from lexreader.core.key_sentences import KeyRole as KeyRole
from lexreader.core.key_sentences import KeySentences as KeySentences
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
from lexreader.export.formats import format_for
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
    # What its brief is composed from: the key sentences before the user's choices, and those choices.
    suggested: KeySentences | None = field(default=None, compare=False)
    annotations: Annotations = field(default_factory=Annotations, compare=False)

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
    brief: bool = False,
) -> Segmentation:
    """Label each sentence of the decision in a file. Raises UnreadableFile, which names the cause.

    Your corrections apply if the decision is in your library, unless `library` is false.
    `voices` also says who speaks in each sentence, which is slower.
    `brief` also finds the key sentences, and brings voices with it.
    """
    reader = _readers.setdefault(os.getpid(), IsolatedReader())
    reader.start()
    loaded = load_model(model)
    return _segment(
        reader.read(path, ReadOptions(password, ocr_language)), loaded, splitter, library, voices, brief
    )


def segment_text(
    text: str,
    *,
    model: str | None = None,
    splitter: str | None = None,
    library: bool = True,
    voices: bool = False,
    brief: bool = False,
) -> Segmentation:
    """Label each sentence of a text. Offsets are into the result's `text`, whose white space is tidied."""
    return _segment(read_pages(text), load_model(model), splitter, library, voices, brief)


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
    brief: bool = False,
    overwrite: bool = False,
) -> None:
    """Write a labelled decision, or label a file and write it. Without a format, the extension decides.

    `parts` names labels and parts. `highlights` adds those in your library, with their notes.
    `paragraphs` ("12-18, 25"), `opinion` (a judge or a side) and `spans` (offsets) make an extract.
    `plain` leaves out all colours and labels.
    `voices` is for a file; a decision has those that it was labelled with.
    `brief` writes the case brief as Word or Markdown, or adds the key sentences to JSON.
    A file of your own is replaced only with `overwrite`.
    """
    if not isinstance(decision, Segmentation):
        decision = segment(decision, password=password, voices=voices, brief=brief)
    if (
        isinstance(decision, _FromFile)
        and decision.file
        and decision.file != Path(decision.source or "").absolute()
    ):
        decision = replace(decision, document=replace(decision.document, source=str(decision.file)))
    chosen = None if spans is None else tuple(Span(*span) for span in spans)
    hand_out = HandOut(paragraphs, opinion, chosen, plain)
    if brief:
        from lexreader.app.brief_files import WRITERS, check_brief_options

        format = format or format_for(path) or ""
        check_brief_options(format, is_extract=bool(hand_out or parts))
        if not decision.brief:
            raise ExportError("This decision has no brief: label it with brief=True.")
        if format in WRITERS["brief"]:
            _save_brief(decision, Path(path), format, title, highlights, overwrite)
            return
    annotations, categories, _ = read_saved(decision.document) if highlights else (None, (), {})
    export.export(
        decision,
        path,
        format,
        parts=parts,
        highlights=annotations.highlights if annotations else None,
        categories=categories,
        citations=citations,
        title=title,
        hand_out=hand_out,
        password=password,
        overwrite=overwrite,
    )


def cite(decision: Segmentation, span: tuple[int, int] | None = None, style: str | None = None) -> str:
    """The decision's citation, with the pinpoint of a span. Without a style, its own lawyers' is used."""
    from lexreader.app.cite import cite
    from lexreader.core.reference import as_text

    return as_text(cite(decision, Span(*span[:2]) if span else None, style))


def save_references(decisions: Iterable[Segmentation], path: str | Path, *, overwrite: bool = False) -> None:
    """Write the decisions' details to one .ris or .csl.json file, for a reference manager."""
    from lexreader.app.references import export_references

    chosen = list(decisions)
    if not overwrite:
        export.refuse_users_work(Path(path), "overwrite=True")
    originals = [one.source for one in chosen if one.source]
    export_references([one.details for one in chosen], Path(path), None, originals)


def citations(decision: Segmentation | str | Path) -> list[Authority]:
    """The cases and statutes that the decision cites, those in the court's own reasoning first."""
    from lexreader.app.citations import authorities_of

    return authorities_of(decision if isinstance(decision, Segmentation) else segment(decision))


def share(
    decisions: str | Path | Iterable[str | Path],
    path: str | Path,
    *,
    collection: str | None = None,
    name: str = "",
    corrections: bool = False,
    highlights: bool = False,
    notes: bool = False,
    briefs: bool = False,
    password: str | None = None,
    overwrite: bool = False,
) -> None:
    """Write the decisions in these files to one .lexshare file, with the work of yours that you ask for.

    For a `collection` of your library, give no files. `name` is what the receiver sees on your work.
    """
    from lexreader.app.sharing import headless
    from lexreader.app.sharing.sending import Included

    reader = _readers.setdefault(os.getpid(), IsolatedReader())
    files = [decisions] if isinstance(decisions, str | Path) else decisions
    documents = [reader.read(file, ReadOptions(password)) for file in files]
    included = Included(corrections, highlights, notes, briefs)
    headless.share(documents, collection, Path(path), included, name, overwrite)


def import_share(path: str | Path, *, own: bool = False) -> str:
    """Merge a .lexshare file into your library, and say what came. `own` takes its work for yours."""
    from lexreader.app.sharing import headless

    return headless.import_share(Path(path), own).summary


def _segment(
    document: Document, model: Model, splitter: str | None, library: bool, voices: bool, brief: bool
) -> Segmentation:
    saved = read_saved(document) if library else Saved()
    feedback = read_feedback(document) if library and brief else ()
    found = segment_as_saved(document, model, saved, splitter, voices, brief, feedback)
    if suggested := found.brief:
        from lexreader.app.brief import with_choices

        found = with_choices(found, saved.annotations)
    file = Path(document.source).absolute() if document.source else None
    values = {one.name: getattr(found, one.name) for one in fields(found)}
    return _FromFile(**values, file=file, suggested=suggested, annotations=saved.annotations)


def _save_brief(
    decision: Segmentation, path: Path, format: str, title: str | None, notes: bool, overwrite: bool
) -> None:
    from lexreader.app.brief import brief_of
    from lexreader.app.brief_files import export_briefs

    annotations = Annotations()
    if isinstance(decision, _FromFile):
        decision, annotations = replace(decision, brief=decision.suggested), decision.annotations
    if title:
        decision = replace(decision, details=decision.details._replace(title=title))
    if not overwrite:
        export.refuse_users_work(path, "overwrite=True")
    export_briefs([brief_of(decision, annotations)], path, format, notes=notes)


@atexit.register
def _close_reader() -> None:
    if reader := _readers.get(os.getpid()):
        reader.close()

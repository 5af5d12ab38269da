"""Corrected decisions as labelled JSON Lines, so that colleagues can pool their work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from lexreader.app.files import atomic_write
from lexreader.app.library.importing import find_or_add_text
from lexreader.app.library.library import Library
from lexreader.app.models.info import counted
from lexreader.app.training.examples import corrections_of, document_of, gold_on, runs_of, spans_of
from lexreader.app.training.jsonl import labelled_line, read_labelled
from lexreader.core import corrections
from lexreader.core.annotations import Annotations, Correction
from lexreader.core.document import Span
from lexreader.core.errors import ExportError, UnreadableFile
from lexreader.core.labelled import LabelledDecision
from lexreader.core.progress import Progress, silent
from lexreader.core.selections import trimmed
from lexreader.model.arrays import Indices
from lexreader.model.training.examples import gold_by_character


@dataclass
class ImportResult:
    imported: int = 0
    unchanged: int = 0
    disputed: int = 0  # decisions in which the user had labelled something otherwise

    @property
    def summary(self) -> str:
        words = f"Imported the labels of {counted(self.imported, 'decision')}."
        if self.unchanged:
            words += f" {self.unchanged:,} had nothing new."
        if self.disputed:
            words += f" In {self.disputed:,} your own labels differ, and were kept."
        return words


def export_corrections(library: Library, ids: Sequence[str], path: Path) -> None:
    """The file holds the decisions' whole text, and none of the user's highlights or notes."""
    if not ids:
        raise ExportError("There is no corrected decision to export.")
    with atomic_write(path, filter(None, (entry.source for entry in library.entries()))) as file:
        for decision in map(library.load, ids):
            spans, court = spans_of(decision.annotations.own.labels), decision.details.court or ""
            file.write(
                labelled_line(LabelledDecision(decision.title, decision.document.text, spans, court, "user"))
            )


def import_corrections(library: Library, path: Path, progress: Progress = silent) -> ImportResult:
    """The whole file is checked first. Each decision is one edit, which can be undone."""
    labelled = [decision for decision in read_labelled(path) if corrections_of(decision.spans)]
    if not labelled:
        raise UnreadableFile(f"{path} holds no labelled text.")
    documents = [replace(document_of(decision), title=decision.id) for decision in labelled]
    pooled = ImportResult()
    for done, (theirs, document) in enumerate(zip(labelled, documents, strict=True)):
        progress("Importing", done, len(labelled))
        decision = find_or_add_text(library, document, also_known_as=theirs.text)
        gold = gold_on(decision.document.text, theirs)
        mine = gold_by_character(len(gold), spans_of(decision.annotations.labels))
        pooled.disputed += bool(((mine > 0) & (gold > 0) & (mine & gold == 0)).any())
        saved = library.edit(decision, "Import Corrections", partial(_merged, decision.document.text, gold))
        pooled.imported += saved.annotations != decision.annotations
        pooled.unchanged += saved.annotations == decision.annotations
    return pooled


def _merged(text: str, gold: Indices, annotations: Annotations) -> Annotations:
    """The user's own labels lie on top. A decision that is labelled throughout counts as reviewed."""
    if annotations.confirmed:
        return annotations
    merged: tuple[Correction, ...] = tuple(
        replace(correction, start=span.start, end=span.end)
        for correction in corrections_of(runs_of(gold))
        if (span := trimmed(text, Span(correction.start, correction.end)))
    )
    for correction in annotations.corrections:
        merged = corrections.overlay(text, merged, correction)
    edges = [0, *(edge for correction in merged for edge in (correction.start, correction.end)), len(text)]
    whole = not any(text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return replace(annotations, confirmed=merged) if whole else replace(annotations, corrections=merged)

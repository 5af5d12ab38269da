"""Corrected decisions as labelled JSON Lines, so that colleagues can pool their work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from lexreader.app.files import atomic_write
from lexreader.app.library.importing import find_or_add_text
from lexreader.app.library.library import Library
from lexreader.app.training.examples import corrections_of, document_of, gold_on, runs_of, spans_of, voices_on
from lexreader.app.training.jsonl import labelled_line, read_labelled
from lexreader.core import corrections
from lexreader.core.annotations import Annotations, Correction, VoiceCorrection
from lexreader.core.document import Span
from lexreader.core.errors import ExportError, UnreadableFile
from lexreader.core.labelled import LabelledDecision
from lexreader.core.progress import Progress, silent
from lexreader.core.selections import trimmed
from lexreader.i18n import N_, _, ngettext
from lexreader.model.arrays import Indices
from lexreader.model.training.examples import gold_by_character


@dataclass
class ImportResult:
    """What came of importing a file of corrections, counted in decisions."""

    imported: int = 0
    unchanged: int = 0
    disputed: int = 0  # decisions in which the user had labelled something otherwise

    @property
    def summary(self) -> str:
        imported = ngettext(
            "Imported the corrections of {count:,} decision.",
            "Imported the corrections of {count:,} decisions.",
            self.imported,
        )
        unchanged = ngettext(
            "{count:,} decision had nothing new.", "{count:,} decisions had nothing new.", self.unchanged
        )
        disputed = ngettext(
            "In {count:,} decision your own corrections differ, and were kept.",
            "In {count:,} decisions your own corrections differ, and were kept.",
            self.disputed,
        )
        counts = ((imported, self.imported), (unchanged, self.unchanged), (disputed, self.disputed))
        return " ".join(words.format(count=count) for words, count in counts if count or words is imported)


def export_corrections(library: Library, ids: Sequence[str], path: Path) -> None:
    """The file holds the decisions' whole text, and none of the user's highlights or notes."""
    if not ids:
        raise ExportError(_("There is no corrected decision to export."))
    with atomic_write(path, filter(None, (entry.source for entry in library.entries()))) as file:
        for decision in map(library.load, ids):
            spans, court = spans_of(decision.annotations.own.labels), decision.details.court or ""
            text, voices = decision.document.text, decision.annotations.voices
            file.write(labelled_line(LabelledDecision(decision.title, text, spans, court, "user", voices)))


def import_corrections(library: Library, path: Path, progress: Progress = silent) -> ImportResult:
    """The whole file is checked first. Each decision is one edit, which can be undone."""
    labelled = [one for one in read_labelled(path) if corrections_of(one.spans) or one.voices]
    if not labelled:
        raise UnreadableFile(_("{path} holds no labelled text.").format(path=path))
    documents = [replace(document_of(decision), title=decision.id) for decision in labelled]
    pooled = ImportResult()
    for done, (theirs, document) in enumerate(zip(labelled, documents, strict=True)):
        progress(_("Importing"), done, len(labelled))
        decision = find_or_add_text(library, document, also_known_as=theirs.text)
        text = decision.document.text
        gold, voices = gold_on(text, theirs), voices_on(text, theirs)
        pooled.disputed += _disputes(decision.annotations, gold, voices)
        saved = library.edit(decision, N_("Import Corrections"), partial(_merged, text, gold, voices))
        pooled.imported += saved.annotations != decision.annotations
        pooled.unchanged += saved.annotations == decision.annotations
    return pooled


def _disputes(mine: Annotations, gold: Indices, voices: Sequence[VoiceCorrection]) -> bool:
    labels = gold_by_character(len(gold), spans_of(mine.labels))
    return bool(((labels > 0) & (gold > 0) & (labels & gold == 0)).any()) or any(
        own.voice is not other.voice and own.start < other.end and other.start < own.end
        for own in mine.voices
        for other in voices
    )


def _merged(text: str, gold: Indices, voices: tuple[VoiceCorrection, ...], mine: Annotations) -> Annotations:
    for own in mine.voices:
        voices = corrections.overlay(text, voices, own)
    return replace(_with_labels(text, gold, mine), voices=voices)


def _with_labels(text: str, gold: Indices, annotations: Annotations) -> Annotations:
    """The user's own labels lie on top. A decision that is labelled throughout counts as reviewed."""
    if annotations.confirmed or not gold.any():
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

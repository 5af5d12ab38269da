"""A decision as the library holds it, and reading that from the store."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from lexreader.core.annotations import Annotations, Highlight, LayerCorrection, Unplaced
from lexreader.core.document import Document
from lexreader.core.metadata import Metadata
from lexreader.store import catalogue, decisions, revisions
from lexreader.store.annotations import (
    read_annotations,
    undo_and_redo_names,
)
from lexreader.store.connections import Transaction
from lexreader.store.file_highlights import take_file_highlights
from lexreader.store.revisions import Predecessor


class Storing(Enum):
    """Whether a decision that is opened goes into the library, or is opened privately."""

    ALWAYS = auto()
    IF_KNOWN = auto()  # for an encrypted file: only if the user has put it there before
    NEVER = auto()


@dataclass(frozen=True)
class SavedDecision:
    """A decision and its work as they are saved."""

    id: str
    document: Document = field(repr=False)
    fingerprint: str  # of the document's text
    details: Metadata
    source: Path | None
    annotations: Annotations
    position: int  # the offset at which reading stopped
    undo_name: str | None  # the edit that undo would take back, such as "Relabel"
    redo_name: str | None
    private: bool = False  # it is kept in memory, and goes when the library closes
    predecessor: Predecessor | None = None  # the user is yet to say whether this is a new version of that
    changed_words: Mapping[str, str] = field(default_factory=dict)  # by highlight: what it marked before
    edited: Mapping[str, str] = field(default_factory=dict)  # the details that the user has written

    @property
    def title(self) -> str:
        return self.details.title

    @property
    def corrections(self) -> tuple[LayerCorrection, ...]:
        """What to segment with: the corrections of every layer."""
        return self.annotations.effective_corrections

    @property
    def highlights(self) -> tuple[Highlight, ...]:
        return self.annotations.highlights

    @property
    def unplaced(self) -> tuple[Unplaced, ...]:
        return self.annotations.unplaced

    @property
    def reviewed(self) -> bool:
        return bool(self.annotations.confirmed)

    @property
    def can_undo(self) -> bool:
        return self.undo_name is not None

    @property
    def can_redo(self) -> bool:
        return self.redo_name is not None


def open_decision(db: Transaction, decision: str, document: Document) -> SavedDecision:
    """Read it, and note that the user has opened it."""
    decisions.keep_text(db, decision, document)
    decisions.note_opened(db, decision)
    take_file_highlights(db, decision, document)
    return read_decision(db, decision, document)


def read_decision(db: Transaction, decision: str, document: Document) -> SavedDecision:
    fingerprint, details, source, position = decisions.row_of(db, decision)
    annotations, names = read_annotations(db, decision), undo_and_redo_names(db, decision)
    changed = revisions.changed_words(db, decision)
    return SavedDecision(
        decision,
        document,
        fingerprint,
        details,
        source,
        annotations,
        position,
        *names,
        predecessor=revisions.predecessor_of(db, decision),
        changed_words={one.id: changed[one.id] for one in annotations.highlights if one.id in changed},
        edited=catalogue.typed_details(db, decision),
    )

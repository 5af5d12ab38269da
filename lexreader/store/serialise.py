"""Documents, annotations and segments as the JSON and bytes that the store keeps."""

import json
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import groupby
from typing import Any, NamedTuple

from lexreader.core.annotations import (
    Anchored,
    Annotations,
    BriefEdit,
    Choice,
    Correction,
    Highlight,
    Mending,
    OpinionCorrection,
    ResultCorrection,
    SectionEdit,
    Unplaced,
    VoiceCorrection,
)
from lexreader.core.document import (
    Block,
    BlockKind,
    DeclaredMetadata,
    Document,
    Emphasis,
    FileHighlight,
    NoteReference,
    PageStretch,
    ReportPage,
    Span,
)
from lexreader.core.errors import StoreError
from lexreader.core.labels import PARTS, Label, Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.result import Matter, Result, ResultKind
from lexreader.core.segmentation import Segment, Sentence
from lexreader.core.voice import VOICES, Voice
from lexreader.i18n import _

Mark = tuple[str, str]  # the name of a field of Annotations, and one of its items as JSON

# Each kind of item, by a field that none after it has, with the fields that are enumerations.
_ITEMS: dict[str, tuple[type[Anchored | SectionEdit], dict[str, type[StrEnum]]]] = {
    "category": (Highlight, {}),
    "label": (Correction, {"label": Label, "part": Part}),
    "voice": (VoiceCorrection, {"voice": Voice}),
    "author": (OpinionCorrection, {"kind": OpinionKind}),
    "remitted": (ResultCorrection, {"kind": ResultKind, "matter": Matter}),
    "choice": (BriefEdit, {"choice": Choice}),
    "section": (SectionEdit, {}),
    "text": (Mending, {}),
}

# The fields of a Document that its layout holds.
_ALWAYS = ("format", "title", "blocks", "emphases", "note_references", "pages", "ocr_pages")
_IF_ANY = ("declared", "report_pages", "highlights")
LAYOUT = (*_ALWAYS, *_IF_ANY)


class VoiceRun(NamedTuple):
    """A stretch in one voice. It runs up to the next."""

    start: int
    end: int
    voice: Voice


def layout_of(document: Document) -> str:
    """All of a document but its text, as JSON. Text boxes are left out: the file gives them again."""
    layout = {name: getattr(document, name) for name in _ALWAYS}
    layout["blocks"] = [block if block.cells else block[:5] for block in document.blocks]
    for name in _IF_ANY:
        if any(value := getattr(document, name)):
            layout[name] = value
    return json.dumps(layout, separators=(",", ":"))


def _block(record: list[Any]) -> Block:
    block = Block(*record)
    return block._replace(kind=BlockKind(block.kind), cells=tuple(Span(*cell) for cell in block.cells))


def document_from(text: str, layout: str, source: str | None) -> Document:
    with _reading():
        fields = json.loads(layout)
        return Document(
            text,
            tuple(map(_block, fields["blocks"])),
            fields["format"],
            source,
            fields["title"],
            tuple(Emphasis(*emphasis) for emphasis in fields["emphases"]),
            tuple(NoteReference(start, end, Span(*note)) for start, end, note in fields["note_references"]),
            tuple(PageStretch(*page) for page in fields["pages"]),
            ocr_pages=tuple(fields["ocr_pages"]),
            declared=DeclaredMetadata(*fields.get("declared", ())),
            report_pages=tuple(ReportPage(*page) for page in fields.get("report_pages", ())),
            highlights=tuple(FileHighlight(*highlight) for highlight in fields.get("highlights", ())),
        )


def record_of(item: object) -> dict[str, Any]:
    """An item's fields. The user's own work names nobody, and so is stored as format 1 stored it."""
    whose = "author" if isinstance(item, Highlight) else "sender"
    return {name: value for name, value in vars(item).items() if value or name != whose}


def marks_of(annotations: Annotations) -> set[Mark]:
    return {
        (kind, json.dumps(item, default=record_of))
        for kind, items in vars(annotations).items()
        for item in items
    }


def annotations_from(marks: Iterable[Mark]) -> Annotations:
    with _reading():
        fields: dict[str, list[Any]] = {}
        for kind, record in marks:
            fields.setdefault(kind, []).append(_item(json.loads(record)))
        return Annotations(**{kind: tuple(sorted(items, key=_text_order)) for kind, items in fields.items()})


def _item(record: dict[str, Any]) -> Anchored | SectionEdit | Unplaced:
    if "item" in record:
        record["item"] = _item(record["item"])
        return Unplaced(**record)
    for marker, (kind, enums) in _ITEMS.items():
        if marker in record:
            record.update({name: enum(record[name]) for name, enum in enums.items() if record[name]})
            return kind(**record)
    raise KeyError("The record is of no known kind.")


def _text_order(mark: Anchored | SectionEdit | Unplaced) -> tuple[int, int, str]:
    if isinstance(mark, SectionEdit):
        return 0, 0, mark.section
    item = mark.item if isinstance(mark, Unplaced) else mark
    return item.start, item.end, getattr(mark, "id", None) or repr(mark)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError) as error:
        raise StoreError(_("Your library's record of this decision is damaged: restore a backup.")) from error


def result_from(stored: str | None) -> Result | None:
    if not stored:
        return None
    with _reading():
        result = Result(**json.loads(stored))
        return result._replace(
            kind=result.kind and ResultKind(result.kind), matter=result.matter and Matter(result.matter)
        )


def opinions_from(stored: str) -> tuple[Opinion, ...]:
    with _reading():
        opinions = (Opinion(**record) for record in json.loads(stored))
        return tuple(
            one._replace(kind=OpinionKind(one.kind), joined_by=tuple(one.joined_by)) for one in opinions
        )


def packed(segments: Iterable[Segment]) -> bytes:
    return _packed((found.start, PARTS.index(found.part)) for found in segments)


def unpacked(runs: bytes, length: int) -> list[Segment]:
    """Each segment runs up to the next."""
    return [Segment(start, end, PARTS[code].label, PARTS[code]) for start, end, code in _runs(runs, length)]


def packed_voices(sentences: Sequence[Sentence]) -> bytes | None:
    """None unless the sentences have voices."""
    runs = groupby(sentences, lambda sentence: sentence.voice)
    return _packed((next(run).start, VOICES.index(voice)) for voice, run in runs if voice) or None


def voices_from(runs: bytes, length: int) -> list[VoiceRun]:
    return [VoiceRun(start, end, VOICES[code]) for start, end, code in _runs(runs, length)]


def _packed(runs: Iterable[tuple[int, int]]) -> bytes:
    return b"".join(struct.pack("<I", start << 4 | code) for start, code in runs)


def _runs(runs: bytes, length: int) -> Iterator[tuple[int, int, int]]:
    words = [word for (word,) in struct.iter_unpack("<I", runs)]
    ends = [*(word >> 4 for word in words[1:]), length]
    return ((word >> 4, end, word & 15) for word, end in zip(words, ends, strict=False))

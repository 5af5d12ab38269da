"""Documents, annotations and segments as the JSON and bytes that the store keeps."""

import json
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from typing import Any

from lexreader.core.annotations import (
    Annotations,
    Correction,
    Highlight,
    LayerCorrection,
    OpinionCorrection,
    ResultCorrection,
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
from lexreader.core.opinion import OpinionKind
from lexreader.core.result import Matter, ResultKind
from lexreader.core.segmentation import Segment
from lexreader.core.voice import Voice

Mark = tuple[str, str]  # the name of a field of Annotations, and one of its items as JSON

# Each layer's correction, by a field that only it has, with the fields that are enumerations.
_LAYERS: dict[str, tuple[type[LayerCorrection], dict[str, type[StrEnum]]]] = {
    "label": (Correction, {"label": Label, "part": Part}),
    "voice": (VoiceCorrection, {"voice": Voice}),
    "author": (OpinionCorrection, {"kind": OpinionKind}),
    "remitted": (ResultCorrection, {"kind": ResultKind, "matter": Matter}),
}


def layout_of(document: Document) -> str:
    # Text boxes are left out: they are of no use without the file, which gives them again.
    fields = ("format", "title", "blocks", "emphases", "note_references", "pages", "ocr_pages")
    layout = {name: getattr(document, name) for name in fields}
    layout["blocks"] = [block if block.cells else block[:5] for block in document.blocks]
    for name in ("declared", "report_pages", "highlights"):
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


def marks_of(annotations: Annotations) -> set[Mark]:
    return {
        (kind, json.dumps(vars(item), default=asdict))
        for kind, items in vars(annotations).items()
        for item in items
    }


def annotations_from(marks: Iterable[Mark]) -> Annotations:
    with _reading():
        fields: dict[str, list[Any]] = {}
        for kind, record in marks:
            fields.setdefault(kind, []).append(_item(json.loads(record)))
        return Annotations(**{kind: tuple(sorted(items, key=_text_order)) for kind, items in fields.items()})


def _item(record: dict[str, Any]) -> LayerCorrection | Highlight | Unplaced:
    if "item" in record:
        record["item"] = _item(record["item"])
        return Unplaced(**record)
    if "category" in record:
        return Highlight(**record)
    for marker, (layer, enums) in _LAYERS.items():
        if marker in record:
            record.update({name: enum(record[name]) for name, enum in enums.items() if record[name]})
            return layer(**record)
    raise KeyError("The record is of no known layer.")


def _text_order(mark: LayerCorrection | Highlight | Unplaced) -> tuple[int, int, str]:
    item = mark.item if isinstance(mark, Unplaced) else mark
    return item.start, item.end, getattr(mark, "id", "")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError) as error:
        raise StoreError("Your library's record of this decision is damaged: restore a backup.") from error


def packed(segments: Iterable[Segment]) -> bytes:
    return b"".join(struct.pack("<I", found.start << 4 | PARTS.index(found.part)) for found in segments)


def unpacked(runs: bytes, length: int) -> list[Segment]:
    """Each segment runs up to the next."""
    codes = [code for (code,) in struct.iter_unpack("<I", runs)]
    ends = [*(code >> 4 for code in codes[1:]), length]
    return [
        Segment(code >> 4, end, PARTS[code & 15].label, PARTS[code & 15])
        for code, end in zip(codes, ends, strict=False)
    ]

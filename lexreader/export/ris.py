"""Decisions' details as RIS, with the tags that Zotero and EndNote use for a case."""

from collections.abc import Iterable

from lexreader.core.metadata import Metadata
from lexreader.export.content import ExportContent
from lexreader.export.csl import item_of

_TAGS = {
    "title": "TI",
    "authority": "PB",
    "number": "SV",
    "volume": "VL",
    "container-title": "A2",
    "page": "SP",
    "note": "N1",
    "source": "DP",
}


def write(content: ExportContent) -> bytes:
    return write_all([content.metadata])


def write_all(decisions: Iterable[Metadata]) -> bytes:
    return "".join(map(_record, decisions)).encode()


def _record(details: Metadata) -> str:
    item, fields = item_of(details), [("TY", "CASE")]
    if details.date:
        fields += ("PY", details.date[:4]), ("DA", details.date.replace("-", "/"))
    fields += [(tag, item[name]) for name, tag in _TAGS.items() if name in item]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in (*fields, ("ER", ""))) + "\r\n"

"""Decisions' details as CSL-JSON, which Zotero and Pandoc read."""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from lexreader.core.metadata import Metadata
from lexreader.export.characters import printable
from lexreader.export.content import ExportContent
from lexreader.export.signature import SIGNATURE

_REPORT = r"(?P<volume>\d{1,3}) (?P<reporter>[^\W\d].{0,30}?) (?P<page>\d+)"


def write(content: ExportContent) -> bytes:
    return write_all([content.metadata])


def write_all(decisions: Iterable[Metadata]) -> bytes:
    items = (json.dumps(item_of(details), ensure_ascii=False) for details in decisions)
    return ("[" + ",\n".join(items) + "]\n").encode()


def item_of(details: Metadata) -> dict[str, Any]:
    """A law report has fields of its own. CSL has none for a neutral citation or ECLI, so it is the note."""
    title, court, date, number, citation = (" ".join(printable(value or "").split()) for value in details)
    report = re.fullmatch(_REPORT, citation)
    item = {
        "id": sha256(ascii(details).encode()).hexdigest()[:12],
        "type": "legal_case",
        "title": title,
        "authority": court,
        "issued": date and {"date-parts": [[int(part) for part in date.split("-")]]},
        "number": number,
        "volume": report and report["volume"],
        "container-title": report and report["reporter"],
        "page": report and report["page"],
        "note": not report and citation,
        "source": SIGNATURE,
    }
    return {name: value for name, value in item.items() if value}

"""Measure links between real decisions, against the identifiers that their publishers give them.

    python -m benchmarks.links CORPUS FOLDER [--part tuning] [--errors]

FOLDER keeps the library between runs. A pair of decisions is expected if one prints the other's ECLI,
citation or number (in Strasbourg, or its name and date) and is not the earlier.
The citing decisions are split in two by a hash of their ids.
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any
from zlib import crc32

from lexreader.app.citations import citations_in
from lexreader.app.library import indexing
from lexreader.app.library.library import Library
from lexreader.app.library.supplements import CITATIONS
from lexreader.app.links.lookup import links_of
from lexreader.core.segmentation import Segmentation
from lexreader.ingest.prose.plain import read_pages
from lexreader.store import catalogue
from lexreader.text.links.places import offset_of_place

SETS = ("eu-cjeu", "coe-echr", "ca-scc", "us-cap", "us-scotus-slip", "world-metadata")
PARTS = ("tuning", "held-out")
Record = dict[str, Any]


def records(corpus: Path) -> Iterator[Record]:
    for name in SETS:
        with gzip.open(corpus / "cases" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                if name != "world-metadata" or record["context"].startswith("de-"):
                    yield record | {"set": "german" if name == "world-metadata" else name}


def identifier(record: Record) -> str:
    """A Union judgment's text does not hold its ECLI, so the links cannot have been made from that."""
    details = record["details"]
    if record["set"] == "eu-cjeu":
        return str(record["id"]).removeprefix("ECLI:")
    return str(details.get("citation") or details.get("number") or "")


def squeezed(text: str) -> str:
    return re.sub(r"(?<!\d)[\s.]+|[\s.]+(?!\d)", "", text)


def is_named_with_its_date(record: Record, text: str) -> bool:
    """Strasbourg's older judgments are cited without a number."""
    if not (record["details"].get("date") and record["details"].get("title")):
        return False
    day, party = date.fromisoformat(record["details"]["date"]), record["details"]["title"].split()[0]
    written = squeezed(f"{day.day} {day:%B %Y}").lower()
    return written in text and bool(
        re.search(rf"{re.escape(squeezed(party).lower())}[^;]{{0,90}}{written}", text)
    )


def expected(citing: Record, others: list[Record]) -> set[str]:
    text, day = squeezed(citing["text"]), citing["details"].get("date") or "9999"
    lower = text.lower()
    named = {
        other["id"]
        for other in others
        if other["set"] == "coe-echr" and other is not citing and is_named_with_its_date(other, lower)
    }
    return named | {
        other["id"]
        for other in others
        if len(key := squeezed(identifier(other))) > 5 and key in text and key != squeezed(identifier(citing))
        if (other["details"].get("date") or "") <= day and re.search(rf"(?<!\d){re.escape(key)}(?!\d)", text)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=PARTS, nargs="+", default=PARTS[1:])
    parser.add_argument(
        "--errors", action="store_true", help="print the links that were missed or not expected"
    )
    arguments = parser.parse_args()
    every = list(records(arguments.corpus))
    with Library(arguments.folder) as library:
        known = library.setting("benchmark ids") or {
            one["id"]: library.open(read_pages(one["text"])).id for one in every
        }
        library.save_setting("benchmark ids", known)
        started = time.process_time()
        indexing.update_index(library)
        labelled = time.process_time()
        indexing.update_supplements(library, [CITATIONS._replace(name=f"citations {time.time()}")])
        print(f"{len(every)} decisions, {sum(len(one['text']) for one in every):,} characters")
        print(f"labelling and indexing {labelled - started:.1f} s")
        print(f"citations {time.process_time() - labelled:.1f} s")
        for name in dict.fromkeys(one["set"] for one in every):
            members = [one for one in every if one["set"] == name]
            for part in arguments.part:
                counts = measure(library, members, known, part, arguments.errors)
                print(name, part, dict(sorted(counts.items())), flush=True)


def measure(
    library: Library, members: list[Record], known: dict[str, str], part: str, errors: bool
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for citing in members:
        if crc32(citing["id"].encode()) % 2 != PARTS.index(part):
            continue
        saved = library.load(known[citing["id"]])
        labels = library.transaction(lambda db, id=saved.id: catalogue.labels_of(db, id))  # type: ignore[misc]
        decision = Segmentation(saved.document, labels.language, "", (), details=saved.details)
        links = links_of(library, saved.id, decision, citations_in(decision)).outgoing
        wanted, found = {known[id] for id in expected(citing, members)}, {link.decision for link in links}
        counts.update(expected=len(wanted), right=len(wanted & found), unexpected=len(found - wanted))
        pinned = [link for link in links if link.place.paragraph]
        placed = (offset_of_place(library.load(link.decision).document, link.place) for link in pinned)
        counts.update(links=len(links), pinned=len(pinned), placed=sum(at is not None for at in placed))
        if errors:
            for link in {link.decision: link for link in links if link.decision not in wanted}.values():
                print(
                    "  unexpected",
                    library.load(link.decision).details,
                    repr(decision.text[link.start - 60 : link.end + 60]),
                )
            for other in (one for one in members if known[one["id"]] in wanted - found):
                text, key = squeezed(citing["text"]), squeezed(identifier(other))
                print(
                    "  missed",
                    library.load(known[other["id"]]).details,
                    repr(text[max(text.find(key) - 90, 0) :][:170]),
                )
    return counts


if __name__ == "__main__":
    main()

"""Scores the result finder on decisions whose result or dissents are marked, and times it.

python benchmarks/results.py CORPUS [--part held-out|development] [--errors] [--sets NAME...]

CORPUS holds cases/<set>.jsonl.gz and unlabelled/world-courts.jsonl.gz. docs/reference/result.md describes
the sets and the measures.
"""

import argparse
import gzip
import json
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

from lexreader.app.segment import segment
from lexreader.core.alignment import Alignment
from lexreader.core.segmentation import Segmentation
from lexreader.ingest.prose.plain import read_pages
from lexreader.model.storage import shipped_model
from lexreader.text.result.finder import find_operative

WITH_RESULTS = ("ca-scc", "coe-echr", "fr-cassation", "uk-abs", "uk-holj", "us-scotus-slip", "world-metadata")
SETS = (*WITH_RESULTS, "us-cap", "world-opinions", "world-courts")
LABELS = Path(__file__).with_name("result-labels.jsonl")
TEST_COUNTRIES = {
    "au",
    "be",
    "bg",
    "cl",
    "ee",
    "ie",
    "jm",
    "ng",
    "no",
    "nz",
    "ro",
    "sg",
    "si",
    "tn",
    "uy",
    "za",
}
SAME_KIND = {"remitted": "allowed", "violation in part": "violation"}

Record = dict[str, Any]


def is_held_out(record: Record, name: str) -> bool:
    """A third, by a hash of the id. Where a set has many courts, also the test countries and a fifth."""
    court = record["context"]
    if name.startswith("world") and (court[:2] in TEST_COUNTRIES or zlib.crc32(court.encode()) % 5 == 0):
        return True
    return zlib.crc32(record["id"].encode()) % 3 == 0


def records(corpus: Path, name: str, held_out: bool) -> Iterator[Record]:
    is_unlabelled = name == "world-courts"
    lines = LABELS.read_text("utf-8").splitlines() if is_unlabelled else []
    labels = {label["id"]: label for label in map(json.loads, lines)}
    folder = corpus / ("unlabelled" if is_unlabelled else "cases")
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        for record in map(json.loads, file):
            record |= labels.get(record["id"], {})
            if is_held_out(record, name) == held_out and (record.get("disposition") or dissents(record)):
                yield record


def dissents(record: Record) -> list[Record]:
    """The dissents, where there is also an opinion to dissent from."""
    opinions = record.get("opinions") or ()
    found = [opinion for opinion in opinions if "dissenting" in (opinion["kind"] or "")]
    return found if len(found) < len(opinions) else []


def score(record: Record, decision: Segmentation, counts: Counter[str]) -> Iterator[str]:
    """Add one decision to the counts, and yield its faults."""
    result = decision.result
    kind = result.kind if result else None
    words = decision.text[result.start : result.end][:200] if result else None
    if marked := record.get("disposition"):
        marked = SAME_KIND.get(marked, marked).replace(" ", "_")
        counts.update(marked=1, answered=kind is not None, right=kind == marked)
        if kind != marked:
            yield f"{kind}, not {marked}: {words!r}"
    if dissents(record):
        counts["split"] += 1
    if dissents(record) and result:
        middle = Alignment(record["text"], decision.text).to_source([(result.start + result.end) // 2])[0]
        if any(dissent["start"] <= middle < dissent["end"] for dissent in dissents(record)):
            counts["in_dissent"] += 1
            yield f"quotes a dissent: {words!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the result finder.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--part", choices=("held-out", "development"), default="held-out")
    parser.add_argument("--errors", action="store_true", help="list the faults (development part only)")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    arguments = parser.parse_args()
    model, rows, times = shipped_model(), [], []
    for name in arguments.sets:
        counts: Counter[str] = Counter()
        for record in records(arguments.corpus, name, arguments.part == "held-out"):
            decision = segment(read_pages(record["text"]), model)
            began = time.process_time()
            find_operative(decision.document, decision.language, decision.sentences, decision.opinions)
            times.append((time.process_time() - began) * 1000)
            for fault in score(record, decision, counts):
                if arguments.errors and arguments.part == "development":
                    print("   ", record["id"], fault)
        if name in WITH_RESULTS and counts["answered"]:
            rows.append((counts["right"] / counts["answered"], counts["answered"] / counts["marked"]))
        line = "right {right}/{answered}, answers {answered}/{marked}, quotes a dissent {in_dissent}/{split}"
        print(f"{name}:", line.format_map(counts))
    if rows:
        print("mean: right {:.3f}, answers {:.3f}".format(*map(mean, zip(*rows, strict=True))))
    print(f"median {median(times):.2f} ms of CPU a decision")


if __name__ == "__main__":
    main()

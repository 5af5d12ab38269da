"""Scores the opinion finder on decisions whose opinions are marked, and times it.

python -m benchmarks.opinions CORPUS [--part held-out|development] [--errors]

CORPUS holds cases/<set>.jsonl.gz. docs/reference/opinions.md describes the sets and the measures.
"""

import argparse
import gzip
import hashlib
import json
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

from lexreader.core.alignment import Alignment
from lexreader.core.opinion import Opinion, vote
from lexreader.ingest.prose.plain import read_pages
from lexreader.text.language import detect_language
from lexreader.text.opinions.finder import find_opinions

SETS = ("us-cap", "ca-scc", "uk-holj", "coe-echr", "us-scotus-slip", "world-opinions")
TOLERANCE = 300
WITH_RESULT = {"majority": True, "concurring": True, "dissenting": False, "partly dissenting": False}
RUNNING_HEAD = re.compile(r"\f[^\n]*\n\s*([^\n]*)")
TITLES = re.compile(
    r"\b(the|lord|lady|baroness|of|and|mr|chief|justices?|judges?|circuit|district|senior|presiding|associate|court|jj)\b"
)

Record = dict[str, Any]


def records(corpus: Path, name: str, held_out: bool) -> Iterator[Record]:
    """Two fifths of each set are held out, by a hash of the id, or of the court where a set has many."""
    with gzip.open(corpus / "cases" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            key = record["context" if name == "world-opinions" else "id"]
            if (hashlib.sha256(key.encode()).digest()[0] % 5 < 2) == held_out and record.get("opinions"):
                yield record


def without_running_heads(text: str) -> str:
    """Blank the second line of each page, from which the set's labels were made. Offsets are kept."""
    return RUNNING_HEAD.sub(lambda head: head[0].removesuffix(head[1]) + " " * len(head[1]), text)


def name_words(author: str | None) -> set[str]:
    plain = unicodedata.normalize("NFKD", (author or "").casefold())
    letters = "".join(character for character in plain if not unicodedata.combining(character))
    return set(re.findall(r"[^\W\d_]{3,}", TITLES.sub(" ", letters)))


def score(record: Record, found: list[Opinion], counts: Counter[str]) -> list[str]:
    """Add one decision to the counts, and list its faults. Offsets are the record's."""
    marked, faults = record["opinions"], []
    unmatched = [opinion.start for opinion in found[1:]]
    for start in (opinion["start"] for opinion in marked[1:]):
        near = min(unmatched, key=lambda other: abs(other - start), default=None)
        if near is not None and abs(near - start) <= TOLERANCE:
            unmatched.remove(near)
            counts["hit"] += 1
        else:
            faults.append(f"missed {record['text'][start : start + 160]!r}")
    faults += [f"extra {record['text'][start : start + 160]!r}" for start in unmatched]
    counts.update(marked=len(marked) - 1, found=len(found) - 1)
    if len(marked) == 1:
        counts.update(single=1, alarm=len(found) > 1)
        return faults
    for opinion in marked:
        same = max(
            found, key=lambda other: min(other.end, opinion["end"]) - max(other.start, opinion["start"])
        )
        if opinion["kind"] in WITH_RESULT:
            side = WITH_RESULT.get(same.kind.value.replace("_", " "))
            counts.update(sides=1, side=side == WITH_RESULT[opinion["kind"]], unsaid=side is None)
            if side != WITH_RESULT[opinion["kind"]]:
                faults.append(f"side of {opinion['author']}: {same.kind}, not {opinion['kind']}")
        if words := name_words(opinion["author"]):
            counts.update(authors=1, author=bool(words & name_words(same.author)))
            if not words & name_words(same.author):
                faults.append(f"author {same.author}, not {opinion['author']}")
    counts.update(several=1, voted=vote(found) is not None)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the opinion finder.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--part", choices=("held-out", "development"), default="held-out")
    parser.add_argument("--errors", action="store_true", help="list the faults (development part only)")
    arguments = parser.parse_args()
    rows, times = [], []
    for name in SETS:
        counts: Counter[str] = Counter()
        for record in records(arguments.corpus, name, arguments.part == "held-out"):
            text = without_running_heads(record["text"]) if name == "us-scotus-slip" else record["text"]
            document = read_pages(text)
            language = detect_language(document.text)
            began = time.process_time()
            found = find_opinions(document, language)
            if len(found) == 1:
                times.append((time.process_time() - began) * 1000 * 15_000 / len(text))
            spans = Alignment(text, document.text).to_source([at for one in found for at in one[:2]]).tolist()
            moved = [one._replace(start=spans[2 * n], end=spans[2 * n + 1]) for n, one in enumerate(found)]
            for fault in score(record, moved, counts):
                if arguments.errors and arguments.part == "development":
                    print("   ", record["id"], fault)
        starts = 2 * counts["hit"] / (counts["marked"] + counts["found"])
        rows.append((starts, counts["side"] / counts["sides"], counts["author"] / counts["authors"]))
        print(
            f"{name}: starts {starts:.3f} ({counts['marked']}), side {rows[-1][1]:.3f} ({counts['sides']}, "
            f"{counts['unsaid']} unsaid), author {rows[-1][2]:.3f} ({counts['authors']}), "
            f"false alarms {counts['alarm']}/{counts['single']}, "
            f"vote given {counts['voted']}/{counts['several']}"
        )
    print("mean: starts {:.3f}, side {:.3f}, author {:.3f}".format(*map(mean, zip(*rows, strict=True))))
    print(f"one voice: median {median(times):.2f} ms of CPU for 15,000 characters")


if __name__ == "__main__":
    main()

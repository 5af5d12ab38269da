"""Precision, recall, names and cost of finding citations, against eyecite and legal-reference-extraction.

Needs `pip install eyecite legal-reference-extraction`. The passages in citation-labels.jsonl are
model-labelled; docs/reference/citations.md says how.
"""

import gzip
import json
import logging
import os
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from lexreader.core.alignment import Alignment
from lexreader.ingest.prose.plain import read_text
from lexreader.text.language import detect_language

JURISDICTIONS = {
    "us-state-reports": "United States",
    "United_States-EN-1": "United States",
    "uk-supreme-court": "United Kingdom",
    "coe-echr": "European Court of Human Rights",
    "eu-cjeu": "European Union",
    "Germany-DE-1": "Germany",
    "de-bavaria": "Germany",
    "Czech_Republic-CZ-1": "Czech Republic",
    "Poland-PL-1": "Poland",
    "France-FR-1": "France",
    "fr-cassation-zones": "France",
    "Italy-IT-1": "Italy",
}
# These passages come from whole courts that were set aside before the rules were written.
UNSEEN = {
    "us": "United States, other courts",
    "gu": "United States, other courts",
    "es": "Spain",
    "br": "Brazil",
}


def jurisdiction_of(passage):
    context = passage["context"]
    return JURISDICTIONS.get(context) or UNSEEN.get(context[:2], "Commonwealth")


def lexreader(document):
    from lexreader.text.citations.finder import find_citations

    return [
        found[:3] for found in find_citations(document, detect_language(document.text)) if not found.short
    ]


def eyecite(document):
    from eyecite import get_citations
    from eyecite.models import FullCaseCitation, FullLawCitation

    kinds = {FullCaseCitation: "case", FullLawCitation: "statute"}
    found = get_citations(document.text.replace("\n", " "))
    return [(*citation.span(), kinds[type(citation)]) for citation in found if type(citation) in kinds]


@cache
def _extractor():
    from refex.orchestrator import CitationExtractor

    return CitationExtractor()


def refex(document):
    found = _extractor().extract(document.text.replace("\n", " "), fmt="plain").citations
    # It gives one citation for each provision of a list, where the labels give one for the list.
    return list({(c.span.start, c.span.end, "statute" if c.type == "law" else "case") for c in found})


FINDERS = {
    "LexReader": (lexreader, None),
    "eyecite": (eyecite, "United States"),
    "legal-reference-extraction": (refex, "Germany"),
}


@cache
def _lines_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return {(row["context"], row["id"]): row["text"] for row in map(json.loads, lines)}


def passages(corpus):
    for line in Path(__file__).with_name("citation-labels.jsonl").read_text().splitlines():
        passage = json.loads(line)
        if (folder := corpus / "lexrosetta" / "data" / passage["context"]).exists():
            text = (folder / "texts" / passage["id"]).read_text(encoding="utf-8")
        else:
            known = passage["context"] in JURISDICTIONS
            file = f"more-courts/{passage['context']}.jsonl" if known else "unlabelled/world-courts.jsonl.gz"
            text = _lines_of(corpus / file)[passage["context"], passage["id"]]
        yield passage, text


def tally(passage, found):
    """A citation is right if it overlaps a labelled one of its kind that no other has matched."""
    counts, unmatched = Counter(), list(passage["citations"])
    counts.update((kind, "labelled") for *_, kind in unmatched)
    for start, end, kind in sorted(found):
        if start < passage["end"] and end > passage["start"]:
            counts[str(kind), "found"] += 1
            if match := next((m for m in unmatched if m[2] == kind and m[0] < end and start < m[1]), None):
                unmatched.remove(match)
                counts[str(kind), "right"] += 1
    return counts


def names(passage, text, document):
    """For each case whose name is labelled: that name, and the one that its authority is listed under."""
    from lexreader.text.citations.finder import find_citations
    from lexreader.text.citations.identity import group_citations

    to_source = Alignment(text, document.text).to_source
    citations = find_citations(document, detect_language(document.text))
    found = [
        (*to_source([citation.start, citation.end]).tolist(), cited.case_name)
        for cited in group_citations(citations)
        for citation in cited.citations
    ]
    ends = {start: end for start, end, _ in passage["citations"]}
    for at, start, end in passage["names"]:
        yield text[start:end], next((name for s, e, name in found if s < ends[at] and at < e), None)


def _verdict(labelled, given):
    """Only spaces and punctuation may differ."""
    if not given:
        return "none"
    return "right" if re.sub(r"\W", "", labelled) == re.sub(r"\W", "", given) else "cut or wrong"


def _print_names(sample):
    counts = defaultdict(Counter)
    for passage, text, document in sample:
        if passage.get("names"):
            counts[jurisdiction_of(passage)].update(
                _verdict(*pair) for pair in names(passage, text, document)
            )
    counts["all"] = sum(counts.values(), Counter())
    print("\n| jurisdiction | named cases | right | cut or wrong | none |\n|---|---|---|---|---|")
    for jurisdiction, counted in counts.items():
        shares = (f"{counted[it] / counted.total():.2f}" for it in ("right", "cut or wrong", "none"))
        print(f"| {jurisdiction} | {counted.total()} | {' | '.join(shares)} |")


def _row(counts):
    return " | ".join(
        f"{counts[kind, 'labelled']} | "
        + " | ".join(
            f"{counts[kind, 'right'] / counts[kind, whole]:.2f}" if counts[kind, whole] else "-"
            for whole in ("found", "labelled")
        )
        for kind in ("case", "statute")
    )


def _start_up(function):
    script = (
        f"import time, benchmarks.citations as b; d = b.read_text('See 1 U.S. 2, § 5 BGB.');"
        f"b.detect_language(d.text); t = time.process_time(); b.{function.__name__}(d);"
        "print(time.process_time() - t)"
    )
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main():
    logging.disable()
    sample = [
        (passage, text, read_text(text)) for passage, text in passages(Path(os.environ["LEXREADER_CORPUS"]))
    ]
    print(
        "| finder | jurisdiction | cases | precision | recall | statutes | precision | recall |\n"
        + "|---" * 8
        + "|"
    )
    costs = []
    for name, (find, only) in FINDERS.items():
        counts, seconds, characters = defaultdict(Counter), 0, 0
        find(sample[0][2])
        for passage, text, document in sample:
            if only in (None, jurisdiction := jurisdiction_of(passage)):
                began = time.process_time()
                found = find(document)
                seconds, characters = seconds + time.process_time() - began, characters + len(text)
                to_source = Alignment(text, document.text).to_source
                counts[jurisdiction] += tally(
                    passage, [(*to_source([s, e]).tolist(), kind) for s, e, kind in found]
                )
        if not only:
            counts["all"] = sum(counts.values(), Counter())
        for jurisdiction, counted in counts.items():
            print(f"| {name} | {jurisdiction} | {_row(counted)} |")
        costs.append(f"| {name} | {_start_up(find):.2f} | {characters / seconds / 1e6:.2f} |")
    _print_names(sample)
    print("\n| finder | CPU seconds to start | M characters a CPU second |\n|---|---|---|", *costs, sep="\n")


if __name__ == "__main__":
    main()

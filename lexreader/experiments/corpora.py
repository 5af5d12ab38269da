"""Reading a corpus folder: lexrosetta/, more-courts/, cases/ and unlabelled/, with our own labels."""

import csv
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lexreader.app.training.jsonl import parse_labelled
from lexreader.core.labelled import LabelledDecision, LabelledSpan
from lexreader.core.labels import Label, Part

# In the order of painting, later over earlier.
_LEX_ROSETTA_TYPES = {
    "L1 Background": frozenset(Label.BACKGROUND.parts),
    "L1 Analysis": frozenset({Part.ARGUMENTATION}),
    "L2 Introductory Summary": frozenset({Part.SUMMARY}),
    "L2 Outcome": frozenset({Part.RULING}),
    "L0 Out of Scope": frozenset(Label.OTHER.parts),
    "L0 Heading": frozenset({Part.HEADING}),
}
_LEX_ROSETTA_COUNTRIES = {
    "Czech_Republic": "cz",
    "France": "fr",
    "Germany": "de",
    "Italy": "it",
    "Poland": "pl",
    "United_States": "us",
    "Canada": "ca",
}
_TERRITORIES = dict.fromkeys(("as", "gu", "mp", "pr", "vi"), "us")
# Their publishers' terms reserve the texts or bar computational analysis.
_BARRED = ("uk-findcaselaw", "cy-supremecourt")
# The sets of cases/ that are learned from, and what their text may be where they mark nothing.
_IN_THE_MAIN_OPINION = frozenset(Part) - {Part.DISSENT, Part.FOOTNOTES, Part.ANNEX}
_CASES = {
    "us-cap": _IN_THE_MAIN_OPINION,
    "us-scotus-slip": _IN_THE_MAIN_OPINION,
    "ca-scc": _IN_THE_MAIN_OPINION,
    "world-opinions": _IN_THE_MAIN_OPINION | {Part.FOOTNOTES, Part.ANNEX},
    "uk-holj": frozenset(),
    "uk-abs": frozenset(),
    "us-bva": frozenset(),
}
_TAKTO, _ODUVODNENI = (r"\s*".join(word) + r"\s*:?" for word in ("takto", "odůvodnění"))
_CZECH_RULING = re.compile(f"({_TAKTO})(.{{1,6000}}?)({_ODUVODNENI})", re.IGNORECASE | re.DOTALL)


def country(context: str) -> str:
    prefix = context.split("-")[0]
    return _LEX_ROSETTA_COUNTRIES.get(prefix, prefix)


def homeland(context: str) -> str:
    """The country, with territories counted as part of the one whose courts they follow."""
    return _TERRITORIES.get(country(context), country(context))


def is_lex_rosetta_country(context: str) -> bool:
    """Whether one of the corpus's public contexts is from this court's country."""
    return homeland(context) in set(_LEX_ROSETTA_COUNTRIES.values()) - {"ca"}


def papers_annotator(context: str) -> int:
    return 2 if context == "United_States-EN-1" else 1


def read_annotations(table: Path) -> dict[str, list[tuple[str, int, int]]]:
    """One of Lex Rosetta's CSV files: each document's types and offsets, in the file's order."""
    annotations = defaultdict(list)
    with table.open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            annotations[row["Document"]].append((row["Type"], int(row["Start"]), int(row["End"])))
    return annotations


def lex_rosetta(clone: Path) -> Iterator[LabelledDecision]:
    """Whole files with the labels that the paper used, but for the Czech operative part."""
    for folder in sorted(path for path in (clone / "data").iterdir() if (path / "texts").is_dir()):
        annotations = read_annotations(folder / f"annotator-{papers_annotator(folder.name)}.csv")
        for name, marked in annotations.items():
            # The offsets were counted after Python's own newline translation.
            text = (folder / "texts" / name).read_text(encoding="utf-8")
            spans = [
                LabelledSpan(start, min(end, len(text)), parts)
                for kind, parts in _LEX_ROSETTA_TYPES.items()
                for marked_kind, start, end in marked
                if marked_kind == kind
            ]
            if country(folder.name) == "cz":
                spans += _czech_ruling(text)
            yield LabelledDecision(name, text, tuple(spans), folder.name, "people")


def _czech_ruling(text: str) -> list[LabelledSpan]:
    """The corpus calls the operative part Background, where a Czech reader expects the Outcome."""
    match = _CZECH_RULING.search(text)
    parts = enumerate((Part.HEADING, Part.RULING, Part.HEADING), 1)
    return [LabelledSpan(*match.span(group), frozenset({part})) for group, part in parts] if match else []


def lex_rosetta_folds(clone: Path) -> dict[str, int]:
    """The paper's fold for each decision, from folds.csv or else as the paper drew them."""
    listed = clone / "folds.csv"
    if listed.is_file():
        with listed.open(encoding="utf-8", newline="") as rows:
            return {row["Document"]: int(row["Fold"]) for row in csv.DictReader(rows)}
    folds: dict[str, int] = {}
    for folder in sorted(path for path in (clone / "data").iterdir() if (path / "texts").is_dir()):
        names = list(read_annotations(folder / f"annotator-{papers_annotator(folder.name)}.csv"))
        # What scikit-learn's KFold(10, shuffle=True, random_state=42) does.
        for fold, members in enumerate(np.array_split(np.random.RandomState(42).permutation(len(names)), 10)):
            folds |= {names[member]: fold for member in members}
    return folds


def more_courts(folder: Path) -> Iterator[LabelledDecision]:
    for path in sorted(folder.glob("*.jsonl")):
        for record in records(path):
            decision = parse_labelled(record)
            voices = [
                LabelledSpan(v["start"], v["end"], frozenset({Part(v["part"])}))
                for v in record.get("voices", ())
            ]
            yield replace(decision, spans=(*decision.spans, *voices))


def unlabelled(folder: Path) -> Iterator[LabelledDecision]:
    for path in sorted(folder.glob("*.jsonl.gz")):
        for record in records(path):
            if record["context"] not in _BARRED:
                yield LabelledDecision(record["id"], record["text"], (), record["context"])


def cases(folder: Path) -> Iterator[LabelledDecision]:
    """Long decisions with their opinions, notes or roles marked. Those of the test countries are left out."""
    for name, unmarked in _CASES.items():
        path = folder / f"{name}.jsonl.gz"
        for record in records(path) if path.exists() else ():
            if not record.get("test_country"):
                decision = parse_labelled({"spans": []} | record)
                rest = [LabelledSpan(0, len(decision.text), unmarked)] if unmarked and decision.spans else []
                yield replace(decision, spans=(*rest, *decision.spans))


def further_texts(folder: Path) -> Iterator[LabelledDecision]:
    """The set of cases/ whose terms differ from court to court. Only open ones have labels to learn from."""
    for path in folder.glob("world-metadata.jsonl.gz"):
        for record in records(path):
            yield LabelledDecision(record["id"], record["text"], (), record["context"])


def with_own_labels(label_file: Path, decisions: list[LabelledDecision]) -> Iterator[LabelledDecision]:
    """The decisions that a label file covers, with its labels. It holds ids and offsets, and no text."""
    by_key = {(decision.id, len(decision.text)): decision for decision in decisions}
    for record in records(label_file):
        if decision := by_key.get((record["id"], record["length"])):
            spans = tuple(
                LabelledSpan(s, e, frozenset(map(Part, parts.split("|")))) for s, e, parts in record["spans"]
            )
            yield replace(decision, spans=spans, labelled_by="model")


def records(path: Path) -> Iterator[dict[str, Any]]:
    """The lines of a JSONL file, which may be gzipped."""
    with gzip.open(path, "rb") if path.suffix == ".gz" else path.open("rb") as lines:
        yield from map(json.loads, lines)

"""A tiny corpus in Lex Rosetta's layout. Every decision in it is fictional."""

import csv
import gzip
import json
import random

import pytest

from lexreader.experiments.papers.rosetta import read_decisions
from lexreader.text.splitters import load_splitter

CONTEXTS = ("Canada-EN-1", "Czech_Republic-CZ-1", "United_States-EN-1", "United_States-EN-2")
CAPTION = "Fictional Court of Nowhere"
WORDING = {
    "L1 Background": "The claimant bought {} geese at the market and sued the seller.",
    "L1 Analysis": "In our view section {} of the Poultry Act must be read narrowly.",
    "L2 Outcome": "The appeal is dismissed with costs of {} crowns.",
}


def fictional_decision(seed):
    """The text, its spans and its sentences."""
    chance = random.Random(seed)
    counts = chance.randint(2, 4), chance.randint(3, 5), 1
    text, spans, sentences = CAPTION + "\n\n", [("L0 Out of Scope", 0, len(CAPTION))], []
    for (kind, wording), count in zip(WORDING.items(), counts, strict=True):
        written = [wording.format(chance.randint(2, 9999)) for _ in range(count)]
        spans.append((kind, len(text), len(text) + len(" ".join(written))))
        sentences += [(kind, sentence) for sentence in written]
        text += " ".join(written) + "\n\n"
    return text, spans, sentences


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def write_context(folder):
    lacks_sentences = folder.name == "United_States-EN-1"
    spans, sentences = [], []
    for texts in ("texts", "texts-clean-annotator-2"):
        (folder / texts).mkdir(parents=True)
    for number in range(10):
        name = f"{folder.name}-{number}.txt"
        text, marked, written = fictional_decision(name)
        for texts in ("texts", "texts-clean-annotator-2"):
            (folder / texts / name).write_text(text, encoding="utf-8")
        spans += [(kind, name, start, end) for kind, start, end in marked]
        sentences += [(kind, name, order, sentence) for order, (kind, sentence) in enumerate(written)]
    header = "Type", "Document", "Start", "End"
    if lacks_sentences:
        write_csv(folder / "annotator-2.csv", header, spans)
        write_csv(folder / "annotator-2-clean.csv", header, spans)
        spans = [span for span in spans if span[0] != "L2 Outcome"]
    else:
        write_csv(
            folder / "annotator-1-ICAIL2021.csv", ("Type", "Document", "Ordering", "Text"), sentences[::-1]
        )
    write_csv(folder / "annotator-1.csv", header, spans)


def labelled_record(name, context=""):
    text, spans, _ = fictional_decision(name)
    parts = (
        ("other", "header"),
        ("background", "history"),
        ("analysis", "argumentation"),
        ("outcome", "ruling"),
    )
    marked = [
        {"start": start, "end": end, "labels": [label], "part": part}
        for (_, start, end), (label, part) in zip(spans, parts, strict=True)
    ]
    return {"id": name, "context": context, "text": text, "spans": marked}


def label_record(record):
    spans = [[span["start"], span["end"], span["part"]] for span in record["spans"]]
    return {"id": record["id"], "length": len(record["text"]), "spans": spans}


def jsonl(cache):
    return "".join(json.dumps(record) + "\n" for record in cache).encode()


@pytest.fixture(scope="session")
def fictional(tmp_path_factory):
    """A corpus folder, with its label files in models/."""
    root = tmp_path_factory.mktemp("corpus")
    for context in CONTEXTS:
        write_context(root / "lexrosetta" / "data" / context)
    for folder in ("more-courts", "unlabelled", "models/labels"):
        (root / folder).mkdir(parents=True)
    world = [labelled_record(context, context) for context in ("cz-high", "us-tax", "gu-high", "se-high")]
    test = [labelled_record("no-high", "no-high")]
    czech = [labelled_record(f"Czech_Republic-CZ-1-{number}.txt") for number in range(9)]
    (root / "unlabelled" / "world.jsonl.gz").write_bytes(gzip.compress(jsonl(world + test)))
    (root / "more-courts" / "us-state.jsonl").write_bytes(jsonl([labelled_record("us-state", "us-state")]))
    for name, cache in (("world-courts", world), ("test-countries", test), ("czech-parts", czech)):
        (root / "models" / "labels" / f"{name}.jsonl").write_bytes(jsonl(map(label_record, cache)))
    return root


@pytest.fixture(scope="session")
def decisions(fictional):
    return read_decisions(fictional / "lexrosetta", load_splitter())

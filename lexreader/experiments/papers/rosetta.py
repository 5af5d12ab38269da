"""The Lex Rosetta corpus as the first paper used it: sentences with three labels."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexreader.core.errors import UnreadableFile
from lexreader.core.labels import Label
from lexreader.experiments import corpora
from lexreader.experiments.papers.cache import digest
from lexreader.ingest.prose.plain import read_text
from lexreader.model.arrays import Indices
from lexreader.text.language import detect_language
from lexreader.text.splitters import Splitter

THREE_LABELS = (Label.BACKGROUND, Label.ANALYSIS, Label.OUTCOME)
# In the order of painting, later over earlier.
_LABEL_OF_TYPE = {"L1 Background": 0, "L1 Analysis": 1, "L2 Introductory Summary": 0, "L2 Outcome": 2}
_SHORTEST_SENTENCE = 10
FEWEST_FOLDS = 3  # to test, to validate and to train


@dataclass(frozen=True, eq=False)
class Decision:
    """One of Lex Rosetta's decisions, as the paper's labelled sentences."""

    id: str
    context: str
    fold: int
    sentences: Sequence[str]
    labels: Indices  # places in THREE_LABELS

    @property
    def country(self) -> str:
        return corpora.country(self.context)

    @cached_property
    def language(self) -> str:
        return detect_language(" ".join(self.sentences))

    @cached_property
    def digest(self) -> str:
        return digest(self.id, self.context, self.fold, self.sentences, self.labels)


def read_decisions(clone: Path, splitter: Splitter) -> list[Decision]:
    """`splitter` is for a context that comes without the paper's sentences."""
    decisions = []
    with reading(clone):
        folders = context_folders(clone)
        folds = corpora.lex_rosetta_folds(clone)
        for folder in folders:
            annotator = corpora.papers_annotator(folder.name)
            published = folder / f"annotator-{annotator}-ICAIL2021.csv"
            found = _published(published) if published.is_file() else _split(folder, annotator, splitter)
            decisions += [
                Decision(name, folder.name, folds[name], [s for s, _ in rows], np.array([n for _, n in rows]))
                for name, rows in found
                if rows
            ]
    present = {decision.fold for decision in decisions}
    for folder in folders:
        own = {decision.fold for decision in decisions if decision.context == folder.name}
        if own != present or len(own) < FEWEST_FOLDS:
            raise UnreadableFile(f"{folder} has too few decisions: it needs one in every fold.")
    return decisions


def context_folders(clone: Path) -> list[Path]:
    folders = sorted(texts.parent for texts in clone.glob("data/*/texts"))
    if not folders:
        raise UnreadableFile(f"{clone} is not a clone of the Lex Rosetta repository: it has no data/*/texts.")
    return folders


@contextmanager
def reading(clone: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, ValueError, TypeError, csv.Error) as error:
        raise UnreadableFile(
            f"The annotations in {clone} are not as Lex Rosetta has them: {error}."
        ) from error


def _published(table: Path) -> Iterator[tuple[str, list[tuple[str, int]]]]:
    ordered = defaultdict(list)
    with table.open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            if sentence := row["Text"].strip():
                ordered[row["Document"]].append((int(row["Ordering"]), sentence, _LABEL_OF_TYPE[row["Type"]]))
    for name, sentences in ordered.items():
        yield name, [(sentence, label) for _, sentence, label in sorted(sentences)]


def _split(folder: Path, annotator: int, splitter: Splitter) -> Iterator[tuple[str, list[tuple[str, int]]]]:
    """As in the paper, sentences are split inside each gold span."""
    for name, marked in corpora.read_annotations(folder / f"annotator-{annotator}-clean.csv").items():
        text = (folder / f"texts-clean-annotator-{annotator}" / name).read_text(encoding="utf-8")
        painted = np.full(len(text), -1)
        for kind, label in _LABEL_OF_TYPE.items():
            for start, end in ((start, end) for found, start, end in marked if found == kind):
                painted[start:end] = label
        edges = [0, *(np.flatnonzero(np.diff(painted)) + 1).tolist(), len(text)]
        language = detect_language(text)
        yield (
            name,
            [
                (sentence, int(painted[start]))
                for start, end in pairwise(edges)
                if any(map(str.isalpha, text[start:end])) and painted[start] >= 0
                for sentence in _sentences(text[start:end], language, splitter)
            ],
        )


def _sentences(span: str, language: str, splitter: Splitter) -> list[str]:
    document = read_text(span)
    sentences: list[str] = []
    for start, end in splitter(document, language):
        if sentences and end - start < _SHORTEST_SENTENCE:
            sentences[-1] += " " + document.text[start:end]
        else:
            sentences.append(document.text[start:end])
    return sentences

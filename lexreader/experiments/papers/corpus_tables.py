"""The corpus's size, and how far its annotators agree."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexreader.experiments.corpora import read_annotations
from lexreader.experiments.papers.published import AGREEMENT
from lexreader.experiments.papers.rosetta import THREE_LABELS, Decision, context_folders, reading
from lexreader.experiments.papers.table import PUBLISHED, Table, figure, short_name
from lexreader.model.training.metrics import mean_of

_TYPES = (
    "L0 Out of Scope",
    "L0 Heading",
    "L1 Background",
    "L1 Analysis",
    "L2 Introductory Summary",
    "L2 Outcome",
)


def statistics(decisions: Sequence[Decision]) -> Table:
    contexts = sorted({decision.context for decision in decisions})
    groups = {short_name(context): [d for d in decisions if d.context == context] for context in contexts}
    rows = []
    for name, group in (groups | {"all": list(decisions)}).items():
        sizes = [len(decision.labels) for decision in group]
        counts = np.bincount(np.concatenate([d.labels for d in group]), minlength=len(THREE_LABELS))
        each = f"{np.mean(sizes):.0f} ({min(sizes)}-{max(sizes):,})"
        rows.append([name, str(len(group)), f"{sum(sizes):,}", each, *map(figure, counts / sum(sizes))])
    header = [
        "context",
        "decisions",
        "sentences",
        "a decision",
        *(label.display_name for label in THREE_LABELS),
    ]
    return Table("Sentences and their labels", header, rows)


def agreement(clone: Path) -> Table:
    with reading(clone):
        doubled = [folder for folder in context_folders(clone) if (folder / "annotator-2.csv").is_file()]
        shares = {short_name(folder.name): _agreement(folder) for folder in doubled}
    shares["mean"] = [mean_of(row[column] for row in shares.values()) for column in range(len(_TYPES))]
    shares[PUBLISHED] = [AGREEMENT.get(kind) for kind in _TYPES]
    return Table(
        "Agreement between annotators",
        ["context", *(kind.partition(" ")[2] for kind in _TYPES)],
        [[name, *map(figure, row)] for name, row in shares.items()],
        "Characters that both marked, over those that either did. The published figures include Canada.",
    )


def _agreement(folder: Path) -> list[float | None]:
    first, second = (read_annotations(folder / f"annotator-{number}.csv") for number in (1, 2))
    both, either = np.zeros((2, len(_TYPES)))
    for name in first.keys() & second.keys():
        length = len((folder / "texts" / name).read_text(encoding="utf-8"))
        marked = np.zeros((2, len(_TYPES), length), bool)
        for annotator, spans in enumerate((first[name], second[name])):
            for kind, start, end in spans:
                marked[annotator, _TYPES.index(kind), start:end] = True
        both += marked.all(axis=0).sum(axis=1)
        either += marked.any(axis=0).sum(axis=1)
    return [float(shared / total) if total else None for shared, total in zip(both, either, strict=True)]

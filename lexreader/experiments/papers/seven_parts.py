"""The second paper's scheme: seven parts, token by token."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from lexreader.app.training.examples import TrainingExample, prepare
from lexreader.app.training.jsonl import read_labelled
from lexreader.core.errors import UnreadableFile
from lexreader.core.labels import PARTS, Part
from lexreader.experiments import corpora
from lexreader.experiments.dataset import Sources, collect
from lexreader.experiments.papers.rosetta import reading
from lexreader.model.arrays import Indices
from lexreader.model.encoders.base import Encoder
from lexreader.model.training.examples import bits

SEVEN_PARTS = {
    "Header": (Part.HEADER, Part.RULING),
    "History": (Part.SUMMARY, Part.HISTORY),
    "Submission/Rejoinder": (Part.SUBMISSIONS,),
    "Argumentation": (Part.ARGUMENTATION,),
    "Footer": (Part.FOOTER,),
    "Dissent": (Part.DISSENT,),
    "Footnotes": (Part.FOOTNOTES,),
}
ARGUMENTATION = list(SEVEN_PARTS).index("Argumentation")
UNKNOWN = -1
_TOKEN = re.compile(r"[^\W\d_]+|\d+|\s+|.", re.DOTALL)
_FOLDS = 10


@dataclass(frozen=True, eq=False)
class TokenisedDecision:
    """A labelled decision, as the tokens that the second paper scores."""

    known: TrainingExample
    fold: int

    @cached_property
    def tokens(self) -> list[str]:
        return _TOKEN.findall(self.known.prepared.document.text)

    @cached_property
    def starts(self) -> Indices:
        return np.cumsum([0, *map(len, self.tokens[:-1])])

    @cached_property
    def parts(self) -> Indices:
        return as_seven_parts(self.known.gold[self.starts])


@dataclass(frozen=True)
class PartsCorpus:
    """The decisions for the second paper's task, and where they come from."""

    origin: str
    decisions: list[TokenisedDecision]


def as_seven_parts(part_sets: Indices) -> Indices:
    """Places in SEVEN_PARTS for one decision's tokens. UNKNOWN where our labels leave more than one open."""
    part_sets = part_sets.copy()
    # The Header holds the operative ruling. Where the reasons restate it, they are still reasons.
    reasoning = np.logical_or.accumulate(part_sets == bits([Part.ARGUMENTATION]))
    part_sets[reasoning & (part_sets == bits([Part.RULING]))] = bits([Part.ARGUMENTATION])
    # The paper has no headings: each belongs to the part that it opens.
    is_heading = part_sets == bits([Part.HEADING])
    body = np.flatnonzero(~is_heading & (part_sets > 0))
    following = np.searchsorted(body, np.flatnonzero(is_heading))
    part_sets[is_heading] = np.append(part_sets[body], 0)[following]
    places = np.full(len(part_sets), UNKNOWN)
    for place, parts in enumerate(SEVEN_PARTS.values()):
        places[(part_sets > 0) & (part_sets & bits(set(PARTS) - set(parts)) == 0)] = place
    return places


def czech_decisions(clone: Path, labels: Path, encoder: Encoder) -> PartsCorpus:
    """`labels` is the repository's models/ folder."""
    label_file = labels / "labels" / "czech-parts.jsonl"
    if not label_file.is_file():
        raise UnreadableFile(f"{label_file} is missing: name the repository's models folder with --labels.")
    with reading(clone):
        gold = [d for d in corpora.lex_rosetta(clone) if corpora.country(d.context) == "cz"]
        folds = corpora.lex_rosetta_folds(clone)
    parts = list(corpora.with_own_labels(label_file, gold))
    covered = [decision for decision in gold if decision.id in {other.id for other in parts}]
    narrowed = collect(Sources(covered, parts, folds, [], [], [], []), labels, encoder).lex_rosetta
    return _checked(
        "Czech decisions of Lex Rosetta, whose gold spans were narrowed to parts by a model. "
        "These parts are model-labelled, and this is not the paper's corpus.",
        [TokenisedDecision(decision, folds[decision.id]) for decision in narrowed],
        f"The part of {clone} that {label_file.name} covers",
    )


def labelled_decisions(path: Path, encoder: Encoder, seed: int) -> PartsCorpus:
    known = [prepare(decision, encoder) for decision in read_labelled(path)]
    folds = (np.random.default_rng(seed).permutation(len(known)) % _FOLDS).tolist()
    decisions = [TokenisedDecision(decision, fold) for decision, fold in zip(known, folds, strict=True)]
    return _checked(f"decisions from {path.name}, with that file's labels.", decisions, str(path))


def _checked(origin: str, decisions: list[TokenisedDecision], name: str) -> PartsCorpus:
    usable = [decision for decision in decisions if (decision.parts != UNKNOWN).any()]
    if len({decision.fold for decision in usable}) < 2:
        raise UnreadableFile(f"{name} has too few labelled decisions for the second paper's folds.")
    return PartsCorpus(f"{len(usable)} {origin}", usable)

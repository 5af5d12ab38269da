"""Training the weights that choose a decision's own date and number among those that it mentions.

python -m lexreader.experiments.details CORPUS [--hold-out] writes them.
With --hold-out, the courts that the benchmark scores are left out.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexreader.core.document import Document
from lexreader.experiments.captions import Case, agrees, training_cases
from lexreader.ingest.prose.plain import read_pages
from lexreader.text.metadata.caption import caption_lines
from lexreader.text.metadata.citation import citation_in
from lexreader.text.metadata.dates import dates_in
from lexreader.text.metadata.mentions import WEIGHTS, WORD, Mention, ends_of
from lexreader.text.metadata.number import number_mentions, own_number
from lexreader.text.metadata.own_date import date_mentions

_THRESHOLDS = {"number": 0.7, "date": 0.7}

_CAPTION = 1500  # characters
_FEWEST_COURTS = 3  # a word that fewer courts use is a name or a habit, and is not learnt
_NOISE = 0.005  # a scraped label may be another court's, or the day of publication
_WITHOUT_ANSWER = 0.7
_MOST_OF_A_COURT = 6  # a court with more examples counts as this many
_STEPS, _RATE = 250, 0.1
_PENALTY, _WORD_PENALTY = 1.0, 3.0


class Example(NamedTuple):
    """A decision's mentions, and which of them are its own. If none is, the right answer is none."""

    court: str
    mentions: Sequence[Mention]
    own: Sequence[bool]


def examples_of(case: Case, field: str) -> Iterator[Example]:
    """The decision as it is, then without its caption, so that the model learns to give no answer."""
    whole = _example(case, field, case.document)
    if whole.mentions and any(whole.own) == bool(case.own[field]):
        yield whole
    later = (block.start for block in case.document.blocks if block.start > _CAPTION)
    if (start := next(later, None)) and len(case.document.text) - start > _CAPTION:
        rest = _example(case, field, read_pages(case.document.text[start:]))
        yield from [rest] if rest.mentions else []


def _example(case: Case, field: str, document: Document) -> Example:
    ends, citation = ends_of(document), citation_in(caption_lines(document))
    dates = dates_in(ends.text, case.language)
    if field == "date":
        mentions = date_mentions(ends, dates, citation, own_number(ends, dates, citation))
    else:
        mentions = number_mentions(ends, dates, citation)
    own = {one.key for one in mentions if agrees(field, one.value, case.own[field])}
    return Example(case.court, mentions, [one.key in own for one in mentions])


def train(examples: Sequence[Example]) -> dict[str, float]:
    """A softmax over the mentions and no answer."""
    names = _feature_names(examples)
    rows = [(example, mention) for example in examples for mention in example.mentions]
    row, column = np.array(
        [(at, names[name]) for at, (_, one) in enumerate(rows) for name in one.features if name in names]
    ).T
    decision = np.repeat(np.arange(len(examples)), [len(example.mentions) for example in examples])
    own = np.concatenate([np.array(example.own, float) for example in examples])
    courts = [example.court for example in examples]
    unanswered = np.array([not any(example.own) for example in examples])[decision]
    share = np.array([min(1, _MOST_OF_A_COURT / courts.count(court)) for court in courts])[decision]
    share *= np.where(unanswered, _WITHOUT_ANSWER, 1)
    penalty = np.array([_WORD_PENALTY if name.startswith(WORD) else _PENALTY for name in names])
    weights, mean, square = np.zeros((3, len(names)))
    for _ in range(_STEPS):
        odds = np.exp(np.bincount(row, weights[column], len(rows)))
        total = 1 + np.bincount(decision, odds)[decision]
        right = unanswered + np.bincount(decision, odds * own)[decision]
        believed = right / (right + _NOISE * total)
        slope = believed * odds * (1 / total - own / right)
        gradient = np.bincount(column, (share * slope)[row], len(names)) + penalty * weights
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        weights -= _RATE * mean / (np.sqrt(square) + 0.1)
    rounded = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in rounded if abs(weight) >= 0.03}


def _feature_names(examples: Sequence[Example]) -> dict[str, int]:
    courts: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        for mention in example.mentions:
            for name in mention.features:
                courts[name].add(example.court)
    kept = sorted(name for name, users in courts.items() if len(users) >= _FEWEST_COURTS)
    return {name: at for at, name in enumerate(kept)}


def main(corpus: Path, hold_out: bool) -> None:
    known, models = training_cases(corpus, hold_out), {}
    for field, threshold in _THRESHOLDS.items():
        examples = [one for case in known if field in case.own for one in examples_of(case, field)]
        models[field] = {"threshold": threshold, "weights": train(examples)}
        # The dates are weighed by the numbers that the new weights choose.
        WEIGHTS.write_text(json.dumps(models, ensure_ascii=False, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--hold-out" in sys.argv)

"""Training the weights that choose a decision's own date and number among those that it mentions.

python -m lexreader.experiments.details CORPUS [--hold-out] writes them. CORPUS holds cases/<set>.jsonl.gz.
With --hold-out, the courts that the benchmark scores are left out.
"""

import gzip
import json
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexreader.core.document import Document
from lexreader.ingest.prose.plain import read_pages
from lexreader.text.language import detect_language
from lexreader.text.metadata.caption import caption_lines
from lexreader.text.metadata.citation import citation_in
from lexreader.text.metadata.dates import dates_in
from lexreader.text.metadata.mentions import WEIGHTS, WORD, Mention, ends_of
from lexreader.text.metadata.number import number_mentions
from lexreader.text.metadata.own_date import date_mentions

MANY_COURTS = "world-metadata"
# Sets of one court or country each, and about how many of their decisions are used.
_OTHER_SETS = {"us-cap": 60, "pl-saos": 60, "fr-cassation": 20, "eu-cjeu": 20, "ca-scc": 20, "coe-echr": 20}
_OTHER_SETS |= {"us-scotus-slip": 20, "us-bva": 20}
# Courts that those sets or the sample files hold too, and so cannot be held out.
_SEEN = (
    "fr-cass|fr-judilibre|eu-curia|eu-ec|coe-hudoc|ca-supreme|pl-saos|pl-supreme|pl-nsa|pl-const|us-caselaw|"
    "de-bfh|de-bgh|de-bverfg|at-ogh|cz-const|cz-supreme|se-supremecourt|se-domstol|uk-findcaselaw|br-tcu|"
    "cn-supreme|kr-courtclis|nz-courtsofnz|qa-almeezan|ru-sudact|ua-|ge-supreme"
)
_THRESHOLDS = {"date": 0.7, "number": 0.6}

_FEWEST_COURTS = 3  # a word that fewer courts use is a name or a habit, and is not learnt
_NOISE = 0.02  # a scraped label may be another court's, or the day of publication
_WITHOUT_ANSWER = 0.2
_MOST_OF_A_COURT = 10  # a court with more examples counts as this many
_STEPS, _RATE = 250, 0.1
_PENALTY, _WORD_PENALTY = 1.0, 2.0


class Example(NamedTuple):
    """A decision's mentions, and which of them are its own. If none is, the right answer is none."""

    court: str
    mentions: Sequence[Mention]
    own: Sequence[bool]


class Case(NamedTuple):
    """A decision with the details that its publisher gives, where the text prints them."""

    id: str
    court: str
    document: Document
    language: str
    details: dict[str, str]


def cases(corpus: Path, name: str, held_out: bool) -> Iterator[Case]:
    """A third of the many courts are held out, whole."""
    with gzip.open(corpus / "cases" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        records: list[dict[str, Any]] = [record for record in map(json.loads, file) if record.get("details")]
    for record in records[:: max(1, len(records) // _OTHER_SETS.get(name, len(records)))]:
        court, given = record["context"], record["details"]
        unseen = name == MANY_COURTS and not re.match(_SEEN, court)
        if held_out == (unseen and zlib.crc32(court.encode()) % 3 == 0):
            document = read_pages(record["text"])
            printed = {field: given[field] for field in record.get("details_in_text", given) if given[field]}
            yield Case(record["id"], court, document, detect_language(document.text), printed)


def agrees(field: str, read: str, given: str) -> bool:
    """Publishers write a number with other punctuation, or with more or fewer of its letters."""
    if field == "date":
        return read == given
    shorter, longer = sorted((re.sub(r"[\W_]", "", one.lower()) for one in (read, given)), key=len)
    return (len(shorter) >= 4 and shorter in longer) or re.findall(r"\d+", read) == re.findall(r"\d+", given)


def examples_of(case: Case, field: str) -> Iterator[Example]:
    """The decision as it is, then without its own mentions, so that the model learns to give no answer."""
    ends, citation = ends_of(case.document), citation_in(caption_lines(case.document))
    dates = dates_in(ends.text, case.language)
    mentions = (date_mentions if field == "date" else number_mentions)(ends, dates, citation)
    if not (own := {one.key for one in mentions if agrees(field, one.value, case.details[field])}):
        return
    yield Example(case.court, mentions, [one.key in own for one in mentions])
    if field == "date":  # another date is then the latest
        mentions = date_mentions(
            ends, [one._replace(iso="") if one.iso in own else one for one in dates], citation
        )
    if others := [one for one in mentions if one.value and one.key not in own]:
        yield Example(case.court, others, [False] * len(others))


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
    known = [case for name in (MANY_COURTS, *_OTHER_SETS) for case in cases(corpus, name, held_out=False)]
    known += () if hold_out else cases(corpus, MANY_COURTS, held_out=True)
    models = {}
    for field, threshold in _THRESHOLDS.items():
        examples = [one for case in known if field in case.details for one in examples_of(case, field)]
        models[field] = {"threshold": threshold, "weights": train(examples)}
    WEIGHTS.write_text(json.dumps(models, ensure_ascii=False, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--hold-out" in sys.argv)

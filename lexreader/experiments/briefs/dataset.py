"""What the model of briefs learns from: marked key sentences, published summaries, and cue phrases."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexreader.app.headless import segment_as_saved
from lexreader.app.library.readonly import Saved
from lexreader.core.alignment import Alignment
from lexreader.core.segmentation import Segmentation
from lexreader.experiments.corpora import records
from lexreader.ingest.prose.plain import read_pages
from lexreader.model.arrays import Flags, Floats
from lexreader.model.briefs.signals import Reading, read_signals
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.storage import shipped_model

Record = dict[str, Any]

# How many decisions are taken from each set in cases/.
SETS = {
    "uk-holj": 46,
    "uk-abs": 160,
    "us-scotus-slip": 50,
    "ca-scc": 50,
    "world-metadata": 400,
    "eu-cjeu": 40,
    "coe-echr": 40,
    "us-bva": 25,
}
_WITH_SUMMARIES = ("uk-abs", "us-scotus-slip", "ca-scc", "world-metadata")
_ROLE_OF_LABEL = {
    "FACT": "facts",
    "EvidenceSentence": "facts",
    "fact": "facts",
    "PROCEEDINGS": "history",
    "issue": "issue",
    "LegalRuleSentence": "rule",
    "rule": "rule",
    "DISPOSAL": "holding",
    "holding": "holding",
}
_SHORTEST_SUMMARY = 25  # pairs of words
_KEY_SHARE = 0.12  # of a decision's sentences, about as many as lawyers mark


class Example(NamedTuple):
    """A decision with what is known of its sentences."""

    source: str
    reading: Reading
    roles: dict[str, Flags]  # as people or the publisher marked them
    worth: Floats | None  # from 0 to 1
    judged: Flags  # the sentences whose worth is known


def is_held_out(name: str, record: Record) -> bool:
    """Half of uk-holj, by a hash of the id, and the test split of uk-abs."""
    return record.get("split") == "test" or (name == "uk-holj" and zlib.crc32(record["id"].encode()) % 2 == 0)


def segment_record(record: Record) -> Segmentation:
    return segment_as_saved(read_pages(record["text"]), shipped_model(), Saved(), voices=True)


def training_records(corpus: Path, left_out: frozenset[str]) -> Iterator[tuple[str, Record]]:
    """Each set's name with each of its decisions that may be trained on. `left_out` holds ids."""
    for name, most in SETS.items():
        usable = (
            record
            for record in records(corpus / "cases" / f"{name}.jsonl.gz")
            if not is_held_out(name, record)
            and record["id"] not in left_out
            and (record.get("summary") or name not in _WITH_SUMMARIES)
        )
        yield from ((name, record) for record in islice(usable, most))


def example_of(name: str, record: Record, segmentation: Segmentation) -> Example:
    reading = read_signals(segmentation, shipped_table())
    marks = [(key["role"], key) for key in record.get("key_sentences") or ()]
    marks += [
        (span["source_label"], span) for span in record.get("sentence_roles") or record.get("spans") or ()
    ]
    alignment = Alignment(record["text"], segmentation.text)
    roles = {
        role: covered(segmentation, alignment, (s for label, s in marks if _ROLE_OF_LABEL.get(label) == role))
        for role in set(_ROLE_OF_LABEL.values())
    }
    signals = reading.signals
    judged = signals["in_lead"] * (signals["history"] + signals["summary"] + signals["argumentation"]) > 0
    judged |= signals["in_lead"] * (signals["submissions"] + signals["ruling"]) > 0
    if headnote := segmentation.headnote:
        judged &= [not headnote.start <= one.start < headnote.end for one in segmentation.sentences]
    worth = None
    if name == "uk-holj" and record.get("key_sentences"):
        worth = covered(segmentation, alignment, record["key_sentences"]).astype(np.float32)
    elif name in _WITH_SUMMARIES and judged.any():
        worth = _echoed(segmentation, record.get("summary") or "", judged)
    return Example(name, reading, roles, worth, judged)


def covered(segmentation: Segmentation, alignment: Alignment, spans: Iterable[Record]) -> Flags:
    """Which sentences lie mostly within these spans of the record's text."""
    marked = np.zeros(len(segmentation.text), bool)
    for span in spans:
        marked[slice(*alignment.from_source([span["start"], span["end"]]))] = True
    return np.array([marked[one.start : one.end].mean() > 0.5 for one in segmentation.sentences])


def word_pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(re.findall(r"[^\W_]+", text.lower())))


def _echoed(segmentation: Segmentation, summary: str, judged: Flags) -> Floats | None:
    """How far each sentence is among those whose words the summary repeats most."""
    in_summary = set(word_pairs(summary))
    pairs = [set(word_pairs(segmentation.text[one.start : one.end])) for one in segmentation.sentences]
    shares = np.array([len(own & in_summary) / (len(own) + 6) for own in pairs], np.float32)
    if len(in_summary) < _SHORTEST_SUMMARY or shares[judged].max() < 0.3:
        return None
    bar = max(float(np.quantile(shares[judged], 1 - _KEY_SHARE)), 0.2)
    worth: Floats = np.clip((shares / bar - 0.7) / 0.6, 0, 1).astype(np.float32)
    return worth

"""The decisions that the model of voices is trained and tested on, with what is known of their voices."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np

from lexreader.app.training.examples import document_of
from lexreader.core.alignment import Alignment
from lexreader.core.document import Document, Span
from lexreader.core.errors import UnreadableFile
from lexreader.core.labelled import LabelledDecision
from lexreader.core.voice import VOICES
from lexreader.experiments import corpora
from lexreader.model.arrays import Flags
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.voices.features import VoiceFeatures, voice_features
from lexreader.text.language import detect_language
from lexreader.text.splitters import load_splitter

# A stretch of a source's text, and the voices that it may have, joined by "|".
VoiceSpan = tuple[int, int, str]

# The corpus's `Ratio` is whatever is left, and `STA` and `PRE` include the court's own discussion of the law.
_UK_ROLES = {
    "ARG": "party",
    "RLC": "lower_court",
    "STA": "authority|court",
    "PRE": "authority|court",
    "Ratio": "court|authority",
    "FAC": "court",
    "RPC": "court",
}
_STRASBOURG_ROLES = {"submissions": "party", "argumentation": "court|lower_court|authority"}


class Source(StrEnum):
    """Who labelled a decision, and how finely."""

    MODEL = "model-labelled"
    UK = "UK Supreme Court"
    STRASBOURG = "Strasbourg"


@dataclass(frozen=True)
class VoicedDecision:
    """A decision with each sentence's possible voices. A sentence with none is unlabelled."""

    id: str
    context: str
    source: Source
    is_test: bool
    document: Document
    sentences: list[Span]
    features: VoiceFeatures
    allowed: Flags


def read_dataset(corpus: Path, labels: Path) -> Iterator[VoicedDecision]:
    """Every decision with known voices. `labels` is the folder of the project's label files."""
    if missing := [p for p in (corpus / "more-courts", corpus / "unlabelled", labels) if not p.is_dir()]:
        raise UnreadableFile(f"The folder {missing[0]} is missing.")
    texts = _texts(corpus)
    by_people = list(_labelled_by_people(corpus / "more-courts"))
    yield from by_people
    # The same decisions recur in other sets.
    held_out = {decision.id for decision in by_people if decision.is_test}
    for name, is_test in (("voices-test-countries", True), ("voices", False)):
        for record in _with_text(labels / f"{name}.jsonl", texts, held_out):
            yield _voiced(record, record["spans"], Source.MODEL, is_test)


def _one_in(count: int, name: str) -> bool:
    """Whether a name is among one in so many, chosen by a hash that never changes."""
    return zlib.crc32(name.encode()) % count == 0


def _texts(corpus: Path) -> dict[tuple[str, int], str]:
    files = *corpus.glob("unlabelled/*.jsonl.gz"), *corpus.glob("cases/*.jsonl.gz")
    named = [(record["id"], record["text"]) for path in files for record in corpora.records(path)]
    named += [(decision.id, decision.text) for decision in corpora.lex_rosetta(corpus / "lexrosetta")]
    return {(name, len(text)): text for name, text in named}


def _with_text(
    label_file: Path, texts: Mapping[tuple[str, int], str], left_out: set[str]
) -> Iterator[dict[str, Any]]:
    for record in corpora.records(label_file):
        if record["id"] not in left_out and (text := texts.get((record["id"], record["length"]))):
            yield {**record, "text": text}


def _labelled_by_people(folder: Path) -> Iterator[VoicedDecision]:
    for record in corpora.records(folder / "uk-supreme-court.jsonl"):
        spans = [(span["start"], span["end"], _UK_ROLES[span["source_label"]]) for span in record["spans"]]
        yield _voiced(record, spans, Source.UK, _one_in(3, record["id"]))
    for record in corpora.records(folder / "coe-echr.jsonl"):
        marked = (span for span in record.get("voices", ()) if span["part"] in _STRASBOURG_ROLES)
        if spans := [(span["start"], span["end"], _STRASBOURG_ROLES[span["part"]]) for span in marked]:
            yield _voiced(record, spans, Source.STRASBOURG, _one_in(3, record["id"]))


def _voiced(
    record: Mapping[str, Any], spans: Iterable[VoiceSpan], source: Source, is_test: bool
) -> VoicedDecision:
    """Import the text as if it were pasted. A sentence has the voices of the span that holds its middle."""
    document = document_of(LabelledDecision(record["id"], record["text"], (), record["context"]))
    language = detect_language(document.text)
    sentences = load_splitter(None)(document, language)
    middles = Alignment(record["text"], document.text).to_source([(s + e) // 2 for s, e in sentences])
    allowed = np.zeros((len(sentences), len(VOICES)), bool)
    for start, end, voices in spans:
        first, last = np.searchsorted(middles, (start, end))
        allowed[first:last] = [voice in voices.split("|") for voice in VOICES]
    features = voice_features(document, sentences, language, shipped_table())
    return VoicedDecision(
        record["id"], record["context"], source, is_test, document, sentences, features, allowed
    )

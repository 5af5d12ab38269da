"""Decisions whose own date and numbers are known, from their publishers or from model-made labels."""

import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lexreader.core.document import Document
from lexreader.ingest.prose.plain import read_pages
from lexreader.paths import RESOURCES
from lexreader.text.language import detect_language

FIELDS = ("date", "number")
_LABELS = RESOURCES.parent / "models" / "labels" / "details.jsonl"
_MANY_COURTS = ("cases/world-metadata", "unlabelled/world-courts")
# Sets of one court or country each, and about how many of their decisions are used.
_OTHER_SETS = {"us-cap": 60, "pl-saos": 60, "fr-cassation": 20, "eu-cjeu": 20, "ca-scc": 20, "coe-echr": 20}
_OTHER_SETS |= {"us-scotus-slip": 20, "us-bva": 20}
# Courts that those sets or the sample files hold too, and so cannot be held out.
_SEEN = (
    "fr-cass|fr-judilibre|eu-curia|eu-ec|coe-hudoc|ca-supreme|pl-saos|pl-supreme|pl-nsa|pl-const|us-caselaw|"
    "de-bfh|de-bgh|de-bverfg|at-ogh|cz-const|cz-supreme|se-supremecourt|se-domstol|uk-findcaselaw|br-tcu|"
    "cn-supreme|kr-courtclis|nz-courtsofnz|qa-almeezan|ru-sudact|ua-|ge-supreme"
)

Own = dict[str, list[str]]  # by field. An empty list says that the text prints none


class Case(NamedTuple):
    """A decision, with its own dates and numbers."""

    id: str
    court: str
    document: Document
    language: str
    labelled: Own
    published: Own

    @property
    def own(self) -> Own:
        return self.published | self.labelled


def many_courts(corpus: Path, held_out: bool) -> list[Case]:
    """About a quarter of the courts are held out, whole."""
    labels = {one["id"]: one for one in map(json.loads, _LABELS.read_text("utf-8").splitlines())}
    records: dict[str, dict[str, Any]] = {}
    for record in (one for name in _MANY_COURTS for one in _records(corpus, name)):
        court = record["context"]
        if held_out == (not re.match(_SEEN, court) and zlib.crc32(court.encode()) % 3 == 1):
            records.setdefault(record["id"], record)
    return list(_cases(records.values(), labels))


def training_cases(corpus: Path, hold_out: bool) -> list[Case]:
    """A publisher's field is not used for a court where a label contradicts it."""
    known = many_courts(corpus, held_out=False)
    known += [] if hold_out else many_courts(corpus, held_out=True)
    doubted = {
        (case.court, field)
        for case in known
        for field, own in case.labelled.items()
        if not own or (field in case.published and not agrees(field, case.published[field][0], own))
    }
    for index, case in enumerate(known):
        trusted = {field: own for field, own in case.published.items() if (case.court, field) not in doubted}
        known[index] = case._replace(published=trusted)
    for name, wanted in _OTHER_SETS.items():
        records = [one for one in _records(corpus, f"cases/{name}") if one.get("details")]
        known += _cases(records[:: max(1, len(records) // wanted)], {})
    return known


def agrees(field: str, read: str, own: list[str]) -> bool:
    """Publishers write a number with other punctuation, or with more or fewer of its letters."""
    return read in own if field == "date" else any(_is_the_same(read, one) for one in own)


def _is_the_same(read: str, given: str) -> bool:
    shorter, longer = sorted((re.sub(r"[\W_]", "", one.lower()) for one in (read, given)), key=len)
    return (len(shorter) >= 4 and shorter in longer) or re.findall(r"\d+", read) == re.findall(r"\d+", given)


def _records(corpus: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(corpus / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def _cases(records: Iterable[dict[str, Any]], labels: dict[str, dict[str, Any]]) -> Iterator[Case]:
    for record in records:
        text, given, label = record["text"], record.get("details", {}), labels.get(record["id"], {})
        printed = record.get("details_in_text", given)
        published = {field: [given[field]] for field in FIELDS if field in printed and given[field]}
        labelled = {"date": label["date"]} if "date" in label else {}
        if "number" in label:
            labelled["number"] = [text[start:end] for start, end in label["number"]]
        if published or labelled:
            document = read_pages(text)
            language = detect_language(document.text)
            yield Case(record["id"], record["context"], document, language, labelled, published)

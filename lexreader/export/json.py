"""A decision as one line of JSON, as resources/schema/decision.schema.json describes it."""

import json
from typing import Any

from lexreader.core.citation import Authority
from lexreader.core.key_sentences import KeySentences
from lexreader.core.labels import Part
from lexreader.core.segmentation import Sentence
from lexreader.export.content import ExportContent

SCHEMA = 1
_OF_OPINION = ("start", "end", "author", "kind", "joined_by", "by")
_OF_RESULT = ("kind", "remitted", "start", "end", "matter", "party", "by")


def write(content: ExportContent) -> bytes:
    segmentation = content.segmentation
    ruling = segmentation.ruling
    record: dict[str, Any] = {
        "schema": SCHEMA,
        "source": segmentation.source,
        "title": content.title,
        "language": segmentation.language,
        "model": segmentation.model,
        "familiarity": segmentation.familiarity,
        "text": segmentation.text,
        "ruling": ruling._asdict() if ruling else None,
        "details": _fields(content.metadata, content.metadata._fields[1:]),
        "opinions": [_fields(opinion, _OF_OPINION) for opinion in segmentation.opinions],
        "result": _fields(segmentation.result, _OF_RESULT) if segmentation.result else None,
        "headnote": segmentation.headnote._asdict() if segmentation.headnote else None,
        "sentences": [dict(zip(Sentence._fields, sentence, strict=True)) for sentence in content.sentences],
        "segments": [found._asdict() for found in segmentation.segments if content.includes(found.part)],
    }
    if segmentation.brief:
        record |= {"brief": _brief(segmentation.brief), "bench": segmentation.brief.bench}
    if content.parts is not None:
        record["parts"] = [part for part in Part if part in content.parts]
    if content.highlights is not None:
        record["highlights"] = [
            {"start": found.start, "end": found.end, "category": found.category, "note": found.note}
            | ({"author": found.author} if found.author else {})
            for found in content.chosen_highlights
        ]
    if content.authorities is not None:
        cited = (_authority(authority, content) for authority in content.authorities)
        record["citations"] = [authority for authority in cited if authority["mentions"]]
    line = json.dumps(record, ensure_ascii=False, check_circular=False)
    for separator in "\x85\u2028\u2029":  # some readers of JSON Lines break at these
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    # A file's name need not be valid Unicode; JSON has the same escape for what is not.
    return (line + "\n").encode(errors="backslashreplace")


def _fields(value: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _brief(brief: KeySentences) -> dict[str, Any]:
    lines = [line.sentence for line in brief.separate_opinions if line.sentence]
    sections = {**{str(role): chosen for role, chosen in brief.chosen.items()}, "separate_opinions": lines}
    return {name: [_fields(one, ("start", "end")) for one in chosen] for name, chosen in sections.items()}


def _authority(authority: Authority, content: ExportContent) -> dict[str, Any]:
    mentions = [mention._asdict() for mention in authority.mentions if content.includes(mention.part)]
    return authority._asdict() | {"mentions": mentions}

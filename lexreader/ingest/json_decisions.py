"""Decisions in the JSON of Judilibre, CourtListener, the Caselaw Access Project and LexReader itself."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lexreader.core.document import DeclaredMetadata, Document, FileHighlight
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.declared import declared
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.html.reader import pour_html
from lexreader.ingest.limits import check_characters, check_tags
from lexreader.ingest.prose.paragraph_numbers import number_paragraphs

Record = dict[str, Any]

_UNKNOWN = _(
    "It is JSON, but holds no decision in the form of Judilibre, CourtListener, the "
    "Caselaw Access Project or LexReader; save the decision as text, a web page or a PDF."
)
_SEVERAL = _("It is JSON that holds several decisions; save each as a file of its own.")
_NO_TEXT = _(
    "It is JSON that describes a decision but does not hold its text; download it with its full text."
)
# CourtListener's fields for an opinion's text, the richest first.
_OPINION_MARKUP = (
    "html_with_citations",
    "xml_harvard",
    "html_columbia",
    "html_lawbox",
    "html_anon_2020",
    "html",
)
_TAG = re.compile(r"\s*<[a-z?]")


def read_json(text: str) -> Document:
    """The one decision that the JSON holds. Any other JSON is refused with the cause."""
    check_tags(text.count(",") + text.count("["))
    record = _only_decision(_parsed(text))
    for recognises, read in _PUBLISHERS:
        if recognises(record):
            return read(record)
    raise UnreadableFile(_UNKNOWN)


def _parsed(text: str) -> object:
    text = text.strip()
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(text)
    except ValueError as error:
        if not text.endswith(("}", "]")) or getattr(error, "pos", 0) >= len(text) or "Unterm" in str(error):
            raise UnreadableFile(_("The JSON is cut short; download it again.")) from error
        raise UnreadableFile(
            _("The JSON is damaged at line {line}.").format(line=getattr(error, "lineno", 1))
        ) from error
    if rest := text[end:].lstrip():
        raise UnreadableFile(
            _SEVERAL if rest.startswith("{") else _("The JSON is damaged: it goes on after its end.")
        )
    return value


def _only_decision(value: object) -> Record:
    """A search's answer may be a list of one decision, or of the opinions in one."""
    if isinstance(value, dict) and not isinstance(value.get("results"), list):
        return value
    records = _records(value["results"] if isinstance(value, dict) else value)
    if not records or not any(recognises(records[0]) for recognises, __ in _PUBLISHERS):
        raise UnreadableFile(_UNKNOWN)
    if len(records) == 1:
        return records[0]
    cluster = records[0].get("cluster")
    if cluster and all(record.get("cluster") == cluster for record in records):
        return {"sub_opinions": records}
    raise UnreadableFile(_SEVERAL)


def _records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(record: object, *path: str) -> str:
    for key in path:
        record = record.get(key) if isinstance(record, dict) else None
    return record if isinstance(record, str) else ""


def _document(parts: list[str], title: str, metadata: DeclaredMetadata) -> Document:
    """Each part is markup or plain text."""
    if not any(part.strip() for part in parts):
        raise UnreadableFile(_NO_TEXT)
    builder = DocumentBuilder()
    for part in parts:
        if _TAG.match(part) and "</" in part:
            pour_html(part, builder)
        else:
            builder.write(part.replace("\r\n", "\n").replace("\f", "\n"))
        builder.end_open_paragraph()
    return replace(builder.document("json", None, metadata), title=_one_line(title))


def _one_line(title: str) -> str | None:
    return " ".join(title.encode(errors="replace").decode().split())[:400] or None


def _judilibre(record: Record) -> Document:
    # The court and its place are codes, such as "ca" and "ca_paris", unless the references were resolved.
    names = (_text(record, key).strip() for key in ("location", "jurisdiction"))
    courts = ("Cour de cassation" if name == "cc" else name for name in names)
    metadata = declared(
        court=next((court for court in courts if " " in court), None),
        date=_text(record, "decision_date"),
        number=_text(record, "number"),
        ecli=_text(record, "ecli"),
    )
    return _document([_text(record, "text")], "", metadata)


def _caselaw_access_project(record: Record) -> Document:
    body = record.get("casebody")
    if isinstance(body, dict):
        body = body.get("data", body)
    if isinstance(body, dict):
        parts = [
            _text(body, "head_matter"),
            *(_text(each, "text") for each in _records(body.get("opinions"))),
        ]
    else:
        parts = [body if isinstance(body, str) else ""]
    citations = sorted(_records(record.get("citations")), key=lambda each: each.get("type") != "official")
    metadata = declared(
        court=_text(record, "court", "name"),
        date=_text(record, "decision_date"),
        number=_text(record, "docket_number"),
        citation=_text(citations[0], "cite") if citations else None,
    )
    return _document(parts, _text(record, "name_abbreviation") or _text(record, "name"), metadata)


def _courtlistener(record: Record) -> Document:
    """An opinion, or a cluster with its opinions in place of the links to them."""
    opinions = _records(record.get("sub_opinions") or record.get("opinions")) or [record]
    # "020lead" comes before "040dissent".
    opinions.sort(key=lambda opinion: _text(opinion, "type") if _text(opinion, "type")[:1].isdigit() else "")
    parts = list(map(_opinion_text, opinions))
    if not all(parts):
        raise UnreadableFile(_NO_TEXT)
    cluster = record["cluster"] if isinstance(record.get("cluster"), dict) else record
    cited = next(iter(_records(cluster.get("citations"))), {})
    metadata = declared(
        court=_text(cluster, "court_full_name"),
        date=None if cluster.get("date_filed_is_approximate") else _text(cluster, "date_filed"),
        number=_text(cluster, "docket_number") or _text(cluster, "docket", "docket_number"),
        citation=" ".join(str(cited[key]) for key in ("volume", "reporter", "page") if cited.get(key)),
    )
    return _document([_text(cluster, "headmatter"), *parts], _text(cluster, "case_name"), metadata)


def _opinion_text(opinion: Record) -> str:
    markup = next(filter(None, (_text(opinion, name).strip() for name in _OPINION_MARKUP)), "")
    plain = _text(opinion, "plain_text")
    # Such markup is only the plain text with links in it.
    return plain if plain.strip() and (not markup or markup.startswith("<pre")) else markup


def _own_export(record: Record) -> Document:
    """Its text is kept line for line, so that the offsets in it still hold."""
    check_characters(len(text := _text(record, "text")))
    drafts = [DraftBlock([Run(line)]) for line in text.split("\n")]
    number_paragraphs(drafts)
    metadata = declared(*(_text(record, "details", name) for name in DeclaredMetadata._fields))
    document = replace(assemble(drafts, "json", _one_line(_text(record, "title"))), declared=metadata)
    return (
        replace(document, highlights=_own_highlights(record, len(text)))
        if document.text == text
        else document
    )


def _own_highlights(record: Record, length: int) -> tuple[FileHighlight, ...]:
    found = (
        FileHighlight(start, end, None, _text(one, "author"), _text(one, "note"), _text(one, "category"))
        for one in _records(record.get("highlights"))
        if type(start := one.get("start")) is int
        and type(end := one.get("end")) is int
        and 0 <= start < end <= length
    )
    return tuple(sorted(found, key=lambda highlight: highlight[:2]))


def _having(*alternatives: set[str]) -> Callable[[Record], bool]:
    return lambda record: any(keys <= record.keys() for keys in alternatives)


_PUBLISHERS = (
    (_having({"schema", "text", "sentences"}), _own_export),
    (_having({"casebody"}, {"name_abbreviation", "decision_date"}), _caselaw_access_project),
    (
        _having(
            {"plain_text"},
            {"sub_opinions"},
            {"case_name", "opinions"},
            *({key} for key in _OPINION_MARKUP[:-1]),
        ),
        _courtlistener,
    ),
    (_having({"jurisdiction", "decision_date"}, {"text", "zones"}, {"text", "chamber"}), _judilibre),
)

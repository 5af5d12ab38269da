"""Writing a decision's details, a place in it and its judge in one style."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.reference import Pinpoint, Range, Run, as_text
from lexreader.text.citing.styles import Style, replaced
from lexreader.text.citing.template import fill
from lexreader.text.metadata.citation import citation_kind

_FORMS = {"note_paragraph": "paragraph", "report_page": "page", "star_page": "page"}


class Cited(NamedTuple):
    """All that a citation can say of a decision."""

    details: Metadata
    name: str | None  # the parties, or the title that the user gave; never a file's name
    kind: str | None  # "judgment", "order" and so on
    caption: str


def written(cited: Cited, place: Pinpoint, opinion: Opinion | None, style: Style) -> tuple[Run, ...]:
    details = cited.details
    place = fitting(place, details)
    fields = _details(cited, style) | _places(place, style) | _judge(opinion, style)
    runs = fill(style.citation, fields | {"place": written_place(place, style)})
    return tuple(run if run.italic else Run(replaced(run.text, style.finish)) for run in runs)


def written_place(place: Pinpoint, style: Style, opinion: Opinion | None = None) -> str:
    """The pinpoint alone, with the judge if an opinion is given."""
    fields = _places(place, style) | _judge(opinion, style)
    words = as_text(fill(style.place, fields))
    return as_text(fill("<{place}><, {judge}><, {side}>", fields | {"place": words}))


def fitting(place: Pinpoint, details: Metadata) -> Pinpoint:
    """After a report's citation a page means the report's, and after a neutral one it cannot."""
    kind = citation_kind(details.citation) if details.citation else None
    if kind == "report":
        return place._replace(page=None, star_page=None)
    return place._replace(report_page=None) if kind == "neutral" else place


def _details(cited: Cited, style: Style) -> dict[str, str | None]:
    title, court, date, number, citation = cited.details
    known_kind = style.kinds.get(cited.kind or "")
    name = cited.name and replaced(cited.name, style.names)
    if not (name or court or citation):
        # A number says nothing without its court, so the title stands first, whatever it is.
        name_leads = style.citation.find("{name}") < style.citation.find("{court}")
        name, court = (title, None) if name_leads else (None, title)
    chambers = ((re.search(pattern, cited.caption, re.MULTILINE), to) for pattern, to in style.chambers)
    fields = {
        "name": name,
        "court": court and replaced(court, style.courts),
        "chamber": next((found.expand(to) for found, to in chambers if found), None),
        "kind": known_kind or style.kinds.get("unknown"),
        "known_kind": known_kind,
        "date": date and style.written_date(date),
        "year": date and date[:4],
        "number": number and replaced(number, style.numbers),
    }
    if citation:
        fields[citation_kind(citation)] = citation
    return fields | {"short_ecli": (fields.get("ecli") or "").removeprefix("ECLI:")}


def _places(place: Pinpoint, style: Style) -> dict[str, str | None]:
    return {
        name: found and _range(found, getattr(style, _FORMS.get(name, name)))
        for name, found in place._asdict().items()
    }


def _range(found: Range, forms: Sequence[str]) -> str:
    first, last = found
    are_whole = (first + last).isdecimal()
    in_a_row = are_whole and int(last) == int(first) + 1
    form = forms[0] if first == last else forms[-1] if in_a_row else forms[1]
    # 211–12, but 199–201.
    short = last[-2:] if are_whole and len(first) == len(last) and first[:-2] == last[:-2] else last
    return as_text(fill(form, {"first": first, "last": last, "short_last": short}))


def _judge(opinion: Opinion | None, style: Style) -> dict[str, str | None]:
    """The court's own opinion is cited without a name."""
    if opinion is None or opinion.kind not in style.sides:
        return {}
    if opinion.kind is OpinionKind.MAJORITY and opinion.of_court:
        return {}
    judge = opinion.author and replaced(opinion.author, style.judges)
    return {"judge": judge, "side": style.sides[opinion.kind]}

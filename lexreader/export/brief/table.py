"""Briefs as one table, with a row for each case: in Word, or as CSV."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexreader.core.brief import SECTIONS, Brief, BriefSection
from lexreader.core.metadata import Metadata
from lexreader.export.brief.docx import AS_PINPOINT, STYLES, main_language, text_paragraph
from lexreader.export.brief.wording import (
    OWN_WORDS,
    OWN_WORDS_IN_ENGLISH,
    labelled_note,
    mark_of,
    note_label,
    place_of,
    provenance,
    quoted,
)
from lexreader.export.csv import BYTE_ORDER_MARK, encoded, inert
from lexreader.export.docx.package import package, paragraph, run, table_of
from lexreader.i18n import N_, _

_COLUMNS = ("issue", "rule", "ruling")
_CSV_COLUMNS = ("issue", "rule", "holding", "ruling")  # a spreadsheet has room for more
_WIDTHS = (16, 28, 36, 20)  # per cent, with the case first
_BOLD = "<w:b/><w:bCs/>"


def write_docx(briefs: Sequence[Brief], title: str, folder: Path | None) -> bytes:
    head = [
        paragraph("TableText", run(name, _BOLD)) for name in (_("Case"), *map(SECTIONS.__getitem__, _COLUMNS))
    ]
    rows = [
        [
            _case(brief),
            *("".join(_cell(brief.section(key))) or paragraph("TableText", "") for key in _COLUMNS),
        ]
        for brief in briefs
    ]
    table = table_of([head, *rows], widths=_WIDTHS, headed=True)
    body = text_paragraph("Title", title) + table + text_paragraph("Legend", provenance(briefs))
    return package(title, main_language(briefs), body, STYLES, landscape=True)


def write_csv(briefs: Sequence[Brief], title: str, folder: Path | None) -> bytes:
    head = [*Metadata._fields, "result", *_CSV_COLUMNS]
    rows = (
        [*brief.details, brief.result, *(_plain(brief.section(key)) for key in _CSV_COLUMNS)]
        for brief in briefs
    )
    return BYTE_ORDER_MARK + encoded([head, *([inert(cell or "") for cell in row] for row in rows)])


def _case(brief: Brief) -> str:
    caption = brief.details.caption
    name = paragraph("TableText", run(brief.details.title, _BOLD))
    return name + (caption and text_paragraph("TableText", caption))


def _cell(section: BriefSection) -> Iterator[str]:
    if section.summary:
        yield paragraph("TableText", run(section.summary, _BOLD))
    yield from _labelled(OWN_WORDS, section.own_words)
    for excerpt in section.excerpts:
        # Beside the result in a few words, the operative words would only lengthen the row.
        if not (section.summary and mark_of(excerpt)):
            place = run(f" {place_of(excerpt)}{mark_of(excerpt)}", AS_PINPOINT)
            yield text_paragraph("TableText", f"“{' '.join(excerpt.words.split())}”", after=place)
            yield from _labelled(note_label(excerpt), excerpt.note)


def _labelled(label: str, text: str) -> Iterator[str]:
    for index, line in enumerate(filter(None, text.splitlines())):
        yield paragraph("TableText", run(f"{label} ", _BOLD) * (not index) + run(line, "<w:i/><w:iCs/>"))


def _plain(section: BriefSection) -> str:
    lines = [section.summary, section.own_words and f"{OWN_WORDS_IN_ENGLISH} {section.own_words}"]
    for excerpt in section.excerpts:
        lines += quoted(excerpt, N_), labelled_note(excerpt, N_)
    return "\n".join(filter(None, lines))

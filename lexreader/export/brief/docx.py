"""Briefs as a Word file. Of several, each starts a page, and a list at the front links to them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexreader.core.brief import Brief, Excerpt
from lexreader.export.brief.links import link_to
from lexreader.export.brief.wording import OWN_WORDS, bench_of, mark_of, note_label, place_of, provenance
from lexreader.export.characters import is_right_to_left
from lexreader.export.docx.package import package, paragraph, run, shading

_SMALL = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:sz w:val="17"/><w:szCs w:val="17"/>'
_LOOKS = {
    "Brief quotation": '<w:pBdr><w:left w:val="single" w:sz="12" w:space="8" w:color="C5CAD1"/></w:pBdr>'
    '<w:spacing w:after="70" w:line="240" w:lineRule="auto"/><w:ind w:left="227"/>',
    "Brief own words": f'{shading("#F3F4F6")}<w:spacing w:after="90" w:line="240" w:lineRule="auto"/>',
    "Brief note": f'{shading("#F3F4F6")}<w:spacing w:after="160"/><w:ind w:left="567"/>',
    "Brief entry": '<w:spacing w:after="30" w:line="240" w:lineRule="auto"/>'
    '<w:ind w:left="284" w:hanging="284"/>',
}
STYLES = "".join(
    f'<w:style w:type="paragraph" w:customStyle="1" w:styleId="{name.title().replace(" ", "")}">'
    f'<w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{looks}</w:pPr>'
    '<w:rPr><w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr></w:style>'
    for name, looks in _LOOKS.items()
) + (
    '<w:style w:type="character" w:customStyle="1" w:styleId="Pinpoint"><w:name w:val="Pinpoint"/><w:rPr>'
    + _SMALL.replace("<w:sz ", '<w:color w:val="2B62C4"/><w:sz ')
    + "</w:rPr></w:style>"
)
# Smaller and closer than a decision's headings, so that a brief fits about a page.
_HEADING, _CLOSE = '<w:sz w:val="22"/><w:szCs w:val="22"/>', '<w:spacing w:before="150" w:after="40"/>'
_BREAK = "<w:r><w:br/></w:r>"
AS_PINPOINT = '<w:rStyle w:val="Pinpoint"/>'


def write(briefs: Sequence[Brief], title: str, folder: Path | None) -> bytes:
    if len(briefs) == 1:
        title = briefs[0].details.title
        body = text_paragraph("Title", title) + "".join(_brief(briefs[0], 1, folder))
        return package(title, briefs[0].language, body + text_paragraph("Legend", provenance(briefs)), STYLES)
    pieces = [text_paragraph("Title", title), text_paragraph("Legend", provenance(briefs))]
    for number, brief in enumerate(briefs):
        caption = brief.details.caption
        link = f'<w:hyperlink w:anchor="brief{number}">{run(brief.details.title)}</w:hyperlink>'
        pieces.append(paragraph("BriefEntry", link + (caption and _BREAK + run(caption, _SMALL))))
    for number, brief in enumerate(briefs):
        mark = f'<w:bookmarkStart w:id="{number}" w:name="brief{number}"/><w:bookmarkEnd w:id="{number}"/>'
        pieces.append(
            text_paragraph("Heading1", brief.details.title, after=mark, looks="<w:pageBreakBefore/>")
        )
        pieces += _brief(brief, 2, folder)
    return package(title, main_language(briefs), "".join(pieces), STYLES)


def main_language(briefs: Sequence[Brief]) -> str:
    languages = [brief.language for brief in briefs]
    return max(sorted(set(languages)), key=languages.count)


def _brief(brief: Brief, level: int, folder: Path | None) -> Iterator[str]:
    if lines := [run(words) for words in (brief.details.caption, bench_of(brief)) if words]:
        yield paragraph("Legend", _BREAK.join(lines))
    for section in brief.filled:
        yield paragraph(f"Heading{level}", run(section.title, _HEADING), _CLOSE)
        if section.summary:
            yield paragraph("BriefEntry", run(section.summary), "<w:keepNext/>")
        yield from _labelled("BriefOwnWords", OWN_WORDS, section.own_words)
        for excerpt in section.excerpts:
            yield from _entry(brief, excerpt, folder)
        if section.remark:
            yield text_paragraph("Legend", section.remark)


def _entry(brief: Brief, excerpt: Excerpt, folder: Path | None) -> Iterator[str]:
    pinpoint = run(place_of(excerpt).replace(". ", ".\xa0"), AS_PINPOINT)
    address, place = link_to(brief, excerpt, folder)
    if address:
        pinpoint = _field(f'HYPERLINK "{address}"' + (place and f' \\l "{place}"'), pinpoint)
    style = "BriefQuotation" if excerpt.is_quoted else "BriefEntry"
    *earlier, last = excerpt.words.split("\n")
    yield from (text_paragraph(style, line) for line in earlier)
    yield text_paragraph(style, last, after=run(" ") + pinpoint + run(mark_of(excerpt), _SMALL))
    yield from _labelled("BriefNote", note_label(excerpt), excerpt.note)


def _labelled(style: str, label: str, text: str) -> Iterator[str]:
    for index, line in enumerate(filter(None, text.strip().splitlines())):
        yield text_paragraph(style, line, before=run(f"{label} ", "<w:b/>") * (not index))


def _field(instruction: str, shown: str) -> str:
    """The instruction holds only percent-encoded addresses, so it needs no escaping."""
    begin, middle, end = (
        f'<w:r><w:fldChar w:fldCharType="{at}"/></w:r>' for at in ("begin", "separate", "end")
    )
    code = f'<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'
    return begin + code + middle + shown + end


def text_paragraph(style: str, text: str, before: str = "", after: str = "", looks: str = "") -> str:
    """A paragraph in its text's direction. `before` and `after` are runs, and `looks` its properties."""
    backward = is_right_to_left(text)
    return paragraph(style, before + run(text, "<w:rtl/>" * backward) + after, looks + "<w:bidi/>" * backward)

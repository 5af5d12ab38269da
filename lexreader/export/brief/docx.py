"""Briefs as a Word file. Of several, each starts a page, and a list at the front links to them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexreader.core.brief import Brief, BriefSection, Excerpt
from lexreader.export.brief.links import PROVENANCE, link_to
from lexreader.export.characters import is_right_to_left
from lexreader.export.docx.package import package, paragraph, run, shading

_SMALL = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:sz w:val="17"/><w:szCs w:val="17"/>'
_PARAGRAPH_STYLES = {
    "Brief quotation": '<w:pBdr><w:left w:val="single" w:sz="12" w:space="8" w:color="C5CAD1"/></w:pBdr>'
    '<w:ind w:left="227"/>',
    "Brief note": f'{shading("#F3F4F6")}<w:spacing w:after="160"/><w:ind w:left="567"/>',
    "Brief entry": '<w:spacing w:after="50"/><w:ind w:left="284" w:hanging="284"/>',
}
_STYLES = "".join(
    f'<w:style w:type="paragraph" w:customStyle="1" w:styleId="{name.title().replace(" ", "")}">'
    f'<w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{looks}</w:pPr></w:style>'
    for name, looks in _PARAGRAPH_STYLES.items()
) + (
    '<w:style w:type="character" w:customStyle="1" w:styleId="Pinpoint"><w:name w:val="Pinpoint"/><w:rPr>'
    + _SMALL.replace("<w:sz ", '<w:color w:val="2B62C4"/><w:sz ')
    + "</w:rPr></w:style>"
)
_BREAK = "<w:r><w:br/></w:r>"
_AS_PINPOINT = '<w:rStyle w:val="Pinpoint"/>'


def write(briefs: Sequence[Brief], title: str, folder: Path) -> bytes:
    if len(briefs) == 1:
        title = briefs[0].details.title
        body = _paragraph("Title", title) + "".join(_brief(briefs[0], "Heading1", folder))
        return package(title, briefs[0].language, body + _paragraph("Legend", PROVENANCE), _STYLES)
    pieces = [_paragraph("Title", title), _paragraph("Legend", PROVENANCE)]
    for number, brief in enumerate(briefs):
        caption = brief.details.caption
        link = f'<w:hyperlink w:anchor="brief{number}">{run(brief.details.title)}</w:hyperlink>'
        pieces.append(paragraph("BriefEntry", link + (caption and _BREAK + run(caption, _SMALL))))
    for number, brief in enumerate(briefs):
        mark = f'<w:bookmarkStart w:id="{number}" w:name="brief{number}"/><w:bookmarkEnd w:id="{number}"/>'
        pieces.append(_paragraph("Heading1", brief.details.title, after=mark, looks="<w:pageBreakBefore/>"))
        pieces += _brief(brief, "Heading2", folder)
    languages = [brief.language for brief in briefs]
    return package(title, max(sorted(set(languages)), key=languages.count), "".join(pieces), _STYLES)


def _brief(brief: Brief, heading: str, folder: Path) -> Iterator[str]:
    if caption := brief.details.caption:
        yield _paragraph("Legend", caption)
    for section in brief.sections:
        yield _paragraph(heading, section.title)
        for excerpt in section.excerpts:
            yield from _entry(brief, section, excerpt, folder)
        if section.remark:
            yield _paragraph("Legend", section.remark)


def _entry(brief: Brief, section: BriefSection, excerpt: Excerpt, folder: Path) -> Iterator[str]:
    pinpoint = run(f"({excerpt.pinpoint})".replace(". ", ".\xa0"), _AS_PINPOINT)
    address, place = link_to(brief, excerpt, folder, section.quoted)
    if address:
        pinpoint = _field(f'HYPERLINK "{address}"' + (place and f' \\l "{place}"'), pinpoint)
    style = "BriefQuotation" if section.quoted else "BriefEntry"
    *earlier, last = excerpt.words.split("\n")
    yield from (_paragraph(style, line) for line in earlier)
    yield _paragraph(style, last, after=run(" ") + pinpoint)
    for index, line in enumerate(excerpt.note.strip().splitlines()):
        yield _paragraph("BriefNote", line, before=run("My note: ", "<w:b/>") * (not index))


def _field(instruction: str, shown: str) -> str:
    """The instruction holds only percent-encoded addresses, so it needs no escaping."""
    begin, middle, end = (
        f'<w:r><w:fldChar w:fldCharType="{at}"/></w:r>' for at in ("begin", "separate", "end")
    )
    code = f'<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'
    return begin + code + middle + shown + end


def _paragraph(style: str, text: str, before: str = "", after: str = "", looks: str = "") -> str:
    backward = is_right_to_left(text)
    return paragraph(style, before + run(text, "<w:rtl/>" * backward) + after, looks + "<w:bidi/>" * backward)

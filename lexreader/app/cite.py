"""Citing a decision, or a passage of it, in the reader's style.

`style` is a key of `style_names()`. Without one, it is the style of the decision's own lawyers.
"""

from pathlib import Path

from lexreader.app.pinpoint import marker_of, pinpoint_of, quotation_of
from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion
from lexreader.core.reference import Pinpoint, Run
from lexreader.core.segmentation import Segmentation
from lexreader.core.selections import whole_words
from lexreader.text.citing.capitals import in_ordinary_case, without_given_names
from lexreader.text.citing.styles import Style, home_style, load_style
from lexreader.text.citing.template import fill
from lexreader.text.citing.writer import Cited, fitting, written, written_place
from lexreader.text.metadata.caption import caption_lines, kind_in
from lexreader.text.metadata.reader import read_details
from lexreader.text.metadata.title import name_of


def cite(segmentation: Segmentation, span: Span | None = None, style: str | None = None) -> tuple[Run, ...]:
    """The whole citation: *Harlow v Brightwater Ferries Ltd* [2031] WSC 18 [29] (Lord Pell, dissenting)."""
    place = _place(segmentation, span) if span else Pinpoint()
    opinion = _opinion(segmentation, span) if span else None
    cited = described(segmentation.document, segmentation.details, segmentation.language)
    return written(cited, place, opinion, _style(segmentation, style))


def cite_place(segmentation: Segmentation, span: Span, style: str | None = None) -> str:
    """The pinpoint and judge alone, for use under the decision's name. It is empty if there is neither."""
    place = fitting(_place(segmentation, span), segmentation.details)
    opinion = _opinion(segmentation, span) if len(segmentation.opinions) > 1 else None
    return written_place(place, _style(segmentation, style), opinion)


def quote(segmentation: Segmentation, selection: Span, style: str | None = None) -> tuple[Run, ...]:
    """The selected words in quotation marks, with their citation."""
    document = segmentation.document
    if (span := whole_words(document, selection)) is None:
        return ()
    before, after = _style(segmentation, style).quotation.split("{citation}")
    citation = cite(segmentation, span, style)
    if citation[-1].text.endswith("."):
        after = after.removeprefix(".")
    return *fill(before, {"words": quotation_of(document, span) or " "}), *citation, Run(after)


def _style(segmentation: Segmentation, key: str | None) -> Style:
    home = home_style(segmentation.details, segmentation.language)
    return load_style(key or home, home, segmentation.language)


def described(document: Document, details: Metadata, language: str) -> Cited:
    """What a citation can say of a decision. A title that the user wrote is its name, as it stands."""
    lines, name = caption_lines(document), details.title or None
    if name in (None, read_details(document, language).title, Path(document.source or "").stem):
        parties = name_of(document)
        name = parties and in_ordinary_case(without_given_names(parties), document.text)
    return Cited(details, name, kind_in(lines), "\n".join(lines))


def _place(segmentation: Segmentation, span: Span) -> Pinpoint:
    place = pinpoint_of(segmentation.document, span, segmentation.opinions)
    headnote = segmentation.headnote
    if headnote and headnote.start <= span.start < headnote.end:
        # A syllabus counts its own pages and paragraphs, which would be taken for the court's.
        return place._replace(paragraph=None, page=None)
    return place


def _opinion(segmentation: Segmentation, span: Span) -> Opinion | None:
    """The one opinion that holds the passage. A footnote is in that of its marker."""
    document, ends = segmentation.document, [span.start, max(span.end - 1, span.start)]
    if document.block_at(span.start).kind is BlockKind.FOOTNOTE:
        if (marker := marker_of(document, span.start)) is None:
            return None
        ends = [marker, marker]
    opinion, last = map(segmentation.opinion_at, ends)
    if opinion is None or last not in (opinion, None):
        return None
    if opinion.author and opinion.by == "model":
        return opinion._replace(author=in_ordinary_case(opinion.author, document.text))
    return opinion

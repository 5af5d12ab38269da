"""Building a case brief, and editing it.

The brief follows the labels and highlights. What the user has put in or taken out is saved as a second layer
of highlights, whose category is the section's key and whose note says which of the two it is.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from uuid import uuid4

from lexreader.app.annotate import selected_words
from lexreader.app.citations import authorities_of
from lexreader.app.library.library import Library, SavedDecision
from lexreader.app.pinpoint import pinpoint, quotation_of, rough_place
from lexreader.core.annotations import Annotations, Highlight
from lexreader.core.brief import SECTIONS, Brief, BriefSection, Excerpt
from lexreader.core.citation import Citation, Standing
from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.labels import Part
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.core.selections import has_words, trimmed
from lexreader.store.annotations import BRIEF

_SECTION_OF = {
    Part.RULING: "ruling",
    Part.SUBMISSIONS: "submissions",
    Part.DISSENT: "dissent",
    **dict.fromkeys((Part.SUMMARY, Part.HISTORY, Part.HEADER), "facts"),
}
_AUTHORITIES = "authorities"
_CLASSIC = ("Issue", "Rule", "Holding")
_ADDED, _REMOVED = "added", "removed"
_RULING_LENGTH, _FACTS_LENGTH = 2_500, 1_500  # characters, rounded up to a sentence
_MOST_AUTHORITIES = 12


def brief_of(
    decision: SavedDecision, shown: Segmentation, citations: Sequence[Citation] | None = None
) -> Brief:
    """`citations` spares the search for them."""
    orders = shown.operative_part
    ruling = [s for s in shown.sentences if orders and orders.start <= s.start < orders.end]
    facts = [s for s in shown.sentences if s.part in (Part.SUMMARY, Part.HISTORY)]
    categories = dict.fromkeys((*_CLASSIC, *(highlight.category for highlight in decision.highlights)))
    sections = (
        _passages(decision, "ruling", ruling, _RULING_LENGTH),
        _passages(decision, "facts", facts, _FACTS_LENGTH),
        _passages(decision, "submissions"),
        *(_highlights(decision, category) for category in categories),
        _passages(decision, "reasoning"),
        _passages(decision, "dissent"),
        _authorities(decision, shown, citations),
    )
    filled = tuple(section for section in sections if section.excerpts)
    return Brief(decision.details, decision.source, shown.language, filled)


def lost_passages(decision: SavedDecision) -> list[str]:
    """What the user had put in, and a changed text no longer has."""
    unplaced = decision.brief.unplaced
    return [
        entry.quote for entry in unplaced if isinstance(entry.item, Highlight) and entry.item.note == _ADDED
    ]


# Edits


def section_for(shown: Segmentation, offset: int) -> str:
    """Where a passage goes unless the user says. A footnote goes with the sentence that refers to it."""
    markers = (m.start for m in shown.document.note_references if m.note.start <= offset < m.note.end)
    return _SECTION_OF.get(shown.sentences[shown.sentence_index_at(next(markers, offset))].part, "reasoning")


def section_of_category(category: str) -> str:
    return f"category:{category}"


def add_passage(library: Library, decision: SavedDecision, selection: Span, section: str) -> SavedDecision:
    span = selected_words(decision, selection)

    def change(edits: Annotations) -> Annotations:
        added = _spans(edits, section, _ADDED)
        return _with(edits, section, _ADDED, _joined(decision.document.text, [*added, span]))

    return library.edit(decision, "Add to Brief", change, BRIEF)


def remove_passage(library: Library, decision: SavedDecision, passage: Span, section: str) -> SavedDecision:
    """A highlight that leaves the brief stays in the text."""

    def change(edits: Annotations) -> Annotations:
        kept = _without(decision.document.text, _spans(edits, section, _ADDED), [passage])
        removed = {*_spans(edits, section, _REMOVED), passage}
        return _with(_with(edits, section, _ADDED, kept), section, _REMOVED, removed)

    return library.edit(decision, "Remove from Brief", change, BRIEF)


def reset(library: Library, decision: SavedDecision) -> SavedDecision:
    return library.edit(decision, "Reset Brief", lambda edits: Annotations(), BRIEF)


def _spans(edits: Annotations, section: str, what: str) -> list[Span]:
    return [Span(m.start, m.end) for m in edits.highlights if (m.category, m.note) == (section, what)]


def _with(edits: Annotations, section: str, what: str, spans: Iterable[Span]) -> Annotations:
    marks = {(m.start, m.end, m.category, m.note): m for m in edits.highlights}
    others = [mark for key, mark in marks.items() if key[2:] != (section, what)]
    new = (
        marks.get((*span, section, what)) or Highlight(uuid4().hex, *span, section, what) for span in spans
    )
    return replace(edits, highlights=(*others, *new))


# Sections


def _passages(
    decision: SavedDecision, key: str, sentences: Sequence[Sentence] = (), room: int = 0
) -> BriefSection:
    document, opening = decision.document, []
    for sentence in sentences:
        if room > 0:
            opening.append(Span(sentence.start, sentence.end))
            room -= sentence.end - sentence.start
    kept = _without(document.text, _joined(document.text, opening), _spans(decision.brief, key, _REMOVED))
    spans = _joined(document.text, [*kept, *_spans(decision.brief, key, _ADDED)])
    excerpts = tuple(_excerpt(document, piece) for span in spans for piece in _by_paragraph(document, span))
    cut_short = key == "ruling" and bool(spans) and bool(sentences) and spans[-1].end < sentences[-1].end
    remark = "The ruling goes on in the decision." * (cut_short and len(opening) < len(sentences))
    return BriefSection(key, SECTIONS[key], tuple(e for e in excerpts if has_words(e.words)), remark=remark)


def _highlights(decision: SavedDecision, category: str) -> BriefSection:
    removed = _spans(decision.brief, section_of_category(category), _REMOVED)
    excerpts = tuple(
        _excerpt(decision.document, Span(found.start, found.end))._replace(note=found.note)
        for found in decision.highlights
        if found.category == category and (found.start, found.end) not in removed
    )
    return BriefSection(section_of_category(category), category, excerpts)


def _authorities(
    decision: SavedDecision, shown: Segmentation, citations: Sequence[Citation] | None
) -> BriefSection:
    """Those of the court's own reasoning, the most cited first."""
    relied_on = [found for found in authorities_of(shown, citations) if found.standing is Standing.REASONING]
    removed = set(_spans(decision.brief, _AUTHORITIES, _REMOVED))
    excerpts = []
    for authority in sorted(relied_on, key=lambda found: -len(found.mentions))[:_MOST_AUTHORITIES]:
        if removed.isdisjoint(mention[:2] for mention in authority.mentions):
            first = next(mention for mention in authority.mentions if mention.standing is Standing.REASONING)
            place = _excerpt(decision.document, Span(first.start, first.end))
            excerpts.append(place._replace(words=authority.display_name))
    more = len(relied_on) - _MOST_AUTHORITIES
    remark = f"The most cited are listed; the court’s reasoning cites {more} more." if more > 0 else ""
    return BriefSection(_AUTHORITIES, "Authorities", tuple(excerpts), quoted=False, remark=remark)


def _excerpt(document: Document, span: Span) -> Excerpt:
    page, place = document.page_at(span.start), pinpoint(document, span) or rough_place(document, span.start)
    return Excerpt(*span, quotation_of(document, span), place, page.page if page else None)


def _by_paragraph(document: Document, span: Span) -> Iterator[Span]:
    first = bisect_right(document.blocks, span.start, key=attrgetter("end"))
    for block in document.blocks[first : bisect_left(document.blocks, span.end, key=attrgetter("start"))]:
        if block.kind is not BlockKind.FURNITURE:
            yield Span(max(block.start, span.start), min(block.end, span.end))


def _joined(text: str, spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and not text[joined[-1].end : span.start].strip():
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined


def _without(text: str, spans: list[Span], removed: Iterable[Span]) -> list[Span]:
    for cut in removed:
        sides = (
            Span(*side)
            for s in spans
            for side in ((s.start, min(s.end, cut.start)), (max(s.start, cut.end), s.end))
        )
        spans = [kept for side in sides if (kept := trimmed(text, side))]
    return spans

"""Putting a case brief together from the key sentences, the highlights and the user's edits.

The edits themselves are in `app.brief_editing`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter, itemgetter
from pathlib import Path

from lexreader.app.citations import authorities_of
from lexreader.app.cite import cite_place
from lexreader.app.pinpoint import pinpoint_of, quotation_of, rough_place
from lexreader.core.annotations import Annotations, BriefEdit, Choice, Highlight, Mending, shown_category
from lexreader.core.brief import (
    AUTHORITIES,
    OWN_SECTION,
    SECTIONS,
    Brief,
    BriefSection,
    Excerpt,
    Origin,
    category_key,
    section_of_category,
)
from lexreader.core.citation import Authority, Citation, Standing
from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.key_sentences import KeyRole, KeySentence, OpinionLine
from lexreader.core.opinion import Opinion, OpinionKind, vote
from lexreader.core.result import describe
from lexreader.core.segmentation import Segmentation
from lexreader.core.selections import has_words
from lexreader.i18n import N_, Wording, _, ngettext

_MOST_AUTHORITIES = 5
_MENTIONS_TRIED = 3
_OPINIONS = {
    OpinionKind.CONCURRING: (_("{author}, concurring"), _("A concurring opinion")),
    OpinionKind.DISSENTING: (_("{author}, dissenting"), _("A dissenting opinion")),
    OpinionKind.PARTLY_DISSENTING: (_("{author}, dissenting in part"), _("An opinion that dissents in part")),
}
_SIDE_UNKNOWN = _("{author}, writing separately"), _("A separate opinion")


def brief_of(
    segmentation: Segmentation,
    annotations: Annotations,
    citations: Sequence[Citation] | None = None,
    style: str | None = None,
    wording: Wording = _,
) -> Brief:
    """The brief. It has suggestions if the segmentation has its key sentences.

    `citations` spares the search for them. `style` is that of the pinpoints, as in `app.cite`.
    `wording` is that of the result and the pinpoints, which a CSV file has in English.
    """
    composer = _Composer(segmentation, annotations, style, wording)
    categories = {section_of_category(one.category): one.category for one in annotations.highlights}
    titles = SECTIONS | {key: shown_category(name) for key, name in categories.items() if key not in SECTIONS}
    # What was written under a category outlasts its last highlight.
    titles |= {
        one.section: one.title for one in annotations.sections if one.title and one.section not in titles
    }
    sections = [composer.section(key, title) for key, title in titles.items()]
    sections.append(composer.authorities(citations))
    return Brief(
        segmentation.details,
        Path(segmentation.source).resolve() if segmentation.source else None,
        segmentation.language,
        _as_the_user_has_them(sections, annotations),
        segmentation.brief.bench if segmentation.brief else (),
        segmentation.headnote,
        segmentation.result.kind if segmentation.result else None,
    )


def with_choices(segmentation: Segmentation, annotations: Annotations) -> Segmentation:
    """The decision with the key sentences that its brief quotes, after the user's edits and highlights."""
    if not (keys := segmentation.brief):
        return segmentation
    brief = brief_of(segmentation, annotations, citations=())

    def quoted(key: str) -> tuple[KeySentence, ...]:
        return tuple(
            KeySentence(*one.span, one.evidence) for one in brief.section(key).excerpts if one.is_quoted
        )

    def line_of(opinion: Opinion) -> OpinionLine:
        within = (one for one in quoted("dissent") if opinion.start <= one.start < opinion.end)
        return OpinionLine(opinion, next(within, None))

    lines = tuple(line_of(line.opinion) for line in keys.separate_opinions)
    chosen = {role: quoted(role) for role in KeyRole}
    return replace(segmentation, brief=replace(keys, chosen=chosen, separate_opinions=lines))


def quoted_spans(brief: Brief, text: str) -> tuple[Span, ...]:
    """Where the brief's quotations stand in the text: in order, and not overlapping."""
    return tuple(_joined(text, (excerpt.span for excerpt in brief.excerpts if excerpt.is_quoted)))


def lost_passages(annotations: Annotations) -> list[str]:
    """What the user had put in or mended, and a changed text no longer has."""
    return [
        entry.item.text if isinstance(entry.item, Mending) else entry.quote
        for entry in annotations.unplaced_in_brief
        if not isinstance(entry.item, BriefEdit) or entry.item.choice is Choice.ADDED
    ]


def meet(first: Span | BriefEdit | Mending | Highlight, second: Span | KeySentence) -> bool:
    """Whether two passages have any text in common."""
    return first.start < second.end and second.start < first.end


class _Composer:
    """Fills the sections of one brief."""

    def __init__(
        self, segmentation: Segmentation, annotations: Annotations, style: str | None, wording: Wording
    ) -> None:
        self._segmentation, self._annotations, self._style = segmentation, annotations, style
        self._wording = wording
        self._document, keys = segmentation.document, segmentation.brief
        self._offered = [one for chosen in keys.chosen.values() for one in chosen] if keys else []

    def section(self, key: str, title: str) -> BriefSection:
        highlights = self._highlights(key)
        added = _joined(self._document.text, (Span(e.start, e.end) for e in self._edits(key, Choice.ADDED)))
        taken: list[Highlight | BriefEdit] = [*highlights, *self._edits(key)]
        excerpts = [
            *(
                self._quoted(Span(h.start, h.end), Origin.HIGHLIGHTED)._replace(
                    note=h.note, note_author=h.author
                )
                for h in highlights
            ),
            *(
                self._quoted(piece, Origin.CHOSEN)
                for span in added
                for piece in self._paragraphs(span)
                if not any(one.start <= piece.start and piece.end <= one.end for one in highlights)
            ),
            *(
                self._quoted(Span(one.start, one.end), Origin.SUGGESTED)._replace(evidence=one.evidence)
                for one in self._suggestions(key)
                if not any(meet(other, one) for other in taken)
            ),
        ]
        if key == "dissent":
            excerpts += self._opinions_without(excerpts)
        ordered = sorted((one for one in excerpts if has_words(one.words)), key=attrgetter("start", "end"))
        return BriefSection(key, title, tuple(ordered), self._result() if key == KeyRole.RULING else "")

    def authorities(self, citations: Sequence[Citation] | None) -> BriefSection:
        """Those of the court's own reasoning, the most cited first."""
        found = authorities_of(self._segmentation, citations)
        relied_on = [authority for authority in found if authority.standing is Standing.REASONING]
        removed = {(edit.start, edit.end) for edit in self._edits(AUTHORITIES, Choice.REMOVED)}
        excerpts = []
        for authority in sorted(relied_on, key=lambda one: -len(one.mentions))[:_MOST_AUTHORITIES]:
            if removed.isdisjoint(mention[:2] for mention in authority.mentions):
                listed = self._excerpt(self._first_relied_on(authority), authority.display_name)
                # Translators: follows a cited case, whose own paragraph or page it must not be taken for.
                place = self._wording(N_("cited here: {place}")).format(place=listed.pinpoint)
                excerpts.append(listed._replace(pinpoint=place))
        more = len(relied_on) - _MOST_AUTHORITIES
        remark = (
            ngettext(
                "The most cited are listed; the court’s reasoning cites {count} more.",
                "The most cited are listed; the court’s reasoning cites {count} more.",
                more,
            ).format(count=more)
            if more > 0
            else ""
        )
        return BriefSection(AUTHORITIES, _("Authorities"), tuple(excerpts), remark=remark)

    def _first_relied_on(self, authority: Authority) -> Span:
        """Its first mention in the reasoning that has a pinpoint, which one in a heading lacks."""
        spans = [Span(one.start, one.end) for one in authority.mentions if one.standing is Standing.REASONING]
        cited = (span for span in spans[:_MENTIONS_TRIED] if any(pinpoint_of(self._document, span)))
        return next(cited, spans[0])

    def _edits(self, key: str, choice: Choice | None = None) -> list[BriefEdit]:
        return [e for e in self._annotations.brief_edits if e.section == key and choice in (e.choice, None)]

    def _paragraphs(self, span: Span) -> Iterable[Span]:
        """A passage paragraph by paragraph, unless the user has mended it as one."""
        pieces, mendings = list(_by_paragraph(self._document, span)), self._annotations.mendings
        mended_across = any(one.start < piece.end < one.end for piece in pieces[:-1] for one in mendings)
        return [span] if mended_across else pieces

    def _highlights(self, key: str) -> list[Highlight]:
        edits = self._annotations.brief_edits
        removed = {(e.start, e.end, e.section) for e in edits if e.choice is Choice.REMOVED}
        return [
            one
            for one in self._annotations.highlights
            if section_of_category(one.category) == key
            and (one.start, one.end, category_key(one.category)) not in removed
        ]

    def _suggestions(self, key: str) -> list[KeySentence]:
        """The best, and one more for each that the user has passed over. No sentence is offered twice."""
        keys = self._segmentation.brief
        if keys and key == "dissent":
            return [line.sentence for line in keys.separate_opinions if line.sentence]
        if not (keys and key in tuple(KeyRole)):
            return []
        role = KeyRole(key)
        unused = [one for one in keys.further[role] if not any(one[:2] == o[:2] for o in self._offered)]
        further = unused[: len(self._edits(key, Choice.PASSED_OVER))]
        self._offered += further
        return [*keys.chosen[role], *further]

    def _opinions_without(self, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        """A line for each separate opinion that nothing is quoted from."""
        keys, removed = self._segmentation.brief, self._edits("dissent", Choice.REMOVED)
        return [
            self._excerpt(Span(opinion.start, opinion.start + 1), _name_of(opinion), by_judge=False)
            for opinion, _sentence in (keys.separate_opinions if keys else ())
            if not any(opinion.start <= one.start < opinion.end for one in excerpts)
            and not any((edit.start, edit.end) == (opinion.start, opinion.start + 1) for edit in removed)
        ]

    def _result(self) -> str:
        result = self._segmentation.result
        return (
            describe(result, vote(self._segmentation.opinions), self._wording)
            if result and result.kind
            else ""
        )

    def _quoted(self, span: Span, origin: Origin) -> Excerpt:
        as_read, pieces, start = quotation_of(self._document, span), list[str](), span.start
        for mending in self._annotations.mendings:
            if span.start <= mending.start and mending.end <= span.end:
                pieces += quotation_of(self._document, Span(start, mending.start)), mending.text
                start = mending.end
        if not pieces:
            return self._excerpt(span, as_read, origin)
        words = " ".join(filter(None, (*pieces, quotation_of(self._document, Span(start, span.end)))))
        return self._excerpt(span, words, origin)._replace(as_read=as_read)

    def _excerpt(
        self, span: Span, words: str, origin: Origin = Origin.LISTED, by_judge: bool = True
    ) -> Excerpt:
        segmentation, page = self._segmentation, self._document.page_at(span.start)
        if segmentation.headnote and meet(segmentation.headnote, span):
            place = self._wording(N_("headnote"))
        else:
            cited = segmentation if by_judge else replace(segmentation, opinions=())
            place = cite_place(cited, span, self._style) or rough_place(
                self._document, span.start, self._wording
            )
        return Excerpt(span.start, span.end, words, place, origin, page.page if page else None)


def _as_the_user_has_them(
    usual: Sequence[BriefSection], annotations: Annotations
) -> tuple[BriefSection, ...]:
    """With the user's words, and in the user's order. A section that has no place follows its neighbour."""
    edits = {one.section: one for one in annotations.sections}
    ranked, place = [], -1
    for section in usual:
        if edit := edits.get(section.key):
            section = section._replace(own_words=edit.text, is_own=section.key.startswith(OWN_SECTION))
            place = place if edit.place is None else edit.place
        ranked.append((place, section))
    return tuple(section for _place, section in sorted(ranked, key=itemgetter(0)))


def _name_of(opinion: Opinion) -> str:
    named, unnamed = _OPINIONS.get(opinion.kind, _SIDE_UNKNOWN)
    return named.format(author=opinion.author) if opinion.author else unnamed


def _by_paragraph(document: Document, span: Span) -> Iterator[Span]:
    first = bisect_right(document.blocks, span.start, key=attrgetter("end"))
    for block in document.blocks[first : bisect_left(document.blocks, span.end, key=attrgetter("start"))]:
        if block.kind is not BlockKind.FURNITURE:
            yield Span(max(block.start, span.start), min(block.end, span.end))


def _joined(text: str, spans: Iterable[Span]) -> list[Span]:
    """Those that overlap, or have only white space between them, as one."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and not text[joined[-1].end : span.start].strip():
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined

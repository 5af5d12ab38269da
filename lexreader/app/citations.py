"""The authorities of a decision, sorted by who relies on them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lexreader.core.citation import Authority, AuthorityKind, Citation, Mention, Standing
from lexreader.core.document import BlockKind, Document, NoteReference
from lexreader.core.labels import Part
from lexreader.core.segmentation import Segmentation
from lexreader.text.citations.finder import find_citations
from lexreader.text.citations.identity import group_citations

_STANDING_OF = {
    Part.ARGUMENTATION: Standing.REASONING,
    Part.RULING: Standing.REASONING,
    Part.SUBMISSIONS: Standing.SUBMISSIONS,
    Part.HISTORY: Standing.HISTORY,
    Part.SUMMARY: Standing.HISTORY,
    Part.DISSENT: Standing.SEPARATE_OPINION,
}
_RANK = {standing: rank for rank, standing in enumerate(Standing)}
_CITE_AS = re.compile(r"\bCite as:? ?$")
_CAPTION = 400  # characters


def citations_in(segmentation: Segmentation) -> list[Citation]:
    """The costly step. It depends on the text alone, so it need not be repeated after a correction."""
    return find_citations(segmentation.document, segmentation.language)


def authorities_of(
    segmentation: Segmentation, citations: Sequence[Citation] | None = None
) -> list[Authority]:
    """By standing, then cases before statutes, then as first cited. The decision itself is left out."""
    citations = citations_in(segmentation) if citations is None else citations
    markers = markers_by_note(segmentation.document)
    authorities = []
    for reference, name, group in group_citations(citations):
        mentions = [
            mention_at(segmentation, markers, found.start, found.end)
            for found in group
            if not is_page_furniture(segmentation.document, found.start)
        ]
        if mentions and not _is_own_number(group[0], mentions[0]):
            standing = min((mention.standing for mention in mentions), key=_RANK.__getitem__)
            authorities.append(Authority(group[0].kind, reference, name, standing, tuple(mentions)))
    return sorted(authorities, key=lambda authority: (_RANK[authority.standing], authority.kind))


def is_page_furniture(document: Document, offset: int) -> bool:
    """Whether a citation stands in a running head. Plain text keeps those as they were printed."""
    says_how_to_cite = _CITE_AS.search(document.text, max(offset - 12, 0), offset) is not None
    return says_how_to_cite or document.block_at(offset).kind is BlockKind.FURNITURE


def by_standing(authorities: Iterable[Authority]) -> dict[Standing, list[Authority]]:
    """For a list with a heading for each standing. One with no authorities is left out."""
    groups = defaultdict(list)
    for authority in authorities:
        groups[authority.standing].append(authority)
    return dict(groups)


def markers_by_note(document: Document) -> list[NoteReference]:
    return sorted(document.note_references, key=lambda marker: (marker.note.start, -marker.start))


def offset_in_body(markers: Sequence[NoteReference], offset: int) -> int:
    """For an offset in a footnote, where the note is called. The markers are `markers_by_note`."""
    index = bisect_right(markers, offset, key=lambda marker: marker.note.start) - 1
    return markers[index].start if index >= 0 and offset < markers[index].note.end else offset


def mention_at(segmentation: Segmentation, markers: Sequence[NoteReference], start: int, end: int) -> Mention:
    """The part in which a citation stands, and the standing that this gives it."""
    offset = offset_in_body(markers, start)
    sentences, at = segmentation.sentences, segmentation.sentence_index_at(offset)
    # "Alleged violation of Article 8" belongs to what follows it.
    while sentences[at].part is Part.HEADING and at + 1 < len(sentences):
        at += 1
    part = sentences[at].part
    return Mention(start, end, part, _STANDING_OF.get(part, Standing.ELSEWHERE))


def _is_own_number(citation: Citation, first: Mention) -> bool:
    return citation.kind is AuthorityKind.CASE and first.part is Part.HEADER and first.start < _CAPTION

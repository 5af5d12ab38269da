"""How the user's word on where an opinion starts changes the opinions that were found."""

from collections.abc import Sequence

from lexreader.core.annotations import OpinionCorrection
from lexreader.core.document import BlockKind, Document
from lexreader.core.opinion import Opinion, OpinionKind


def with_mark(marks: Sequence[OpinionCorrection], new: OpinionCorrection) -> tuple[OpinionCorrection, ...]:
    """The marks in text order, with the new one in place of any on the same words."""
    kept = [mark for mark in marks if mark.end <= new.start or new.end <= mark.start]
    return tuple(sorted((*kept, new), key=lambda mark: mark.start))


def corrected_opinions(
    document: Document, found: Sequence[Opinion], marks: Sequence[OpinionCorrection]
) -> tuple[Opinion, ...]:
    """The opinions once each mark, in text order, has started, changed or removed one."""
    opinions = list(found)
    for mark in marks:
        index = next((i for i, one in enumerate(opinions) if mark.start <= one.start < mark.end), None)
        if mark.kind is None:
            if index:  # the first has none to join
                opinions[index - 1 : index + 1] = [
                    opinions[index - 1]._replace(end=opinions[index].end, votes=None)
                ]
        elif index is None:
            opinions = _with_start(document, opinions, mark, mark.kind)
        else:
            opinions[index] = _changed(opinions[index], mark.kind, mark.author)
    return tuple(opinions)


def _changed(opinion: Opinion, kind: OpinionKind, author: str | None) -> Opinion:
    of_court = opinion.of_court and kind is OpinionKind.MAJORITY
    return opinion._replace(kind=kind, author=author, of_court=of_court, by="user")


def _with_start(
    document: Document, opinions: Sequence[Opinion], mark: OpinionCorrection, kind: OpinionKind
) -> list[Opinion]:
    """A new opinion runs to the end of the one that it cuts short, or else up to the next."""
    before = [one._replace(votes=None) for one in opinions if one.start < mark.start]
    after = [one._replace(votes=None) for one in opinions if one.start > mark.start]
    if before and before[-1].end > mark.start:
        end = before[-1].end
        before[-1] = before[-1]._replace(end=_end_of_words(document.text, mark.start))
    elif after:
        end = _end_of_words(document.text, after[0].start)
    else:
        end = max((block.end for block in document.blocks if block.kind is not BlockKind.FOOTNOTE), default=0)
    return [*before, Opinion(mark.start, max(end, mark.end), mark.author, kind, by="user"), *after]


def _end_of_words(text: str, offset: int) -> int:
    while offset and text[offset - 1].isspace():
        offset -= 1
    return offset

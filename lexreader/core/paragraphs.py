"""The paragraph number that a lawyer would cite for each block of a decision."""

from collections.abc import Iterable, Sequence

from lexreader.core.document import Block, BlockKind, Document
from lexreader.core.opinion import Opinion

_SET_OFF = (BlockKind.QUOTATION, BlockKind.TABLE_ROW)
_LONGEST_HEADING = 120
_SENTENCE_ENDS = frozenset(".!?:;,”’\"'»“…。")


def cited_paragraphs(document: Document, opinions: Iterable[Opinion] = ()) -> list[str | None]:
    """For each block, its own number or that of the paragraph it continues. None where that is unsure.

    A quotation's own number is the quoted court's, and a footnote is in no paragraph.
    """
    blocks = document.blocks
    numbers: list[str | None] = [None] * len(blocks)
    numbered = [at for at, block in enumerate(blocks) if block.number and block.kind is BlockKind.PARAGRAPH]
    edges = sorted(edge for opinion in opinions for edge in (opinion.start, opinion.end))
    for at, following in zip(numbered, [*numbered[1:], len(blocks)], strict=False):
        numbers[at] = number = blocks[at].number
        if following > at + 1:
            is_closed = following < len(blocks) and _follows(blocks[following].number or "", number or "")
            limit = next((edge for edge in edges if edge >= blocks[at].end), len(document.text))
            for later in range(at + 1, _end(document.text, blocks, at, following, is_closed, limit)):
                if blocks[later].kind is not BlockKind.FURNITURE:
                    numbers[later] = number
    return numbers


def _end(text: str, blocks: Sequence[Block], at: int, following: int, is_closed: bool, limit: int) -> int:
    """Where a paragraph ends. Unless the next number closes it, only what is set off belongs to it."""
    end = at + 1
    while end < following and blocks[end].start < limit:
        kind = blocks[end].kind
        if kind not in (*_SET_OFF, BlockKind.FURNITURE) and not (is_closed and kind is BlockKind.PARAGRAPH):
            break
        if not is_closed and end == at + 1 and ":" not in text[blocks[at].end - 3 : blocks[at].end]:
            break
        end += 1
    while end > at + 1 and _looks_like_a_heading(text, blocks[end - 1]):
        end -= 1
    return end


def _follows(later: str, earlier: str) -> bool:
    """As 30 follows 29, and 2.4, 3.1 or 2.3.1 follows 2.3."""
    if not (later + earlier).replace(".", "").isdecimal():
        return False
    new, old = ([int(part) for part in number.split(".") if part] for number in (later, earlier))
    shared = next((at for at, (a, b) in enumerate(zip(new, old, strict=False)) if a != b), len(old))
    rest = new[shared:]
    return bool(rest) and rest[0] == 1 + sum(old[shared : shared + 1]) and set(rest[1:]) <= {1}


def _looks_like_a_heading(text: str, block: Block) -> bool:
    return (
        block.kind is BlockKind.PARAGRAPH
        and block.end - block.start < _LONGEST_HEADING
        and _SENTENCE_ENDS.isdisjoint(text[max(block.end - 4, block.start) : block.end])
    )

"""Words for a place in a decision, and the place for a user's words."""

import re

from lexreader.core.document import BlockKind, Document
from lexreader.core.segmentation import Sentence
from lexreader.gui.state.offsets import index_at

_ASKED = re.compile(
    r"\s*(?P<page>p(?:age|\.)?(?![a-z]))?\s*(?:¶|para\w*\.?)?\s*\[?(?P<number>.+?)[].]?\s*", re.I
)


def place_of(document: Document, offset: int, brief: bool = False) -> str:
    block, page = document.blocks[index_at(document.blocks, offset)], document.page_at(offset)
    sign = "n." if block.kind is BlockKind.FOOTNOTE else "¶"
    numbered = block.number and block.kind is not BlockKind.HEADING
    places = [f"p. {page.printed or page.page}"] if page else []
    places += [f"{sign} {block.number}"] if numbered else []
    return ", ".join(places[:1] if brief else places)


def page_in(document: Document, offset: int) -> str:
    """As the file counts its pages, and as printed where that differs."""
    if not (here := document.page_at(offset)):
        return ""
    printed = f", printed as {here.printed}" if here.printed not in (None, "", str(here.page)) else ""
    return f"Page {here.page}{printed}"


def describe(sentence: Sentence) -> str:
    name = sentence.label.display_name
    if len(sentence.label.parts) > 1:
        name += f": {sentence.part.display_name}"
    if sentence.by == "user":
        return f"{name} · your label"
    sure = f"{min(sentence.confidence, 0.99):.0%} sure"
    return f"{name} · doubtful, {sure}" if sentence.doubtful else f"{name} · {sure}"


def offset_of(document: Document, asked: str) -> int | None:
    """A bare number is a paragraph if there is one, else a page: as printed first, then as counted."""
    if not (match := _ASKED.fullmatch(asked)):
        return None
    number = match["number"].lower()
    body = () if match["page"] else (b for b in document.blocks if b.kind is BlockKind.PARAGRAPH)
    starts = [block.start for block in body if (block.number or "").lower() == number]
    starts += [page.start for page in document.pages if (page.printed or "").lower() == number]
    starts += [page.start for page in document.pages if str(page.page) == number]
    return starts[0] if starts else None

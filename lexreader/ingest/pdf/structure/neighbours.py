"""The end of the case before and the start of the next, on pages that were copied from a law report."""

import re
from collections.abc import Sequence

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock, text_of
from lexreader.ingest.pdf.extract.layout import Page

_ROLE = "Plaintiff|Appellant|Petitioner|Appellee|Claimant|Defendant"
_CAPTION = re.compile(rf"[^a-z].{{0,900}}?, (?:[\w-]+ )?(?:{_ROLE})[\w–/ -]{{0,40}},(?: vs?\.(?: .*)?)?")
_VERSUS = re.compile(r", vs?\.(?: |$)")


def set_neighbours_apart(blocks: Sequence[DraftBlock], pages: Sequence[Page]) -> None:
    """Make them furniture, so that their ruling and their parties are not taken for this decision's.

    The file must open in the middle of a sentence or of a volume, and have the captions to prove it.
    """
    first = pages[0].printed or ""
    if not blocks or not first.isdecimal() or int(first) < 3:
        return
    texts = [text_of(block).strip() for block in blocks]
    captions = [
        at
        for at, text in enumerate(texts[:-1])
        if _CAPTION.fullmatch(text) and _VERSUS.search(f"{text} {texts[at + 1][:4]}")
    ]
    if not captions or _page_of(blocks[captions[0]]) != pages[0].number:
        return
    own, last = captions[0], captions[-1]
    opening = next(
        (text for block, text in zip(blocks, texts, strict=True) if block.kind is not BlockKind.FURNITURE), ""
    )
    others = (
        list(blocks[:own]) if opening[:1].islower() or any(len(text) > 300 for text in texts[:own]) else []
    )
    # A second caption close to the first is that of a joined case.
    is_decided = any(len(text) > 300 and text.endswith(".") for text in texts[own + 2 : last])
    if is_decided and texts[last][:20] != texts[own][:20] and _page_of(blocks[last]) == pages[-1].number:
        others += blocks[last:]
    for block in others:
        block.kind, block.level = BlockKind.FURNITURE, 0


def _page_of(block: DraftBlock) -> int | None:
    return next((run.place.page for run in block.runs if run.place), None)

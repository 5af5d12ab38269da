"""Words for a place in a decision, and the place for a user's words."""

import re
from collections.abc import Sequence

from lexreader.core.annotations import Correction
from lexreader.core.document import BlockKind, Document
from lexreader.core.labels import Part
from lexreader.core.segmentation import Sentence
from lexreader.core.voice import Voice
from lexreader.gui.state.kinds import describe_opinion
from lexreader.gui.state.offsets import index_at
from lexreader.gui.state.view_model import SegmentationView
from lexreader.i18n import _

_ASKED = re.compile(
    r"\s*(?P<page>p(?:age|\.)?(?![a-z]))?\s*(?:¶|para\w*\.?)?\s*\[?(?P<number>.+?)[].]?\s*", re.I
)


_SPOKEN_BY = {
    Voice.PARTY: "A party’s words",
    Voice.LOWER_COURT: "The words of the court below",
    Voice.AUTHORITY: "A quoted authority",
}
_PERHAPS_SPOKEN_BY = {
    Voice.PARTY: "Perhaps a party’s words",
    Voice.LOWER_COURT: "Perhaps the words of the court below",
    Voice.AUTHORITY: "Perhaps a quoted authority",
}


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


def describe(view_model: SegmentationView, offset: int, labels: Sequence[Correction] = ()) -> str:
    """Whose opinion the offset is in, who speaks there, the sentence's label, and how sure that is."""
    sentence = view_model.sentence_at(offset)
    opinion, run = view_model.opinion_at(sentence.start), view_model.voice_at(sentence.start)
    words = [describe_opinion(opinion)] if opinion else []
    if run:
        words.append((_PERHAPS_SPOKEN_BY if run.doubtful else _SPOKEN_BY)[run.voice])
    # In a separate opinion the label says no more, and how sure it is would pass for how sure the side is.
    if not (opinion and sentence.part is Part.DISSENT):
        sender = next((one.sender for one in labels if one.start <= sentence.start < one.end), "")
        source = _("label from {sender}").format(sender=sender) if sender else _certainty(sentence)
        words += _label_of(sentence), source
    return " · ".join(words)


def _label_of(sentence: Sentence) -> str:
    if sentence.part is Part.DISSENT:
        return sentence.part.display_name
    name = sentence.label.display_name
    return f"{name}: {sentence.part.display_name}" if len(sentence.label.parts) > 1 else name


def _certainty(sentence: Sentence) -> str:
    if sentence.by == "user":
        return "your label"
    sure = f"{min(sentence.confidence, 0.99):.0%} sure"
    return f"doubtful, {sure}" if sentence.doubtful else sure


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

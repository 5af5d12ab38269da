"""Words for a place in a decision, and the place for a user's words."""

import re
from collections.abc import Sequence

from lexreader.core.annotations import Correction
from lexreader.core.document import Block, BlockKind, Document
from lexreader.core.labels import Part
from lexreader.core.segmentation import Sentence
from lexreader.core.voice import Voice
from lexreader.gui.state.kinds import describe_opinion
from lexreader.gui.state.offsets import index_at
from lexreader.gui.state.view_model import SegmentationView
from lexreader.i18n import _

# Translators: short for page. Go To accepts it before a number, so use the same in its example.
_PAGE_SIGN = re.escape(_("p. {page}").format(page="").strip().rstrip("."))
_ASKED = re.compile(
    rf"\s*(?P<page>(?:p(?:age)?|{_PAGE_SIGN})\.?(?![a-z]))?\s*(?:¶|para\w*\.?)?\s*\[?(?P<number>.+?)[].]?\s*",
    re.I,
)


_SPOKEN_BY = {
    Voice.PARTY: _("A party’s words"),
    Voice.LOWER_COURT: _("The words of the court below"),
    Voice.AUTHORITY: _("A quoted authority"),
}
_PERHAPS_SPOKEN_BY = {
    Voice.PARTY: _("Perhaps a party’s words"),
    Voice.LOWER_COURT: _("Perhaps the words of the court below"),
    Voice.AUTHORITY: _("Perhaps a quoted authority"),
}


def number_of(block: Block) -> str:
    """A paragraph's or a footnote's number, with its sign."""
    # Translators: short for footnote.
    return (
        _("n. {number}").format(number=block.number)
        if block.kind is BlockKind.FOOTNOTE
        else f"¶ {block.number}"
    )


def place_of(document: Document, offset: int, brief: bool = False) -> str:
    block, page = document.blocks[index_at(document.blocks, offset)], document.page_at(offset)
    numbered = block.number and block.kind is not BlockKind.HEADING
    places = [_("p. {page}").format(page=page.printed or page.page)] if page else []
    places += [number_of(block)] if numbered else []
    return ", ".join(places[:1] if brief else places)


def page_in(document: Document, offset: int) -> str:
    """As the file counts its pages, and as printed where that differs."""
    if not (here := document.page_at(offset)):
        return ""
    if here.printed in (None, "", str(here.page)):
        return _("Page {page}").format(page=here.page)
    return _("Page {page}, printed as {printed}").format(page=here.page, printed=here.printed)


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
        return _("your label")
    words = _("doubtful, {share:.0%} sure") if sentence.doubtful else _("{share:.0%} sure")
    return words.format(share=min(sentence.confidence, 0.99))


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

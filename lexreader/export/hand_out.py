"""A hand-out: an extract from a decision, a copy without colours, or both."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from lexreader.core.document import Block, BlockKind, Span
from lexreader.core.errors import ExportError
from lexreader.core.labels import Label, Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.paragraphs import cited_paragraphs
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.core.selections import whole_words
from lexreader.export.content import ExportContent, Extract, only
from lexreader.i18n import _

# The data formats hold labels and the whole text by their nature.
HAND_OUT_FORMATS = ("docx", "pdf", "html", "md")
_RANGE = re.compile(r"\[?([^\W_]+(?:\.\w+)*)\.?\]?(?:\s*[-–—]\s*\[?([^\W_]+(?:\.\w+)*)\.?\]?)?")

_Series = dict[str, Span]  # paragraphs by their numbers, in text order, each with what continues it


@dataclass(frozen=True)
class HandOut:
    """What the user asked a hand-out to hold. With nothing set it is false, and means an ordinary export."""

    paragraphs: str | None = None  # by the court's numbers: "12-18, 25"
    opinion: str | None = None  # a judge's name, a side such as "dissenting", or a place from 1
    spans: tuple[Span, ...] | None = None
    plain: bool = False

    def __bool__(self) -> bool:
        return self != HandOut()

    def check(self, format: str) -> None:
        """Refuse what no decision could give."""
        if self and format not in HAND_OUT_FORMATS:
            said = _("An extract or a copy without colours can be written as {formats}, but not as {format}.")
            raise ExportError(said.format(formats=", ".join(HAND_OUT_FORMATS), format=format))
        if self.paragraphs is not None:
            _ranges(self.paragraphs)

    def of(self, content: ExportContent) -> ExportContent:
        """The content as this hand-out. Each choice, and the chosen parts too, narrows the others."""
        if not self:
            return content
        extract = self._extract(content)
        segmentation = _unlabelled(content.segmentation) if self.plain else content.segmentation
        return replace(content, segmentation=segmentation, parts=None, extract=extract, plain=self.plain)

    def _extract(self, content: ExportContent) -> Extract | None:
        segmentation, whole = content.segmentation, Span(0, len(content.segmentation.text))
        spans, names = [whole], []
        if self.opinion is not None:
            opinions = _opinions_called(self.opinion, segmentation.opinions)
            spans = [Span(one.start, one.end) for one in opinions]
            names += [_opinion_name(one) for one in opinions]
        if self.paragraphs is not None:
            ranges = _ranges(self.paragraphs)
            series = _numberings(segmentation, spans)
            spans = _common(spans, [_paragraphs_between(series, *ends) for ends in ranges])
            listed = ", ".join("–".join(dict.fromkeys(ends)) for ends in ranges)
            name = _("paragraph {number}") if listed == ranges[0][0] else _("paragraphs {numbers}")
            names.append(name.format(number=listed, numbers=listed))
        if self.spans is not None:
            spans = _common(spans, filter(None, (whole_words(segmentation.document, s) for s in self.spans)))
            names += [] if names else _where(segmentation, spans)
        if content.parts is not None:
            spans = _common(
                spans, (Span(s.start, s.end) for s in segmentation.segments if s.part in content.parts)
            )
            if not self.plain:
                names.append(only(content.parts))
        if not any(segmentation.text[start:end].strip() for start, end in spans):
            raise ExportError(_("Nothing in the decision fits that choice, so there is nothing to export."))
        return None if spans == [whole] else Extract(_with_footnotes(segmentation, spans), "; ".join(names))


def _unlabelled(segmentation: Segmentation) -> Segmentation:
    """Nothing that LexReader found is left. Every block takes the one part that no writer names or tints."""
    blocks = segmentation.document.blocks
    sentences = tuple(Sentence(block.start, block.end, Label.HEADING, Part.HEADING, 1) for block in blocks)
    return Segmentation(
        segmentation.document, segmentation.language, "", sentences, details=segmentation.details
    )


def _ranges(typed: str) -> list[tuple[str, str]]:
    found = [_RANGE.fullmatch(piece.strip()) for piece in typed.strip(" ,;").replace(";", ",").split(",")]
    if not all(found):
        raise ExportError(_("Give the paragraphs by the court’s numbers, such as 12-18, 25."))
    return [(match[1], match[2] or match[1]) for match in found if match]


def _numberings(segmentation: Segmentation, within: Sequence[Span]) -> list[_Series]:
    """Each run of numbers, the court's own and longest first. A headnote, order or dissent may start anew."""
    document = segmentation.document
    runs: list[_Series] = [{}]
    last = None
    for block, number in zip(document.blocks, cited_paragraphs(document, segmentation.opinions), strict=True):
        if not number or not any(start < block.end and block.start < end for start, end in within):
            continue
        if number == last and not _opens(block, number):
            runs[-1][number] = Span(runs[-1][number].start, block.end)
            continue
        if number in runs[-1]:
            runs.append({})
        runs[-1][number], last = Span(block.start, block.end), number

    def rank(run: _Series) -> tuple[bool, int]:
        opinion = segmentation.opinion_at(min(run.values()).start)
        is_separate = opinion is not None and opinion.kind is not OpinionKind.MAJORITY
        return is_separate, -sum(end - start for start, end in run.values())

    return sorted(filter(None, runs), key=rank)


def _opens(block: Block, number: str) -> bool:
    return block.number == number and block.kind is BlockKind.PARAGRAPH


def _paragraphs_between(numberings: Sequence[_Series], first: str, last: str) -> Span:
    """With the headings between them. Paragraph 2 takes in 2.1 and 2.2."""

    def under(series: _Series, number: str) -> list[Span]:
        return [span for own, span in series.items() if f"{own}.".startswith(f"{number}.")]

    if not numberings:
        raise ExportError(_("That text has no paragraph numbers to choose by."))
    for series in numberings:
        if (opening := under(series, first)) and (closing := under(series, last)):
            if closing[-1].end <= opening[0].start:
                raise ExportError(
                    _("Paragraph {last} comes before paragraph {first}.").format(first=first, last=last)
                )
            return Span(opening[0].start, closing[-1].end)
    missing, numbers = last if under(numberings[0], first) else first, list(numberings[0])
    said = _("There is no paragraph {missing}: the numbers run from {first} to {last}.")
    raise ExportError(said.format(missing=missing, first=numbers[0], last=numbers[-1]))


def _opinions_called(typed: str, opinions: Sequence[Opinion]) -> list[Opinion]:
    def words(name: str | None) -> set[str]:
        return set(re.findall(r"[^\W_]+", (name or "").casefold()))

    wanted = words(typed)
    by_side = [one for place, one in enumerate(opinions, 1) if wanted in (words(one.kind), {str(place)})]
    by_name = [one for one in opinions if wanted and wanted <= words(one.author)]
    if by_side or len({one.author for one in by_name}) == 1:
        return by_side or by_name
    listed = "; ".join(
        f"{at}: {one.author or _('unsigned')}, {one.kind}" for at, one in enumerate(opinions, 1)
    )
    said = _("“{typed}” does not name one judge’s opinion; choose from {opinions}.")
    raise ExportError(said.format(typed=typed, opinions=listed))


def _opinion_name(opinion: Opinion) -> str:
    """Not its side, which a copy without colours must not give away."""
    return _("the opinion of {author}").format(author=opinion.author) if opinion.author else _("one opinion")


def _where(segmentation: Segmentation, spans: Sequence[Span]) -> list[str]:
    """A selection may leave out its paragraph's number, by which it is cited."""
    ends = (spans[0].start, spans[-1].end - 1) if spans else ()
    numbers = [segmentation.sentences[segmentation.sentence_index_at(end)].paragraph for end in ends]
    if not (numbers and all(numbers)):
        return []
    first, last = numbers
    name = _("from paragraph {first}") if first == last else _("from paragraphs {first}–{last}")
    return [name.format(first=first, last=last)]


def _with_footnotes(segmentation: Segmentation, spans: Sequence[Span]) -> tuple[Span, ...]:
    body = Extract(tuple(spans))
    notes = (marker.note for marker in segmentation.document.note_references if body.holds(marker.start))
    return tuple(_joined([*spans, *notes]))


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(end, joined[-1].end))
        else:
            joined.append(Span(start, end))
    return joined


def _common(some: Sequence[Span], others: Iterable[Span]) -> list[Span]:
    shared = (Span(max(a.start, b.start), min(a.end, b.end)) for b in others for a in some)
    return _joined(span for span in shared if span.start < span.end)

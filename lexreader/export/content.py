"""What one export holds: the view of a decision that every writer is given."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexreader.core.annotations import Category, Highlight
from lexreader.core.citation import Authority
from lexreader.core.document import Span
from lexreader.core.errors import ExportError
from lexreader.core.labels import Label, Part
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion, vote
from lexreader.core.palette import OPINION_COLOURS, PART_COLOURS
from lexreader.core.result import describe
from lexreader.core.segmentation import Familiarity, Segmentation, Sentence
from lexreader.i18n import _

_PLAIN_HIGHLIGHT = "#F0E442"
OMISSION = "[…]"


class Extract(NamedTuple):
    """The stretches of a decision that a hand-out holds."""

    spans: tuple[Span, ...]  # in text order, and apart
    name: str = ""  # such as "paragraphs 12–18"

    def holds(self, offset: int) -> bool:
        after = bisect_right(self.spans, offset, key=lambda span: span.start)
        return after > 0 and offset < self.spans[after - 1].end

    @property
    def notice(self) -> str:
        what = _("Extract: {name}.").format(name=self.name) if self.name else _("Extract.")
        return f"{what} {_('Omissions are marked {mark}.').format(mark=OMISSION)}"


@dataclass(frozen=True)
class ExportContent:
    """A segmented decision, with the choices that the user made for one export."""

    segmentation: Segmentation
    parts: frozenset[Part] | None = None  # None is the whole decision
    highlights: Sequence[Highlight] | None = None  # None where they were not asked for
    categories: Sequence[Category] = ()
    authorities: Sequence[Authority] | None = None
    extract: Extract | None = None  # this and the next are set by `HandOut.of`
    plain: bool = False  # the segmentation holds nothing that LexReader found

    @property
    def metadata(self) -> Metadata:
        return self.segmentation.details

    @property
    def title(self) -> str:
        return self.metadata.title

    @property
    def subtitles(self) -> list[str]:
        """The lines under the title: the court, date and number, the result, and that it is an extract."""
        result, opinions = self.segmentation.result, self.segmentation.opinions
        in_words = describe(result, vote(opinions)) if result and result.kind else ""
        if self.extract and not (result and self.extract.holds(result.start)):
            in_words = ""
        notice = self.extract.notice if self.extract else ""
        return [line for line in (self.metadata.caption, in_words, notice) if line]

    def includes(self, part: Part) -> bool:
        return self.parts is None or part in self.parts

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        every = self.segmentation.sentences
        return every if self.parts is None else [found for found in every if found.part in self.parts]

    @cached_property
    def chosen_highlights(self) -> list[Highlight]:
        """Those that touch the chosen parts, in text order."""
        sentences, index_at = self.segmentation.sentences, self.segmentation.sentence_index_at
        return [
            highlight
            for highlight in sorted(self.highlights or (), key=lambda found: (found.start, found.end))
            if any(
                self.includes(sentence.part)
                for sentence in sentences[index_at(highlight.start) : index_at(highlight.end - 1) + 1]
            )
        ]

    def opinion_at(self, offset: int) -> Opinion | None:
        """None in a decision with one voice, where there is nothing to tell apart."""
        return self.segmentation.opinion_at(offset) if len(self.segmentation.opinions) > 1 else None

    def colour_of(self, category: str) -> str:
        return dict(self.categories).get(category, _PLAIN_HIGHLIGHT)

    @property
    def provenance(self) -> str:
        """A reader must not take the labels for the court's, or an extract for the whole."""
        if self.plain:
            return ""
        segmentation = self.segmentation
        corrected = "user" in [
            *(one.by for one in segmentation.sentences),
            *(one.by for one in segmentation.opinions),
        ]
        by = (
            _("Labelled by LexReader (model: {model}) and corrected by its user.")
            if corrected
            else _("Labelled by LexReader (model: {model}).")
        )
        said = [by.format(model=segmentation.model)]
        if segmentation.familiarity is not Familiarity.FAMILIAR:
            said.append(_("The text is unlike the decisions that the model learnt from."))
        if self.parts is not None:
            said.append(_("Extract: {name}.").format(name=only(self.parts)))
            said += [] if self.sentences else [_("Nothing in the decision has that label.")]
        return " ".join(said)


def only(parts: frozenset[Part]) -> str:
    """The name of an extract of these parts."""
    return _("{parts} only").format(parts=", ".join(name_of(part) for part in Part if part in parts))


def heading_of(part: Part, opinion: Opinion | None) -> str:
    """What a passage is and, among several opinions, whose."""
    if opinion is None:
        return name_of(part)
    whose = " · ".join(filter(None, (opinion.author, opinion.kind.display_name)))
    return whose if part is Part.DISSENT else f"{name_of(part)} · {whose}"


def colour_of_passage(part: Part, opinion: Opinion | None) -> str:
    """A concurrence must not look like a dissent."""
    return OPINION_COLOURS[opinion.kind] if opinion and part is Part.DISSENT else PART_COLOURS[part]


def name_of(part: Part, in_english: bool = False) -> str:
    kinds: tuple[Label | Part, ...] = (part.label, part) if part.label is Label.BACKGROUND else (part,)
    return ": ".join(kind.english_name if in_english else kind.display_name for kind in kinds)


def parts_named(names: Iterable[str] | str | None) -> frozenset[Part] | None:
    """From labels and parts, as a list or with commas between. All of them give None."""
    if names is None:
        return None
    known = {label.value: label.parts for label in Label} | {part.value: (part,) for part in Part}
    chosen: set[Part] = set()
    for name in names.split(",") if isinstance(names, str) else names:
        if (key := name.strip().lower()) not in known:
            raise ExportError(
                _("There is no part called “{name}”; choose from {known}.").format(
                    name=name, known=", ".join(known)
                )
            )
        chosen.update(known[key])
    if not chosen:
        raise ExportError(_("No part was chosen, so there is nothing to export."))
    return None if chosen == set(Part) else frozenset(chosen)


def tint(colour: str, strength: float) -> str:
    """The colour thinned with white."""
    channels = (round(255 - (255 - channel) * strength) for channel in bytes.fromhex(colour[1:]))
    return "#" + bytes(channels).hex().upper()

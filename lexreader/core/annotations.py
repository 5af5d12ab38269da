"""The user's annotations on a decision: corrections to each layer, a review, highlights and a brief."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from lexreader.core.labels import Label, Part
from lexreader.core.opinion import OpinionKind
from lexreader.core.result import Matter, ResultKind
from lexreader.core.voice import Voice
from lexreader.i18n import N_, _


@dataclass(frozen=True)
class Correction:
    """The user's label on a span. A decision's corrections never overlap."""

    start: int
    end: int
    label: Label
    part: Part | None = None  # None leaves the choice among the label's parts to the model
    starts_here: bool = False  # the text before is something else, and the run goes on from here
    sender: str = ""  # in every layer: who shared it, if it is not the user's own

    @property
    def parts(self) -> tuple[Part, ...]:
        return (self.part,) if self.part else self.label.parts

    @property
    def display_name(self) -> str:
        return self.label.display_name

    def continued_at(self, start: int) -> "Correction":
        """What is left once its opening is cut off."""
        return replace(self, start=start, starts_here=False)


@dataclass(frozen=True)
class OpinionCorrection:
    """The user's word that an opinion starts at this span. It holds to that opinion's end."""

    start: int
    end: int
    kind: OpinionKind | None  # None: no opinion starts here, and the one before runs on
    author: str | None = None
    sender: str = ""

    @property
    def display_name(self) -> str:
        return self.kind.display_name if self.kind else _("No new opinion")


@dataclass(frozen=True)
class VoiceCorrection:
    """The user's word on who speaks in a span. These never overlap."""

    start: int
    end: int
    voice: Voice
    sender: str = ""

    @property
    def display_name(self) -> str:
        return self.voice.display_name

    def continued_at(self, start: int) -> "VoiceCorrection":
        """What is left once its opening is cut off."""
        return replace(self, start=start)


@dataclass(frozen=True)
class ResultCorrection:
    """The operative words that the user chose, and what they come to. A decision has at most one."""

    start: int
    end: int
    kind: ResultKind | None  # None claims nothing
    remitted: bool | None = None
    matter: Matter | None = None
    sender: str = ""

    @property
    def display_name(self) -> str:
        return _("Result")


LayerCorrection = Correction | OpinionCorrection | VoiceCorrection | ResultCorrection
Layer = TypeVar("Layer", bound=LayerCorrection)
CORRECTED_LAYERS = ("corrections", "opinions", "voices", "results")  # as fields of Annotations


class Category(NamedTuple):
    """A kind of highlight, such as Issue or Rule."""

    name: str
    colour: str  # "#RRGGBB"


NOTE_CATEGORY = N_("Note")  # for a note that is written while there is no category
FILE_CATEGORY = N_("From the file")  # for the highlights that a file came with
_GIVEN_CATEGORIES = (N_("Issue"), N_("Rule"), N_("Holding"), NOTE_CATEGORY, FILE_CATEGORY)


def shown_category(name: str) -> str:
    """LexReader's categories are stored in English and shown translated. The user's own stay as they are."""
    return _(name) if name in _GIVEN_CATEGORIES else name


@dataclass(frozen=True)
class Highlight:
    """A passage that the user marked, with any note on it. Highlights may overlap."""

    id: str
    start: int
    end: int
    category: str
    note: str = ""
    author: str = ""  # empty if it is the user's own

    @property
    def heading(self) -> str:
        """Its category, and whose it is if it is someone else's."""
        return " · ".join(filter(None, (shown_category(self.category), self.author)))

    @property
    def signed_note(self) -> str:
        return f"{self.author}: {self.note}" if self.author and self.note else self.note


class Choice(StrEnum):
    """What the user did with a passage of the brief."""

    ADDED = "added"  # or accepted, if it was suggested
    REMOVED = "removed"  # or rejected
    PASSED_OVER = "passed_over"  # rejected, for the next best to be suggested


@dataclass(frozen=True)
class BriefEdit:
    """A passage that the user put into a section of the brief, or took out."""

    start: int
    end: int
    section: str  # its key
    choice: Choice
    evidence: str = ""  # the key sentence's, if it was suggested


@dataclass(frozen=True)
class Mending:
    """How a brief quotes a passage that was misread, as by OCR. These never overlap."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class SectionEdit:
    """What the user has made of a section of the brief. A section has at most one."""

    section: str  # its key
    title: str = ""  # of a section that the user added
    text: str = ""  # in the user's own words
    place: int | None = None  # among the sections, once the user has moved any


Anchored = LayerCorrection | Highlight | BriefEdit | Mending


@dataclass(frozen=True)
class Unplaced:
    """An annotation whose words are no longer in the text. Its offsets mean nothing now."""

    id: str
    item: Anchored
    quote: str
    before: str = ""
    after: str = ""
    confirmed: bool = False  # it is a label that a review confirmed


@dataclass(frozen=True)
class Annotations:
    """All that the user has done to one decision. What has a place is in text order."""

    corrections: tuple[Correction, ...] = ()  # made one by one
    confirmed: tuple[Correction, ...] = ()  # all the labels of a reviewed decision, corrections included
    highlights: tuple[Highlight, ...] = ()
    unplaced: tuple[Unplaced, ...] = ()
    opinions: tuple[OpinionCorrection, ...] = ()
    voices: tuple[VoiceCorrection, ...] = ()
    results: tuple[ResultCorrection, ...] = ()
    brief_edits: tuple[BriefEdit, ...] = ()
    mendings: tuple[Mending, ...] = ()
    sections: tuple[SectionEdit, ...] = ()  # by key
    unplaced_in_brief: tuple[Unplaced, ...] = ()

    @property
    def labels(self) -> tuple[Correction, ...]:
        """The labels that the user stands by: once reviewed, all of them."""
        return self.confirmed or self.corrections

    @property
    def own(self) -> "Annotations":
        """Without the corrections that others sent. Those count as the user's only through a review."""
        layers: dict[str, Any] = {
            layer: tuple(one for one in getattr(self, layer) if not one.sender) for layer in CORRECTED_LAYERS
        }
        return replace(self, **layers)

    @property
    def effective_corrections(self) -> tuple[LayerCorrection, ...]:
        """What to segment with: the corrections of every layer."""
        return (*self.labels, *self.opinions, *self.voices, *self.results)


def of_layer(corrections: Iterable[LayerCorrection], layer: type[Layer]) -> tuple[Layer, ...]:
    """The corrections of one layer, in text order."""
    return tuple(sorted((one for one in corrections if isinstance(one, layer)), key=attrgetter("start")))

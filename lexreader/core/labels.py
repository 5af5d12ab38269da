"""The label tree: five labels over eleven parts."""

from enum import StrEnum


class Label(StrEnum):
    BACKGROUND = "background"
    ANALYSIS = "analysis"
    OUTCOME = "outcome"
    HEADING = "heading"
    OTHER = "other"

    @property
    def parts(self) -> tuple["Part", ...]:
        return _PARTS_OF[self]

    @property
    def display_name(self) -> str:
        return self.value.capitalize()


class Part(StrEnum):
    SUMMARY = "summary"
    HISTORY = "history"
    SUBMISSIONS = "submissions"
    ARGUMENTATION = "argumentation"
    RULING = "ruling"
    HEADING = "heading"
    HEADER = "header"
    FOOTER = "footer"
    DISSENT = "dissent"
    FOOTNOTES = "footnotes"
    ANNEX = "annex"

    @property
    def label(self) -> Label:
        return _LABEL_OF[self]

    @property
    def display_name(self) -> str:
        # Concurrences share the part with dissents, and a reader must not take one for the other.
        return "Separate opinion" if self is Part.DISSENT else self.value.capitalize()


# A model's outputs are in this order.
PARTS = tuple(Part)
LABELS = tuple(Label)

_PARTS_OF = {
    Label.BACKGROUND: (Part.SUMMARY, Part.HISTORY, Part.SUBMISSIONS),
    Label.ANALYSIS: (Part.ARGUMENTATION,),
    Label.OUTCOME: (Part.RULING,),
    Label.HEADING: (Part.HEADING,),
    Label.OTHER: (Part.HEADER, Part.FOOTER, Part.DISSENT, Part.FOOTNOTES, Part.ANNEX),
}
_LABEL_OF = {part: label for label, parts in _PARTS_OF.items() for part in parts}


LabelOrPart = Label | Part  # a label leaves the choice among its parts open


def parts_of(kind: LabelOrPart) -> tuple[Part, ...]:
    return kind.parts if isinstance(kind, Label) else (kind,)


def label_of(kind: LabelOrPart) -> Label:
    return kind if isinstance(kind, Label) else kind.label

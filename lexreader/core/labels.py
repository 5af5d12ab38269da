"""The label tree: five labels over eleven parts."""

from enum import StrEnum

from lexreader.i18n import N_, _


class Label(StrEnum):
    """The five coarse classes of a sentence."""

    BACKGROUND = "background"
    ANALYSIS = "analysis"
    OUTCOME = "outcome"
    HEADING = "heading"
    OTHER = "other"

    @property
    def parts(self) -> tuple["Part", ...]:
        return _PARTS_OF[self]

    @property
    def english_name(self) -> str:
        return _LABEL_NAMES[self]

    @property
    def display_name(self) -> str:
        return _(self.english_name)


class Part(StrEnum):
    """The eleven fine classes of a sentence. Each belongs to one label."""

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
    def english_name(self) -> str:
        """A label's only part is the same thing as the label, so it has the label's name."""
        return _PART_NAMES.get(self) or self.label.english_name

    @property
    def display_name(self) -> str:
        return _(self.english_name)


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

_LABEL_NAMES = {
    # Translators: the part of a decision with the facts, the history and the submissions (Tatbestand).
    Label.BACKGROUND: N_("Background"),
    # Translators: the part of a decision with the court's own reasons (Gründe).
    Label.ANALYSIS: N_("Analysis"),
    # Translators: the operative part of a decision (Tenor).
    Label.OUTCOME: N_("Outcome"),
    # Translators: a heading in the text of a decision.
    Label.HEADING: N_("Heading"),
    # Translators: the label of text that is none of the main parts.
    Label.OTHER: N_("Other"),
}
_PART_NAMES = {
    # Translators: the part of a decision that introduces or sums up the case.
    Part.SUMMARY: N_("Summary"),
    # Translators: the part of a decision with the facts and the proceedings so far.
    Part.HISTORY: N_("History"),
    # Translators: the part of a decision with what the parties argue.
    Part.SUBMISSIONS: N_("Submissions"),
    # Translators: the opening of a decision, which names the court and the parties (Rubrum).
    Part.HEADER: N_("Header"),
    # Translators: the close of a decision, with signatures and advice on appeal.
    Part.FOOTER: N_("Footer"),
    # Concurrences share the part with dissents, and a reader must not take one for the other.
    Part.DISSENT: N_("Separate opinion"),
    Part.FOOTNOTES: N_("Footnotes"),
    Part.ANNEX: N_("Annex"),
}


LabelOrPart = Label | Part  # a label leaves the choice among its parts open


def parts_of(kind: LabelOrPart) -> tuple[Part, ...]:
    return kind.parts if isinstance(kind, Label) else (kind,)


def label_of(kind: LabelOrPart) -> Label:
    return kind if isinstance(kind, Label) else kind.label

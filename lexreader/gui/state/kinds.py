"""The kinds of text that the window tells apart, and its words for them and for opinions.

They are the labels and parts, except that a separate opinion goes by its side: a reader must not take a
concurrence for a dissent, nor either for the caption, though all three have the label Other.
"""

from lexreader.core.labels import Label, Part, parts_of
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.voice import Voice
from lexreader.i18n import _

Kind = Label | Part | OpinionKind

SIDES = tuple(kind for kind in OpinionKind if kind is not OpinionKind.MAJORITY)
OTHER_VOICES = tuple(voice for voice in Voice if voice is not Voice.COURT)
# The kinds that have a colour of their own, in the legend's order.
KINDS: tuple[Kind, ...] = (
    *(Label.BACKGROUND, Label.ANALYSIS, Label.OUTCOME),
    *(part for part in Part if part.label not in (Label.HEADING, Label.OTHER)),
    *SIDES,
    Label.OTHER,
    *(part for part in Label.OTHER.parts if part is not Part.DISSENT),
)

_OPINION_NAMES = {
    OpinionKind.MAJORITY: _("Majority opinion"),
    OpinionKind.CONCURRING: _("Concurrence"),
    OpinionKind.DISSENTING: _("Dissent"),
    OpinionKind.PARTLY_DISSENTING: _("Partial dissent"),
    OpinionKind.SEPARATE: _("Separate opinion"),
}


_JUDGE_AND_SIDE = {
    OpinionKind.MAJORITY: _("{judge} (majority)"),
    OpinionKind.CONCURRING: _("{judge} (concurring)"),
    OpinionKind.DISSENTING: _("{judge} (dissenting)"),
    OpinionKind.PARTLY_DISSENTING: _("{judge} (partly dissenting)"),
    OpinionKind.SEPARATE: _("{judge} (side not stated)"),
}


def name_of(kind: Kind | Voice) -> str:
    """What the margin, the legend and the outline call it."""
    return _OPINION_NAMES[kind] if isinstance(kind, OpinionKind) else kind.display_name


def coarse(kind: Kind) -> Label | OpinionKind:
    """What it counts as while the detailed parts are not shown."""
    return kind.label if isinstance(kind, Part) else kind


def fine_kinds(kind: Kind) -> frozenset[Part | OpinionKind]:
    """The kinds of the detailed view that it stands for."""
    if isinstance(kind, OpinionKind):
        return frozenset({kind})
    if kind is Part.DISSENT:
        return frozenset(SIDES)
    return frozenset(parts_of(kind)) - {Part.DISSENT}


def author_of(opinion: Opinion) -> str:
    """Who wrote it or, where the text does not say, what it is."""
    return opinion.author or (_("The court") if opinion.of_court else name_of(opinion.kind))


def side_of(opinion: Opinion) -> str:
    """How it stands to the result, unless `author_of` has had to say that."""
    if not opinion.author:
        return ""
    if opinion.of_court:
        return _("For the court")
    return _("Side not stated") if opinion.kind is OpinionKind.SEPARATE else opinion.kind.display_name


def describe_opinion(opinion: Opinion) -> str:
    """Such as "Lord Pell (dissenting)"."""
    if not opinion.author:
        return author_of(opinion)
    words = _("{judge} (for the court)") if opinion.of_court else _JUDGE_AND_SIDE[opinion.kind]
    return words.format(judge=opinion.author)

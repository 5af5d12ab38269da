"""The kinds of text that the window tells apart, and its words for them and for opinions.

They are the labels and parts, except that a separate opinion goes by its side: a reader must not take a
concurrence for a dissent, nor either for the caption, though all three have the label Other.
"""

from lexreader.core.labels import Label, Part, parts_of
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.voice import Voice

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
    OpinionKind.MAJORITY: "Majority opinion",
    OpinionKind.CONCURRING: "Concurrence",
    OpinionKind.DISSENTING: "Dissent",
    OpinionKind.PARTLY_DISSENTING: "Partial dissent",
    OpinionKind.SEPARATE: "Separate opinion",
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
    return opinion.author or ("The court" if opinion.of_court else name_of(opinion.kind))


def side_of(opinion: Opinion) -> str:
    """How it stands to the result, unless `author_of` has had to say that."""
    if not opinion.author:
        return ""
    if opinion.of_court:
        return "For the court"
    return "Side not stated" if opinion.kind is OpinionKind.SEPARATE else opinion.kind.display_name


def describe_opinion(opinion: Opinion) -> str:
    """Such as "Lord Pell (dissenting)"."""
    side = side_of(opinion)
    return f"{author_of(opinion)} ({side.lower()})" if side else author_of(opinion)

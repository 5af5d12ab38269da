"""Default colours. The labels' hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from lexreader.core.labels import Label, Part
from lexreader.core.opinion import OpinionKind

LABEL_COLOURS = {
    Label.BACKGROUND: "#56B4E9",
    Label.ANALYSIS: "#009E73",
    Label.OUTCOME: "#E69F00",
    Label.HEADING: "#6B7280",
    Label.OTHER: "#9CA3AF",
}

PART_COLOURS = {part: LABEL_COLOURS[part.label] for part in Part} | {
    Part.SUMMARY: "#7C83DB",
    Part.SUBMISSIONS: "#0072B2",
    Part.DISSENT: "#CC79A7",
    Part.FOOTNOTES: "#A8997C",
    Part.ANNEX: "#7D8FA3",
}

# A concurrence is close to the reasons that it agrees with, and far from a dissent.
OPINION_COLOURS = {
    OpinionKind.MAJORITY: LABEL_COLOURS[Label.ANALYSIS],
    OpinionKind.CONCURRING: "#9AA61E",
    OpinionKind.DISSENTING: PART_COLOURS[Part.DISSENT],
    OpinionKind.PARTLY_DISSENTING: "#A37BC9",
    OpinionKind.SEPARATE: "#A98467",
}

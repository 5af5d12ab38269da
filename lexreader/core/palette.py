"""Default colours. The labels' hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from lexreader.core.labels import Label, Part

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

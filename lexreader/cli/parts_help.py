"""The names that `--parts` and `--in` take, for the end of a command's help."""

from lexreader.core.labels import Label

PARTS_HELP = "labels, and the parts within them:\n" + "\n".join(
    f"  {label:<12}{', '.join(label.parts)}" for label in Label
)

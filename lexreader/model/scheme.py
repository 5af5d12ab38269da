"""A label scheme: the classes that a tagger chooses among."""

import numpy as np

from lexreader.core.labels import LABELS, PARTS

# Summing over this matrix turns anything by part into the same by label.
PART_IN_LABEL = np.array([[part.label is label for label in LABELS] for part in PARTS])

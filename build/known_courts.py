"""Writes the styles of the shipped model's courts: python build/known_courts.py CORPUS"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from lexreader.experiments.dataset import read_sources
from lexreader.experiments.measuring import HELD_OUT_FOLDS
from lexreader.ingest.prose.plain import read_text
from lexreader.model.courts import Courts, style_of, write_known_courts

ENOUGH = 40

sources = read_sources(Path(sys.argv[1]), Path(__file__).parent.parent / "models")
styles = defaultdict(list)
for decision in (*sources.lex_rosetta, *sources.more_courts, *sources.world):
    if sources.folds.get(decision.id) not in HELD_OUT_FOLDS and len(styles[decision.context]) < ENOUGH:
        styles[decision.context].append(style_of(read_text(decision.text)))
write_known_courts(list(styles), Courts.of([np.array(group) for group in styles.values()]))

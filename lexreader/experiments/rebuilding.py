"""Building the shipped model from a corpus folder."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lexreader.app.training.examples import TrainingExample
from lexreader.core.progress import Progress
from lexreader.experiments.dataset import Dataset, Sources
from lexreader.experiments.recipe import Recipe, fit, training_mix
from lexreader.ingest.prose.plain import read_text
from lexreader.model.arrays import Floats
from lexreader.model.courts import Courts, style_of, write_known_courts
from lexreader.model.decoding import Decoding
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.model import Model
from lexreader.model.onnx_graph import write_graph
from lexreader.model.storage import write_model
from lexreader.model.training.augment import Augmentation

SHIPPED = Recipe(projection=320, hidden=128, augmentation=Augmentation(longest=250), lex_rosetta_times=2.5)
HELD_OUT_FOLDS = (2, 3)  # kept from the known courts' styles, to test adaptation on
_STYLES_A_COURT = 40


def build_known_courts(sources: Sources, folder: Path) -> None:
    """Write the styles of the courts that the model is trained on."""
    styles: dict[str, list[Floats]] = defaultdict(list)
    for decision in (*sources.lex_rosetta, *sources.more_courts, *sources.world):
        held_out = sources.folds.get(decision.id) in HELD_OUT_FOLDS
        if not held_out and len(styles[decision.context]) < _STYLES_A_COURT:
            styles[decision.context].append(style_of(read_text(decision.text)))
    write_known_courts(list(styles), Courts.of([np.array(group) for group in styles.values()]), folder)


def build_table(sources: Sources, folder: Path) -> TokenTable:
    """The test set's words have no say in which tokens are kept."""
    from lexreader.experiments.labse import cut_table

    table = cut_table([*sources.world, *sources.unlabelled, *sources.more_courts, *sources.lex_rosetta])
    folder.mkdir(parents=True, exist_ok=True)
    table.save(folder)
    return table


def build_tagger(
    dataset: Dataset,
    encoder: Encoder,
    folder: Path,
    progress: Progress,
    use: Callable[[TrainingExample], bool] = lambda decision: True,
    seed: int = 0,
) -> None:
    weights = fit(training_mix(dataset, SHIPPED, use), dataset.written, SHIPPED, seed, progress)
    write_model(Model(folder.name, encoder, write_graph(weights), Decoding()), folder)

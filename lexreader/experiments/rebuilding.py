"""Building the shipped model from a corpus folder."""

from collections.abc import Callable
from pathlib import Path

from lexreader.app.training.evaluate import KnownDecision
from lexreader.core.progress import Progress
from lexreader.experiments.dataset import Dataset, Sources
from lexreader.experiments.recipe import Recipe, fit, training_mix
from lexreader.model.decoding import Decoding
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.model import Model
from lexreader.model.onnx_graph import write_graph
from lexreader.model.storage import write_model
from lexreader.model.training.augment import Augmentation

SHIPPED = Recipe(projection=320, hidden=128, augmentation=Augmentation(longest=250), lex_rosetta_times=2.5)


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
    use: Callable[[KnownDecision], bool] = lambda decision: True,
    seed: int = 0,
) -> None:
    weights = fit(training_mix(dataset, SHIPPED, use), dataset.written, SHIPPED, seed, progress)
    write_model(Model(folder.name, encoder, write_graph(weights), Decoding()), folder)

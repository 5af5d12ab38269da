"""Building the shipped model from a corpus folder."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexreader.app.training.examples import TrainingExample
from lexreader.core.labels import PARTS, Part
from lexreader.core.progress import Progress
from lexreader.experiments.corpora import is_lex_rosetta_country
from lexreader.experiments.dataset import Dataset, Sources
from lexreader.experiments.distilling import pseudo_labelled
from lexreader.experiments.recipe import Recipe, fit, training_mix
from lexreader.ingest.prose.plain import read_text
from lexreader.model.arrays import Floats, Product, Weights
from lexreader.model.courts import Courts, style_of, write_known_courts
from lexreader.model.decoding import Decoding
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.model import Model
from lexreader.model.onnx_graph import write_graph
from lexreader.model.training.augment import GENTLE, Augmentation
from lexreader.model.training.trainer import Schedule

# A decision has one ruling however long it is, so many short lessons teach more than a few long ones.
_AUGMENTATION = Augmentation(longest=90, add_speech=0.03, add_annex=0.04, add_instructions=0.1)
# The first stage meets none of Lex Rosetta's countries, so every held-out model can go on from it.
FIRST_STAGE = Recipe(
    projection=320,
    hidden=64,
    schedule=Schedule(24, 48, rate=0.008, decay=0.15, orthogonal=0.2),
    augmentation=replace(_AUGMENTATION, longest=160),
    lex_rosetta_times=1.2,
    more_courts_each=8,
    meaning=0.5,
)
TEACHER = replace(FIRST_STAGE, augmentation=replace(_AUGMENTATION, longest=200), more_courts_each=3)
TEACHER_SEEDS = (10, 11, 12, 13)
SECOND_STAGE = replace(
    FIRST_STAGE, schedule=replace(FIRST_STAGE.schedule, epochs=12, rate=0.006), augmentation=_AUGMENTATION
)
# It goes on to long sequences and the lawyers' labels, which long decisions of known courts need.
FINISH = replace(
    FIRST_STAGE,
    schedule=Schedule(10, 24, rate=0.003, decay=0.15, orthogonal=0.2),
    augmentation=replace(_AUGMENTATION, longest=300),
    lex_rosetta_times=4,
    more_courts_each=3,
)
# Last, small steps on decisions that are hardly varied, for how lawyers delimit the Outcome.
POLISH = replace(
    FINISH,
    schedule=replace(FINISH.schedule, epochs=5, rate=0.001),
    augmentation=replace(GENTLE, rewrap=0.1, written_sentences=0, longest=600),
    lex_rosetta_times=2,
    others_times=0.25,
)
# In log odds. Training weighs rulings double, and doubtful text drifts to the commonest part.
_CORRECTIONS = {Part.RULING: -0.3, Part.ARGUMENTATION: -0.3}
DETECTOR_ROUNDS = 2  # the second learns what the first has missed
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


def build_detectors(dataset: Dataset, table: TokenTable, folder: Path) -> TokenTable:
    """The table with further word detectors. Like the first stage, they meet no country of Lex Rosetta's."""
    from lexreader.experiments.detectors import learn_detectors

    table = table.with_detectors(learn_detectors(list(filter(_is_abroad, dataset.world)), table))
    table.save(folder)
    return table


def teacher(dataset: Dataset, seed: int, progress: Progress, product: Product = np.matmul) -> Weights:
    """One of the ensemble that the first stage learns from. It too meets no country of Lex Rosetta's."""
    return fit(training_mix(dataset, TEACHER, _is_abroad), dataset.written, TEACHER, seed, progress, product)


def distilled(dataset: Dataset, teachers: Sequence[Model]) -> Dataset:
    """The dataset with the teachers' labels, where the other countries' decisions had coarse ones or none."""
    return replace(
        dataset,
        more_courts=[pseudo_labelled(d, teachers) if _is_abroad(d) else d for d in dataset.more_courts],
        unlabelled=[pseudo_labelled(decision, teachers) for decision in dataset.unlabelled],
    )


def first_stage(dataset: Dataset, seed: int, progress: Progress, product: Product = np.matmul) -> Weights:
    """A tagger that knows the courts of the other countries."""
    mix = training_mix(dataset, FIRST_STAGE, _is_abroad)
    return fit(mix, dataset.written, FIRST_STAGE, seed, progress, product)


def second_stage(
    dataset: Dataset,
    start: Weights,
    seed: int,
    progress: Progress,
    product: Product = np.matmul,
    use: Callable[[TrainingExample], bool] = lambda decision: True,
) -> Weights:
    """The finished tagger, which goes on from the first stage with every decision that `use` allows."""
    weights = start
    for recipe in (SECOND_STAGE, FINISH, POLISH):
        mix = training_mix(dataset, recipe, use)
        weights = fit(mix, dataset.written, recipe, seed, progress, product, weights)
    weights["output_bias"] += np.array([_CORRECTIONS.get(part, 0) for part in PARTS], np.float32)
    return weights


def as_model(weights: Weights, encoder: Encoder) -> Model:
    return Model("tagger", encoder, write_graph(weights), Decoding())


def _is_abroad(decision: TrainingExample) -> bool:
    return not is_lex_rosetta_country(decision.context)

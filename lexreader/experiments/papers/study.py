"""A whole run: the chosen experiments for the chosen systems, then the report."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from lexreader.core.progress import Progress, silent
from lexreader.experiments.papers.architecture import PaperArchitecture
from lexreader.experiments.papers.cache import Cache
from lexreader.experiments.papers.first_paper import System, run_experiment
from lexreader.experiments.papers.ours import Ours, other_data
from lexreader.experiments.papers.protocol import Cuts, Experiment
from lexreader.experiments.papers.report import write_report
from lexreader.experiments.papers.rosetta import read_decisions
from lexreader.experiments.papers.second_paper import compare
from lexreader.experiments.papers.seven_parts import PartsCorpus, czech_decisions, labelled_decisions
from lexreader.experiments.papers.table import Table
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.registry import load_encoder
from lexreader.model.storage import shipped_model
from lexreader.text.splitters import load_splitter


@dataclass(frozen=True)
class Study:
    """What a run is asked to do."""

    clone: Path
    folder: Path
    experiments: Collection[Experiment]
    ours: bool
    paper: bool
    encoder: str
    splitter: str
    other_data: Path | None
    labelled: Path | None
    labels: Path
    cuts: Cuts
    seed: int


def conduct(study: Study, progress: Progress = silent) -> list[Table]:
    # Every input is read first, so that a mistake in one does not show only after an hour of training.
    shipped, encoder = shipped_model(), load_encoder(study.encoder)
    decisions = read_decisions(study.clone, load_splitter(study.splitter))
    parts = _parts_corpus(study, shipped.encoder) if Experiment.CRF in study.experiments else None
    wants_other_data = study.other_data if Experiment.H2 in study.experiments else None
    other = other_data(wants_other_data, study.labels, shipped.encoder) if wants_other_data else None

    cache = Cache(study.folder)
    architecture = PaperArchitecture(encoder, cache, study.cuts.epochs)
    for done, decision in enumerate(decisions):
        progress("Encoding", done, len(decisions))
        architecture.vectors(decision)
    ours = Ours(shipped, study.cuts.epochs)

    def systems(experiment: Experiment) -> Iterator[System]:
        if study.ours:
            yield ours
        if other and experiment is Experiment.H2:
            yield Ours(shipped, study.cuts.epochs, other)
        if study.paper:
            yield architecture

    for experiment in study.experiments:
        if experiment is not Experiment.CRF:
            for system in systems(experiment):
                run_experiment(experiment, system, decisions, study.cuts, study.seed, cache, progress)
    if parts:
        compare(parts, shipped, study.cuts, study.seed, cache, progress)
    progress("Writing the report", 0, 0)
    return write_report(study.clone, decisions, encoder.name, architecture.vectors, study.seed, cache)


def _parts_corpus(study: Study, encoder: Encoder) -> PartsCorpus:
    if study.labelled:
        return labelled_decisions(study.labelled, encoder, study.seed)
    return czech_decisions(study.clone, study.labels, encoder)

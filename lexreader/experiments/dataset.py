"""Everything that the shipped model is trained and tested on, cleaned and ready for the trainer."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexreader.app.training.examples import TrainingExample, prepare
from lexreader.core.errors import UnreadableFile
from lexreader.core.labelled import LabelledDecision
from lexreader.core.labels import PARTS, Part
from lexreader.experiments import corpora
from lexreader.model.cues import phrases_of
from lexreader.model.encoders.base import Encoder
from lexreader.model.features import extract_features
from lexreader.model.training.examples import LabelledSequence, bits

_LONGEST_UNMARKED_HEADING = 70
_CLOSING_REASONS = 1500


@dataclass(frozen=True)
class Sources:
    """A corpus folder's decisions with their labels, as text."""

    lex_rosetta: list[LabelledDecision]
    czech_parts: list[LabelledDecision]
    folds: dict[str, int]
    more_courts: list[LabelledDecision]
    world: list[LabelledDecision]
    test: list[LabelledDecision]
    unlabelled: list[LabelledDecision]


@dataclass(frozen=True)
class Dataset:
    """The sources' decisions, split into sentences and encoded."""

    lex_rosetta: list[TrainingExample]
    folds: dict[str, int]
    more_courts: list[TrainingExample]
    world: list[TrainingExample]
    test: list[TrainingExample]
    written: dict[str, LabelledSequence]
    unlabelled: list[TrainingExample]  # trained on once teachers have labelled them


def read_sources(corpus: Path, labels: Path) -> Sources:
    """`labels` is the repository's models/ folder. The corpus need not have cases/."""
    for folder in (
        corpus / "lexrosetta" / "data",
        corpus / "more-courts",
        corpus / "unlabelled",
        labels / "labels",
    ):
        if not folder.is_dir():
            raise UnreadableFile(f"The folder {folder} is missing.")
    lex_rosetta = list(corpora.lex_rosetta(corpus / "lexrosetta"))
    scraped = list(corpora.unlabelled(corpus / "unlabelled"))
    cases = list(corpora.cases(corpus / "cases"))
    further = list(corpora.further_texts(corpus / "cases"))
    czech, world, test = (
        list(corpora.with_own_labels(labels / "labels" / f"{name}.jsonl", decisions))
        for name, decisions in (
            ("czech-parts", lex_rosetta),
            ("world-courts", [*further, *cases, *scraped]),
            ("test-countries", further + scraped),
        )
    )
    read = {decision.id for decision in world}
    tested = {corpora.country(decision.context) for decision in test}
    coarse = [*corpora.more_courts(corpus / "more-courts"), *(case for case in cases if case.spans)]
    return Sources(
        lex_rosetta,
        czech,
        corpora.lex_rosetta_folds(corpus / "lexrosetta"),
        [decision for decision in coarse if corpora.country(decision.context) not in tested],
        world,
        test,
        [one for one in scraped if one.id not in read and corpora.country(one.context) not in tested],
    )


def collect(sources: Sources, labels: Path, encoder: Encoder) -> Dataset:
    czech = {decision.id: decision for decision in sources.czech_parts}
    read = {decision.id for decision in (*sources.world, *sources.test)}
    only_coarse = {decision.id: decision for decision in sources.more_courts if decision.id not in read}
    lawyers_countries = {corpora.country(decision.context) for decision in sources.lex_rosetta}
    return Dataset(
        [_with_parts(prepare(d, encoder), czech.get(d.id), encoder) for d in sources.lex_rosetta],
        sources.folds,
        [_with_benefit_of_doubt(prepare(d, encoder), d.labelled_by) for d in only_coarse.values()],
        [_deferring(prepare(d, encoder), lawyers_countries) for d in sources.world],
        [prepare(decision, encoder) for decision in sources.test],
        {path.stem: _written(path, encoder) for path in sorted((labels / "sentences").glob("*.toml"))},
        [prepare(d, encoder) for d in sources.unlabelled if not corpora.is_lex_rosetta_country(d.context)],
    )


def _with_parts(gold: TrainingExample, parts: LabelledDecision | None, encoder: Encoder) -> TrainingExample:
    """Narrow the corpus's labels to our parts, only where the two agree."""
    if parts is None:
        return gold
    agreed = gold.gold & prepare(parts, encoder).gold
    return replace(gold, gold=np.where(agreed > 0, agreed, gold.gold))


def _with_benefit_of_doubt(decision: TrainingExample, labelled_by: str) -> TrainingExample:
    """These sources leave most headings unmarked, and rules let the Outcome run on into the signatures."""
    gold = decision.gold.copy()
    document = decision.prepared.document
    for start, end, *_ in document.blocks:
        if end - start <= _LONGEST_UNMARKED_HEADING and gold[start] not in (0, bits([Part.HEADER])):
            gold[start:end] |= bits([Part.HEADING])
    if labelled_by == "heading rules":
        ruling = [(s, e) for s, e in decision.prepared.sentences if decision.gold[s] == bits([Part.RULING])]
        for start, end in ruling[2:]:
            gold[start:end] |= bits([Part.FOOTER, Part.DISSENT, Part.ANNEX])
    return replace(decision, gold=gold)


def _deferring(decision: TrainingExample, lawyers_countries: set[str]) -> TrainingExample:
    """Lawyers often count the closing reasons as Outcome. In their countries our labels give way."""
    if corpora.country(decision.context) not in lawyers_countries:
        return decision
    gold = decision.gold.copy()
    gold[np.flatnonzero(gold == bits([Part.ARGUMENTATION]))[-_CLOSING_REASONS:]] |= bits([Part.RULING])
    return replace(decision, gold=gold)


def _written(path: Path, encoder: Encoder) -> LabelledSequence:
    """Fictional sentences, and the language's headings of annexes and of appeal instructions."""
    listed = tomllib.loads(path.read_text(encoding="utf-8"))
    annexes, appeals = (phrases_of(cue, path.stem) for cue in ("heading_annex", "heading_appeal"))
    listed[Part.ANNEX] = _as_headings(annexes, ("", " 1", " A", ":"))
    listed[Part.HEADING] = _as_headings(appeals, ("", ":"))
    sentences = [sentence for part in listed for sentence in listed[part]]
    allowed = np.array([[part == other for other in PARTS] for part in listed for _ in listed[part]])
    return LabelledSequence(
        extract_features(sentences, np.ones(len(sentences), bool), path.stem, encoder), allowed, path.stem
    )


def _as_headings(phrases: Sequence[str], endings: Sequence[str]) -> list[str]:
    return [
        case(phrase) + end for phrase in phrases for case in (str.capitalize, str.upper) for end in endings
    ]

"""The results of both papers' experiments as tables, beside the published figures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lexreader.experiments.papers import published
from lexreader.experiments.papers.first_paper import Cell, Result
from lexreader.experiments.papers.protocol import Experiment
from lexreader.experiments.papers.published import BEST_H1, CONTEXTS, H2, H3, IN_CONTEXT, RANDOM
from lexreader.experiments.papers.scores import (
    by_source,
    by_target,
    f1,
    from_best_source,
    in_context,
    micro_f1,
    paired,
    signed_rank,
)
from lexreader.experiments.papers.second_paper import AVERAGE_DISTRIBUTION, CRFS, ZERO_RULE, Comparison
from lexreader.experiments.papers.seven_parts import SEVEN_PARTS
from lexreader.experiments.papers.table import PUBLISHED, Table, figure, short_name
from lexreader.model.training.metrics import mean_of

_SETTINGS = (RANDOM, IN_CONTEXT, BEST_H1, H2, H3)
_RIVALS = {BEST_H1: RANDOM, H2: BEST_H1, H3: IN_CONTEXT}
_TITLES = {Experiment.H1: "In-context and H1", Experiment.H2: H2, Experiment.H3: H3}
_MEASURED = "Measured"


class Row(NamedTuple):
    """One system's results in one setting."""

    setting: str
    system: str
    cells: Sequence[Cell]


def first_paper_tables(results: Sequence[Result], guesses: Sequence[Cell]) -> list[Table]:
    rows = [Row(RANDOM, _MEASURED, guesses)]
    for result in results:
        if result.experiment is Experiment.H1:
            rows += [Row(IN_CONTEXT, result.system, in_context(result.cells))]
            rows += [Row(BEST_H1, result.system, from_best_source(result.cells))]
        else:
            rows += [Row(_TITLES[result.experiment], result.system, result.cells)]
    rows = sorted((row for row in rows if row.cells), key=lambda row: _SETTINGS.index(row.setting))
    contexts = list(by_target(guesses))
    methods = [(result.system, _TITLES[result.experiment], result.method) for result in results]
    tables = [
        _headline(rows, contexts),
        Table("How each was run", ["system", "experiment", "folds, epochs and cuts"], methods),
        _by_context(rows, contexts),
        _by_label(rows, contexts),
        *(_transfer(result, guesses, contexts) for result in results if result.experiment is Experiment.H1),
        _significance(rows),
    ]
    return [table for table in tables if table.rows]


def second_paper_tables(comparison: Comparison) -> list[Table]:
    reported = {
        ZERO_RULE: published.ZERO_RULE_F1,
        AVERAGE_DISTRIBUTION: published.AVERAGE_DISTRIBUTION_F1,
        CRFS: published.CRF_F1,
    }
    true = [count for *_, count in comparison.counts[ZERO_RULE]]
    scores = [
        ["Share of tokens", PUBLISHED, *map(figure, published.PART_SHARES)],
        ["Share of tokens", _MEASURED, *(figure(count / sum(true)) for count in true)],
    ]
    for system, counts in comparison.counts.items():
        if system in reported:
            scores += [[system, PUBLISHED, *map(figure, reported[system])]]
        scores += [[system, _MEASURED, *(figure(f1(*part) if part[2] else None) for part in counts)]]
    ratios = [
        [system, *(" / ".join(figure(hits / n if n else None, 2) for n in of) for hits, *of in counts)]
        for system, counts in comparison.counts.items()
    ]
    note = f"{comparison.origin} {comparison.method}. A part that no test token has gets no F1."
    return [
        Table("F1 by token", ["system", "figures", *SEVEN_PARTS], scores, note),
        Table("Precision / recall by token", ["system", *SEVEN_PARTS], ratios),
    ]


def _reported(figures: Mapping[str, Sequence[float]], setting: str) -> dict[str, float]:
    return dict(zip(CONTEXTS, figures[setting], strict=True)) if setting in figures else {}


def _mean(values: Mapping[str, float | None], contexts: Sequence[str]) -> float | None:
    """Over the contexts with published figures, so that adding Canada leaves the means comparable."""
    return mean_of(values.get(context) for context in [c for c in contexts if c in CONTEXTS] or contexts)


def _headline(rows: Sequence[Row], contexts: Sequence[str]) -> Table:
    means = {}
    for setting in _SETTINGS:
        micro, outcome = (
            _mean(_reported(f, setting), contexts) for f in (published.MICRO_F1, published.OUTCOME_F1)
        )
        means[PUBLISHED, setting] = f"{figure(micro)} / {figure(outcome, 2)}"
    for setting, system, cells in rows:
        outcome = _mean({target: s.by_label[-1] for target, s in by_target(cells).items()}, contexts)
        means[system, setting] = f"{figure(_mean(micro_f1(cells), contexts))} / {figure(outcome)}"
    systems = [PUBLISHED, *sorted({row.system for row in rows} - {_MEASURED})]
    return Table(
        "Micro F1 / Outcome F1",
        ["system", *_SETTINGS[1:]],
        [[system, *(means.get((system, s), "not run") for s in _SETTINGS[1:])] for system in systems],
        "Means over the public contexts. The published models also trained on Canada.",
    )


def _with_published(rows: Sequence[Row]) -> Iterator[Row]:
    """A row without cells stands for the published figures."""
    for setting in dict.fromkeys(row.setting for row in rows):
        yield Row(setting, PUBLISHED, ())
        yield from (row for row in rows if row.setting == setting)


def _by_context(rows: Sequence[Row], contexts: Sequence[str]) -> Table:
    lines = []
    for setting, system, cells in _with_published(rows):
        micro = micro_f1(cells) or _reported(published.MICRO_F1, setting)
        spread = {
            t: f" ±{figure(s.deviation, 2)}" for t, s in by_target(cells).items() if s.deviation is not None
        }
        shown = [figure(micro.get(context), 2) + spread.get(context, "") for context in contexts]
        lines.append([setting, system, *shown, figure(_mean(micro, contexts))])
    header = ["experiment", "system", *map(short_name, contexts), "mean"]
    return Table("Micro F1 by context", header, lines, "The mean and the standard deviation over folds.")


def _by_label(rows: Sequence[Row], contexts: Sequence[str]) -> Table:
    lines = []
    for setting, system, cells in _with_published(rows):
        scores = {target: found.by_label for target, found in by_target(cells).items()} or {
            context: [None, None, outcome]
            for context, outcome in _reported(published.OUTCOME_F1, setting).items()
        }
        if scores:
            means = [
                _mean({target: s[label] for target, s in scores.items()}, contexts) for label in range(3)
            ]
            triples = [*(scores.get(context, [None]) for context in contexts), means]
            lines.append([setting, system, *("/".join(figure(f, 2) for f in triple) for triple in triples)])
    header = ["experiment", "system", *map(short_name, contexts), "mean"]
    return Table("F1 by label", header, lines, "Background / Analysis / Outcome, as means over folds.")


def _transfer(result: Result, guesses: Sequence[Cell], contexts: Sequence[str]) -> Table:
    lines = []
    for source, cells in by_source(result.cells).items():
        micro, (_, p) = micro_f1(cells), signed_rank(*paired(cells, guesses))
        lines.append(
            [short_name(source), *(figure(micro.get(context), 2) for context in contexts), figure(p)]
        )
    header = ["trained on", *map(short_name, contexts), "p against Random"]
    return Table(f"H1, {result.system}", header, lines, "Micro F1 on the contexts of other countries.")


def _significance(rows: Sequence[Row]) -> Table:
    lines = []
    for setting, system, cells in rows:
        rivals = [
            row for row in rows if row.setting == _RIVALS.get(setting) and row.system in (system, _MEASURED)
        ]
        pairs = {row.setting: paired(cells, row.cells) for row in rivals}
        if setting != RANDOM:
            pairs["the published figure"] = micro_f1(cells), _reported(published.MICRO_F1, setting)
        for rival, pair in pairs.items():
            differences, p = signed_rank(*pair)
            if differences:
                ahead = f"{sum(difference > 0 for difference in differences)} of {len(differences)}"
                lines.append([system, setting, rival, f"{mean_of(differences):+.3f}", ahead, figure(p)])
    return Table(
        "Wilcoxon signed-rank tests",
        ["system", "experiment", "against", "mean difference", "contexts ahead", "p"],
        lines,
        "Two-sided, on micro F1 by context. Two measured rows are compared on the folds that both tested. "
        "Seven contexts cannot give a p below .016.",
    )

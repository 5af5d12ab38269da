import pytest

pytest.importorskip("scipy")

from lexreader.experiments.papers.corpus_tables import agreement
from lexreader.experiments.papers.first_paper import Cell
from lexreader.experiments.papers.scores import from_best_source, paired, score, signed_rank


def cell(source, target, fold, right):
    return Cell(source, target, fold, [[right, 10 - right, 0], [0, 0, 0], [0, 0, 0]])


def test_scores_are_means_over_folds():
    found = score([Cell("", "a", 0, [[3, 1, 0], [0, 4, 0], [0, 1, 1]]), cell("", "a", 1, 10)])
    assert found.micro == pytest.approx(0.9)
    assert found.deviation == pytest.approx(0.02**0.5)
    assert found.by_label == pytest.approx([(6 / 7 + 1) / 2, 0.8, 2 / 3])


def test_the_best_source_is_never_the_target():
    cells = [cell("a", "a", 0, 10), cell("b", "a", 0, 6), cell("c", "a", 0, 8)]
    assert from_best_source(cells) == cells[2:]


def test_two_results_are_compared_on_the_folds_they_share():
    assert paired([cell("", "a", 0, 8), cell("", "a", 1, 2)], [cell("", "a", 0, 5)]) == (
        {"a": 0.8},
        {"a": 0.5},
    )


def test_seven_wins_of_seven_have_the_exact_p():
    ahead = {str(number): number / 10 for number in range(1, 8)}
    assert signed_rank(ahead, dict.fromkeys(ahead, 0))[1] == pytest.approx(2 / 2**7)
    assert signed_rank(ahead, ahead)[1] is None


def test_agreement_is_both_over_either(fictional):
    assert agreement(fictional / "lexrosetta").rows[0] == [
        "US I",
        "1.000",
        "-",
        "1.000",
        "1.000",
        "-",
        ".000",
    ]

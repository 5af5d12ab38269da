import re
import shutil

import pytest

pytest.importorskip("matplotlib")
pytest.importorskip("pycrfsuite")
pytest.importorskip("scipy")

from lexreader.app.models.store import ModelStore
from lexreader.cli import experiments
from lexreader.cli.main import run_command
from lexreader.experiments.papers import architecture, ours, second_paper

from .conftest import jsonl, labelled_record


@pytest.fixture
def run(fictional, tmp_path, capsys):
    def run(*options, clone=fictional / "lexrosetta", output="out"):
        common = clone, "-o", tmp_path / output, "--labels", fictional / "models", "--folds", 1
        status = run_command(["experiments", *map(str, (*common, *options))])
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def headline(printed, system):
    line = next(line for line in printed.splitlines() if re.match(rf"\| {system} +\|", line))
    return [cell.strip() for cell in line.split("|")[2:-1]]


def test_everything_runs_and_then_resumes_without_training(run, fictional, tmp_path, monkeypatch):
    options = "--epochs", 2, "--iterations", 3, "--decisions", 2, "--other-data", fictional
    printed = run(*options)
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    for expected in (
        "1 of 10 folds",
        "at most 2 training",
        "cut at 3 iterations",
        "model-labelled",
        "Canada-EN",
    ):
        assert expected in page
    assert "LexReader with other data" in page and "Wilcoxon" in page
    assert len(re.findall('src="data:image/png', page)) == len(re.findall("src=|href=", page)) == 2
    assert not any(b"geese" in path.read_bytes() for path in (tmp_path / "out").rglob("*.*"))

    for module, name in ((ours, "fit"), (second_paper, "fit"), (architecture, "train")):
        monkeypatch.setattr(module, name, None)
    assert run(*options) == printed


def test_the_users_own_model_takes_no_part(run, monkeypatch):
    """It would send decisions to its base, which has seen the test folds."""
    monkeypatch.setattr(ModelStore, "in_use", lambda _: pytest.fail("The model in use was loaded."))
    assert "LexReader" in run("--experiments", "h3", "--systems", "ours", "--epochs", 1)


def test_both_systems_learn_and_results_add_up_in_the_folder(run):
    run("--experiments", "h3", "--systems", "ours", "--epochs", 12)
    printed = run("--experiments", "h3", "--systems", "paper", "--epochs", 12)
    for system in ("LexReader", "Paper's architecture on labse-tokens"):
        *others, pooled = headline(printed, system)
        assert others == ["not run"] * 3
        assert float(pooled.split("/")[0]) > 0.9


def test_the_seed_decides_the_result(run, tmp_path):
    def trained(output, seed):
        run("--experiments", "h1", "--systems", "ours", "--epochs", 1, "--seed", seed, output=output)
        return sorted(path.read_bytes() for path in (tmp_path / output / "trials").iterdir())

    assert trained("a", 1) == trained("b", 1) != trained("c", 2)


def test_the_second_paper_takes_any_labelled_file(run, tmp_path):
    labelled = tmp_path / "R&D.jsonl"
    labelled.write_bytes(jsonl(labelled_record(str(number)) for number in range(4)))
    run("--experiments", "crf", "--labelled", labelled, "--epochs", 1, "--iterations", 2)
    assert "4 decisions from R&amp;D.jsonl" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    labelled.write_bytes(jsonl([labelled_record("alone")]))
    assert "too few labelled decisions" in run("--labelled", labelled)


def test_a_wrong_folder_gets_one_sentence_before_any_work(run, fictional, tmp_path):
    assert "is not a clone of the Lex Rosetta repository" in run(clone=tmp_path)
    assert "is missing" in run("--other-data", tmp_path)
    clone = shutil.copytree(fictional / "lexrosetta", tmp_path / "clone")
    (clone / "data" / "Canada-EN-1" / "annotator-1-ICAIL2021.csv").write_text("a,b\n1,2\n")
    assert "not as Lex Rosetta has them" in run(clone=clone)
    assert not (tmp_path / "out").exists()


def test_a_missing_package_names_the_extra(run, monkeypatch):
    monkeypatch.setattr(experiments, "find_spec", lambda name: name != "pycrfsuite")
    assert 'pip install ".[experiments]"' in run()

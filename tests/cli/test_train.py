import json

import pytest

from lexreader.__main__ import main
from lexreader.app.library.library import Library
from tests.app.training.courts import decision, labelled_file


@pytest.fixture
def say(capsys):
    def say(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return "".join(capsys.readouterr())

    return say


def harbour(tmp_path, *numbers):
    return labelled_file(
        tmp_path / f"{numbers[0]}.jsonl", [decision("harbour", number) for number in numbers]
    )


def test_training_from_a_file_then_using_sharing_and_deleting_the_model(say, tmp_path):
    assert "fell from" in say("train", "--from", harbour(tmp_path, 0, 1, 2), "--name", "Quay")
    unseen = harbour(tmp_path, 8, 9)
    before, after = (json.loads(say("evaluate", unseen, "--json", "--model", m)) for m in ("default", "quay"))
    assert after["accuracy"] > before["accuracy"] + 0.1
    assert "fell from" in say("models", "compare", "default", "Quay", "--from", unseen)
    (tmp_path / "new.txt").write_text(decision("harbour", 8).text)
    assert json.loads(say("segment", tmp_path / "new.txt"))["model"] == "Quay"

    say("models", "export", "Quay", tmp_path / "quay.lexmodel")
    assert "default is now in use" in say("models", "delete", "Quay")
    say("models", "import", tmp_path / "quay.lexmodel", "--name", "Back")
    say("models", "activate", "back")
    assert any("Back" in line and "in use" in line for line in say("models").splitlines())
    assert "default is now in use" in say("models", "rollback")


def test_training_on_the_library_relabels_it(say, tmp_path):
    assert "nothing to learn from" in say("train", status=1)
    say("models", "import-corrections", harbour(tmp_path, 0))
    assert "Relabelled 1 decision" in say("train")
    say("models", "export-corrections", tmp_path / "out.jsonl")
    assert len(json.loads((tmp_path / "out.jsonl").read_text())["spans"]) == 5
    assert "no decision that is not reviewed" in say("models", "next")


def test_bad_requests_get_one_sentence_and_private_mode_stores_no_model(say, tmp_path, home):
    assert "cannot be read" in say("train", "--from", tmp_path / "missing.jsonl", status=1)
    assert "belongs to the model" in say("train", "--name", "default", status=1)
    assert "not installed" in say("train", "--encoder", "laser", status=1)
    assert "no model called" in say("models", "activate", "nobody", status=1)
    with Library() as library:
        library.save_setting("private", True)
    assert "Private mode" in say("train", "--from", harbour(tmp_path, 0), status=1)
    assert not (home / "models").exists()

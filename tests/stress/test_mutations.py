"""LEXREADER_MUTATIONS sets how many damaged files are tried."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from lexreader.app.training.jsonl import read_labelled
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.formats import read_file
from tests.stress.originals import DECISIONS

pytest.importorskip("resource", reason="memory cannot be capped on Windows")

from tests.stress import trials

MUTATIONS = int(os.environ.get("LEXREADER_MUTATIONS", "60"))


def test_a_damaged_file_gives_a_result_or_one_clear_sentence():
    command = [sys.executable, "-m", "tests.stress.trials", str(MUTATIONS)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, f"{done.stdout[-30:]}\n{done.stderr}"
    tried = list(map(json.loads, done.stdout.splitlines()))
    assert [trial for trial in tried if trial["outcome"] == "fault"] == []
    outcomes = Counter(trial["outcome"] for trial in tried)
    print(dict(outcomes))
    assert len(tried) == MUTATIONS and min(outcomes["result"], outcomes["refused"]) > MUTATIONS // 10


@pytest.mark.parametrize("format", DECISIONS)
def test_the_originals_are_sound(tmp_path, format):
    for content in DECISIONS[format]:
        (tmp_path / "sound").write_bytes(content)
        assert read_file(tmp_path / "sound").format == format


@pytest.mark.parametrize("cause", [None, MemoryError()])
def test_a_bug_or_a_want_of_memory_would_be_noticed(cause):
    def attempt():
        raise UnreadableFile("There is not enough memory.") if cause else KeyError from cause

    assert trials.outcome_of(attempt)["outcome"] == "fault"


def test_a_hang_would_be_noticed(monkeypatch):
    monkeypatch.setattr(trials, "CPU_SECONDS", 0.05)
    assert "OutOfTime" in trials.outcome_of(lambda: any(False for _ in iter(int, 1)))["detail"]


def test_half_a_surrogate_pair_in_a_labelled_file_can_be_stored_and_printed(tmp_path):
    spans = [{"start": 0, "end": 8, "labels": ["outcome"]}]
    record = {"id": "a\ud800", "context": "b\ud800", "text": "Allowed. \ud800", "spans": spans}
    (tmp_path / "odd.jsonl").write_text(json.dumps(record))
    trials.try_jsonl(tmp_path / "odd.jsonl", random.Random(1))
    assert [(found.id, found.context) for found in read_labelled(tmp_path / "odd.jsonl")] == [
        ("a\ufffd", "b\ufffd")
    ]

import pytest

from lexreader.app.batch import workers
from lexreader.app.batch.inputs import Input


@pytest.mark.parametrize(
    ("name", "files", "size", "expected"),
    [
        ("a.txt", 150, 20_000, 3),
        ("a.txt", 5_000, 20_000, 16),
        ("a.pdf", 20, 200_000, 16),
        ("a.pdf", 4, 9_000_000, 4),
    ],
)
def test_only_the_cores_that_repay_their_start_are_used(monkeypatch, name, files, size, expected):
    monkeypatch.setattr(workers, "usable_cores", lambda: 16)
    assert workers.workers_for([Input(name, name, size)] * files) == expected

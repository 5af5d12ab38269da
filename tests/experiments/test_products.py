import numpy as np
import pytest

from lexreader.cli import rebuild
from lexreader.cli.main import run_command
from lexreader.experiments import products


@pytest.mark.parametrize(
    ("has_torch", "seconds", "rounds"), [(True, 0.25, True), (True, 0.9, False), (False, 0.25, False)]
)
def test_bfloat16_is_used_only_where_it_is_clearly_faster(monkeypatch, has_torch, seconds, rounds):
    monkeypatch.setattr(products, "find_spec", lambda name: has_torch)
    monkeypatch.setattr(products, "_seconds", lambda product: 1 if product is np.matmul else seconds)
    assert (products.fastest_product() is not np.matmul) == rounds


def test_only_a_new_table_needs_torch(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(rebuild, "find_spec", lambda name: None)
    for target, refusal in (("-o", "needs torch"), ("--measure", "is missing")):
        assert run_command(["rebuild", str(tmp_path), target, str(tmp_path / "out")]) == 1
        assert refusal in capsys.readouterr().err

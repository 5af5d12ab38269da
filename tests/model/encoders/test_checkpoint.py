import argparse

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.errors import ModelError
from lexreader.model.encoders.convert.checkpoint import read_checkpoint
from tests.model.encoders.sources import View, save_like_torch

NUMBERS = np.arange(12, dtype=np.float32)
both_formats = pytest.mark.parametrize("zipped", [True, False])


@both_formats
def test_reads_views_of_a_storage_and_plain_values(tmp_path, zipped):
    saved = {"model": {"turned": View(NUMBERS, 2, (2, 3), (1, 2))}, "words": {"▁soud": 4}}
    save_like_torch(saved | {"args": argparse.Namespace(layers=5)}, tmp_path / "a.pt", zipped)
    read = read_checkpoint(tmp_path / "a.pt")
    assert read["model"]["turned"].tolist() == [[2, 4, 6], [3, 5, 7]]
    assert read["words"] == {"▁soud": 4}


@both_formats
def test_a_checkpoint_that_calls_a_function_is_refused_and_the_call_is_not_made(tmp_path, zipped):
    class LeavesAFile:
        def __reduce__(self):
            return open, (str(tmp_path / "trace"), "w")

    save_like_torch({"model": LeavesAFile()}, tmp_path / "a.pt", zipped)
    with pytest.raises(ModelError, match="more than weights"):
        read_checkpoint(tmp_path / "a.pt")
    assert not (tmp_path / "trace").exists()


@pytest.mark.parametrize("view", [(11, (2,), (1,)), (0, (3,), (-1,)), (0, (3,), (6,)), (0, (10**12,), (0,))])
def test_a_tensor_cannot_reach_outside_its_storage(tmp_path, view):
    save_like_torch({"weight": View(NUMBERS, *view)}, tmp_path / "a.pt")
    with pytest.raises(ModelError, match="damaged"):
        read_checkpoint(tmp_path / "a.pt")


@both_formats
@given(st.floats(0, 0.999))
def test_a_file_cut_short_is_called_damaged(tmp_path_factory, zipped, share):
    path = tmp_path_factory.getbasetemp() / "short.pt"
    save_like_torch({"weight": NUMBERS}, path, zipped)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(ModelError):
        read_checkpoint(path)

import os
import sys
from dataclasses import replace

import pytest

from lexreader.app.export import export
from lexreader.app.files import atomic_write
from lexreader.core.errors import ExportError
from tests.export.fiction import decision

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's links, modes or pipes")


def test_the_source_is_not_replaced_under_any_name(tmp_path):
    (source := tmp_path / "a.html").write_text("original")
    (tmp_path / "hard.html").hardlink_to(source)
    if sys.platform == "win32":  # which ignores case, and lets only an administrator make a symbolic link
        alias = "A.HTML"
    else:
        (tmp_path / (alias := "soft.html")).symlink_to(source)
    segmentation = replace(decision(), document=replace(decision().document, source=str(source)))
    for name in ("a.html", alias, "hard.html", f"../{tmp_path.name}/a.html"):
        with pytest.raises(ExportError, match="original"):
            export(segmentation, tmp_path / name)
    assert source.read_text() == "original"


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "a.md").write_text("Kept.")
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write to any file
    with pytest.raises(ExportError, match="read-only"):
        export(decision(), path, overwrite=True)
    assert path.read_text() == "Kept."


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (path := tmp_path / "a.json").write_text("old")
    with pytest.raises(ExportError, match="No space"), atomic_write(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@posix
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (path := tmp_path / "a.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(path)
    export(decision(), link)
    assert link.is_symlink() and path.stat().st_size and path.stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    end = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    export(decision(), pipe, "json")
    assert os.read(end, 9) == b'{"schema"' and pipe.is_fifo()
    os.close(end)


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("missing/a.json", {}, "folder does not exist"),
        (".", {"format": "json"}, "is a folder"),
        ("a.out", {}, "which format"),
        ("a.json", {"format": "yaml"}, "no format called"),
        ("a.json", {"parts": ["obiter"]}, "no part called"),
        ("a.json", {"parts": []}, "No part was chosen"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, name, choices, cause):
    with pytest.raises(ExportError, match=cause):
        export(decision(), tmp_path / name, **choices)
    assert not list(tmp_path.iterdir())

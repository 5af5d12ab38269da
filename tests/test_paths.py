import sys
import threading
from pathlib import Path

import pytest

from lexreader import paths
from lexreader.cli.main import run_command
from lexreader.paths import RESOURCES, extended, long_path, move_into_place

DEEP = "\\".join(["Rozhodnutí Nejvyššího soudu"] * 10)


@pytest.mark.parametrize(
    ("path", "spelling"),
    [
        ("C:\\cases\\a.pdf", None),
        (f"C:\\{DEEP}", f"\\\\?\\C:\\{DEEP}"),
        (f"\\\\server\\share\\{DEEP}", f"\\\\?\\UNC\\server\\share\\{DEEP}"),
        (f"\\\\?\\C:\\{DEEP}", None),
    ],
)
def test_only_a_long_path_is_extended_and_only_once(path, spelling):
    assert extended(path) == spelling


def test_a_batch_reads_and_writes_beyond_260_characters(tmp_path, capsys):
    deep = Path(*DEEP.split("\\"))
    long_path(tmp_path / "in" / deep).mkdir(parents=True)
    sample = RESOURCES / "samples" / "de-lindenau-mietminderung.html"
    long_path(tmp_path / "in" / deep / "a.html").write_bytes(sample.read_bytes())
    words = ["segment", str(tmp_path / "in"), "--format", "md", "--jobs", "1", "-o", f"{tmp_path}/out/"]
    assert run_command(words) == 0, capsys.readouterr().err
    assert "Lindenau" in long_path(tmp_path / "out" / deep / "a.html.md").read_text("utf-8")


def test_a_shared_file_is_written_kept_and_read_beyond_260_characters(tmp_path, capsys):
    shared = Path(tmp_path, *DEEP.split("\\"), "a.lexshare")
    long_path(shared.parent).mkdir(parents=True)
    words = ["share", str(RESOURCES / "samples" / "de-lindenau-mietminderung.html"), "-o", str(shared)]
    assert run_command(words) == 0, capsys.readouterr().err
    assert run_command(words) == 1 and "exists already" in capsys.readouterr().err
    assert run_command(["import", str(shared)]) == 0, capsys.readouterr().err
    assert run_command(["search", "Lindenau"]) == 0


@pytest.mark.parametrize(("refusals", "code", "moved"), [(3, 32, True), (99, 5, False), (1, None, False)])
def test_only_a_held_file_is_tried_again_and_not_for_ever(tmp_path, monkeypatch, refusals, code, moved):
    error, replace, pauses = PermissionError(13, "Denied"), Path.replace, []
    error.winerror = code

    def held(source, target):
        if len(pauses) < refusals:
            raise error
        replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(paths.time, "sleep", pauses.append)
    (tmp_path / "new").touch()
    if moved:
        move_into_place(tmp_path / "new", tmp_path / "old")
    else:
        with pytest.raises(PermissionError):
            move_into_place(tmp_path / "new", tmp_path / "old")
    assert (tmp_path / "old").exists() == moved
    assert sum(pauses) < 2


@pytest.mark.skipif(sys.platform != "win32", reason="only on Windows does an open file resist being replaced")
def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    (tmp_path / "old").write_text("old")
    (tmp_path / "new").write_text("new")
    scanner = (tmp_path / "old").open()
    with pytest.raises(PermissionError):
        (tmp_path / "new").replace(tmp_path / "old")
    threading.Timer(0.05, scanner.close).start()
    move_into_place(tmp_path / "new", tmp_path / "old")
    assert (tmp_path / "old").read_text() == "new"

import json
import os
import subprocess
import sys

import pandas
import pytest

import lexreader
from lexreader.app.batch.runner import Batch
from lexreader.app.batch.task import BatchTask
from lexreader.cli.main import is_command, run_command
from lexreader.core.document import Span
from lexreader.core.errors import Cancelled, ExportError
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox import client
from lexreader.text.splitters import SPLITTERS, SplitterChoice
from tests.ingest.pdf.writer import Sheet, pdf

TEXT = "The miller sued over weir number {}.\n\nWe find no fault below.\n\nThe appeal is dismissed."
# The real worker, around a parser that does what the file's name says.
UNRULY = """
import os, time
from lexreader.app.batch import task
from lexreader.ingest.sandbox import server

def read_file(path, options, read=task.read_file):
    if path.endswith("crash.txt"): os._exit(9)
    if path.endswith("hang.txt"): time.sleep(60)
    return read(path, options)

task.read_file = read_file
server.serve()
"""


@pytest.fixture
def cases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, name in enumerate(["a.txt", "b.txt", "old/a.txt", "old/z.txt"]):
        (path := tmp_path / "cases" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(TEXT.format(number))
    return tmp_path / "cases"


ALL = [os.path.normpath(f"cases/{name}") for name in ("a.txt", "b.txt", "old/a.txt", "old/z.txt")]


def segment(line):
    return run_command(["segment", *line.split()])


def sources(lines):
    return [json.loads(line)["source"] for line in lines.splitlines()]


def names_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_one_file_goes_to_standard_output_without_loading_what_it_does_not_need(cases, home):
    script = (
        "import sys; from lexreader.__main__ import main; main(['segment', 'cases/a.txt']);"
        "assert not {'PySide6', 'sqlite3', 'lexreader.text.citations'} & set(sys.modules)"
    )
    environment = os.environ | {"LEXREADER_HOME": str(home / "none")}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, env=environment, check=True)
    assert sources(done.stdout) == ["cases/a.txt"] and not done.stderr
    assert not (home / "none").exists()


def test_failures_are_listed_and_the_rest_is_the_same_for_any_jobs(cases, capfd):
    (cases / "b.pdf").write_bytes(b"%PDF-1.4\n")
    for litter in (".hidden.txt", "~$lock.docx", "Thumbs.db"):
        (cases / litter).write_text("Litter.")
    outputs = []
    for jobs in (1, 3):
        assert segment(f"cases missing.txt cases/a.txt --format jsonl --jobs {jobs}") == 1
        outputs.append(capfd.readouterr())
    assert outputs[0] == outputs[1] and sources(outputs[0].out) == ALL
    broken, missing = outputs[0].err.splitlines()
    assert broken.startswith(f"lexreader: {os.path.normpath('cases/b.pdf')}: The PDF is incomplete")
    assert missing == "lexreader: missing.txt: There is no such file."


def test_a_parser_that_crashes_or_hangs_costs_that_file(cases, capfd, monkeypatch):
    def impatient(self, child, options, wait=client.IsolatedReader._await):
        self._patience = 0.5 if "hang.txt" in repr(sent[-1]) else 120
        return wait(self, child, options)

    sent, send = [], client._Child.send
    monkeypatch.setattr(client._Child, "send", lambda child, call: (sent.append(call), send(child, call)))
    monkeypatch.setattr(client.IsolatedReader, "_await", impatient)
    monkeypatch.setattr(client, "_command", lambda: [sys.executable, "-c", UNRULY])
    for number in range(8):  # enough for files to travel in bundles
        (cases / f"z{number}.txt").write_text(TEXT)
    for name in ("crash.txt", "hang.txt"):
        (cases / name).write_text("Words.")
    assert segment("cases --jobs 1") == 1
    out, err = capfd.readouterr()
    assert sources(out)[:4] == ALL and len(sources(out)) == 12
    assert "crash.txt: Reading it crashed" in err and "hang.txt: Reading it made no progress" in err


def test_inputs_with_one_name_each_get_a_file(cases):
    (cases / "old" / "a.txt.html").write_text("<p>An original that stands where an export would go.</p>")
    assert segment("cases/a.txt cases/old/a.txt cases/old/a.txt.html --format html -o cases/old") == 0
    assert "An original" in (cases / "old" / "a.txt.html").read_text()
    assert "number 0" in (cases / "old" / "a.txt (2).html").read_text(encoding="utf-8")
    assert "number 2" in (cases / "old" / "a.txt (3).html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "output", ["--format html -o cases", "--format docx -o cases/out", "-o cases/all.csv"]
)
def test_a_second_run_does_not_label_the_first_runs_output(cases, output):
    assert segment(f"cases --jobs 1 {output}") == 0
    first = {name: (cases / name).read_bytes() for name in names_in(cases)}
    assert segment(f"cases --jobs 1 {output}") == 0
    assert {name: (cases / name).read_bytes() for name in names_in(cases)} == first
    if "csv" in output:
        assert pandas.read_csv(cases / "all.csv").source.unique().tolist() == ALL
    else:
        assert len(first) == 2 * len(ALL)


@pytest.mark.parametrize("line", ["cases/a.txt -o cases/a.txt", "cases --format jsonl -o cases/a.txt"])
def test_no_output_replaces_an_input(cases, capfd, line):
    assert segment(line) == 1
    assert "is an original" in capfd.readouterr().err and (cases / "a.txt").read_text() == TEXT.format(0)


@pytest.mark.parametrize("inputs", ["gone.txt", "gone.txt lost.txt", "cases --model nonesuch"])
def test_an_existing_file_survives_when_nothing_could_be_read(cases, tmp_path, inputs):
    (tmp_path / "out.jsonl").write_text("earlier work")
    assert segment(f"{inputs} --jobs 1 -o out.jsonl") == 1
    assert (tmp_path / "out.jsonl").read_text() == "earlier work"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cases", "out.jsonl"]


def test_exports_that_lie_among_the_decisions_are_not_labelled_by_any_later_batch(cases, capfd):
    assert segment("cases --jobs 1 --format html -o cases") == 0
    assert segment("cases/a.txt -o cases/old/copy.docx") == 0
    assert segment("cases --jobs 1 --format jsonl") == 0
    assert sources(capfd.readouterr().out) == ALL


def test_a_document_that_is_not_our_export_is_never_replaced(cases, capfd):
    other = cases / "a.txt.pdf"
    other.write_bytes(original := pdf(Sheet().paragraph("Quite another judgment.")))
    assert segment("cases/a.txt -o cases/a.txt.pdf") == 1
    assert "did not write" in capfd.readouterr().err
    assert segment("cases/a.txt --format pdf -o cases/") == 0
    assert other.read_bytes() == original and (cases / "a.txt (2).pdf").exists()
    assert segment("cases/a.txt -o own.docx") == segment("cases/b.txt -o own.docx") == 0


def test_a_mistyped_command_is_told_and_opens_no_window(cases, capfd):
    assert is_command(["segmnt"]) and not is_command(["cases"]) and not is_command(["gone.pdf"])
    with pytest.raises(SystemExit, match="2"):
        run_command(["segmnt", "cases"])
    with pytest.raises(SystemExit, match="0"):
        run_command(["help", "segment"])
    out, err = capfd.readouterr()
    assert "neither a file nor a command" in err and "summary, history, submissions" in out


def test_a_password_reaches_the_workers(cases, capfd):
    (cases / "locked.pdf").write_bytes(pdf(Sheet().paragraph(TEXT), password="weir"))
    assert segment("cases/locked.pdf cases/a.txt --jobs 1 --password weir --format pdf -o out") == 0
    assert names_in(cases.parent / "out") == ["a.txt.pdf", "locked.pdf.pdf"]


def run_batch(output, format, stop_after=None, during=None, **order):
    def progress(activity, done, total):
        if done == stop_after:
            if during:
                during()
            raise Cancelled

    return Batch(["cases"], output, BatchTask(format, **order), ReadOptions(), jobs=1).run(print, progress)


def test_resuming_repeats_nothing_and_notices_what_changed(cases, tmp_path):
    def second_batch():
        with pytest.raises(ExportError, match="Another LexReader batch"):
            run_batch(output, "jsonl")

    output = tmp_path / "out.jsonl"
    with pytest.raises(Cancelled):
        run_batch(output, "jsonl", stop_after=3, during=second_batch)
    assert not output.exists()
    for leftover in tmp_path.glob(".lexreader*"):  # as a kill in mid-write leaves them
        leftover.write_bytes(leftover.read_bytes() + b'{"sch')
    (cases / "a.txt").write_text(TEXT.format("changed"))
    assert run_batch(output, "jsonl") == (2, 0, 2)
    assert run_batch(tmp_path / "whole.jsonl", "jsonl") == (4, 0, 0)
    assert output.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
    assert not list(tmp_path.glob(".*"))


def test_a_folder_resumes_only_sound_files_made_with_the_same_settings(cases, tmp_path):
    with pytest.raises(Cancelled):
        run_batch(tmp_path / "out", "md", stop_after=1, library=False)
    with pytest.raises(Cancelled):
        run_batch(tmp_path / "out", "md", stop_after=3)
    (tmp_path / "out" / "b.txt.md").write_text("")
    assert run_batch(tmp_path / "out", "md") == (2, 0, 2)
    assert names_in(tmp_path / "out") == ["a.txt.md", "b.txt.md", "old/a.txt.md", "old/z.txt.md"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--format docx", "needs -o"),
        ("--format csv --citations", "Only the formats"),
        ("--parts x", "no part called"),
        ("-o cases.xlsx", "the nearest format is .csv"),
        ("--format docx -o -", "need a folder"),
    ],
)
def test_options_that_cannot_work_are_refused_at_once(cases, capfd, options, cause):
    assert segment(f"cases {options}") == 1
    assert cause in capfd.readouterr().err


def test_a_chosen_splitter_is_used_and_a_wrong_name_is_told_once(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(SPLITTERS, "whole", SplitterChoice("", "whole", lambda _: _by_block))
    assert len(lexreader.segment_text("We heard it. It fails.", splitter="whole").sentences) == 1
    monkeypatch.setenv("LEXREADER_SPLITTER", "whole")
    assert len(lexreader.segment_text("We heard it. It fails.").sentences) == 1
    assert len(lexreader.segment_text("We heard it. It fails.", splitter="built-in").sentences) == 2
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("The appeal fails.")
    assert run_command(["segment", str(tmp_path), "--splitter", "punkt"]) == 1
    assert capsys.readouterr().err.count("no sentence splitter called punkt") == 1


def _by_block(document, language):
    return [Span(block.start, block.end) for block in document.blocks]

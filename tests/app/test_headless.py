"""What the user has saved reaches the command line and Python."""

import json

import pytest

import lexreader
from lexreader.app import annotate
from lexreader.app.batch.task import BatchTask
from lexreader.app.library.library import Library
from lexreader.app.library.metadata import change_details
from lexreader.app.models.activate import activate_model, activation_is_unfinished
from lexreader.cli.main import run_command
from lexreader.core.document import Span
from lexreader.core.errors import Cancelled
from lexreader.core.labels import Label
from lexreader.ingest.formats import read_file
from lexreader.ingest.options import ReadOptions
from tests.store.cases import TEXT, shown


@pytest.fixture
def opened(tmp_path):
    (path := tmp_path / "oakes.txt").write_text(TEXT, "utf-8")
    with Library() as library:
        yield library, library.open(read_file(path)), path


def test_edited_details_win(opened, capfd):
    library, decision, path = opened
    change_details(library, decision.id, decision.details._replace(title="The Bees", date="1999-01-02"))
    assert lexreader.segment(path).details.date == "1999-01-02"
    assert lexreader.segment(path, library=False).details.date != "1999-01-02"
    assert run_command(["segment", str(path)]) == 0
    record = json.loads(capfd.readouterr().out)
    assert (record["title"], record["details"]["date"]) == ("The Bees", "1999-01-02")


@pytest.mark.parametrize("format", ["akn", "csv", "ris", "csl", "md"])
def test_edited_details_are_in_every_export(opened, capfd, format):
    library, decision, path = opened
    edits = {"title": "The Bees", "court": "Fen Court", "number": "FC 7/31", "citation": "ECLI:ZZ:FC:2031:7"}
    change_details(library, decision.id, decision.details._replace(date="1999-01-02", **edits))
    assert run_command(["segment", str(path), "--format", format]) == 0
    written = capfd.readouterr().out
    assert all(value in written for value in (*edits.values(), "1999"))


def test_a_batch_does_not_resume_across_a_correction(opened):
    library, decision, _ = opened
    before = BatchTask().resume_key("", ReadOptions())
    annotate.relabel(library, decision, shown(), Span(0, 0), Label.OUTCOME)
    assert BatchTask().resume_key("", ReadOptions()) != before


def test_an_activation_that_was_cut_short_is_known_to_be_unfinished(opened):
    library = opened[0]

    def stop(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        activate_model(library, progress=stop)
    assert activation_is_unfinished(library)
    assert activate_model(library) == 1 and not activation_is_unfinished(library)

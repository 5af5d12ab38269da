"""RIS and CSL-JSON. The decisions are made up."""

import json

import pytest

import lexreader
from lexreader.cli.main import run_command
from lexreader.core.metadata import Metadata
from lexreader.export import csl, ris
from lexreader.export.formats import format_for

REPORTED = Metadata("Vale v. Pellham", "Fen Court", "2031-05-20", "31-204", "512 F.3d 81")


def test_a_report_has_its_own_fields_and_what_is_unknown_has_none():
    reported, neutral = json.loads(
        csl.write_all([REPORTED, Metadata("Oakes", date="2031", citation="2031 WSC 18")])
    )
    assert reported["issued"] == {"date-parts": [[2031, 5, 20]]}
    assert [reported[name] for name in ("volume", "container-title", "page")] == ["512", "F.3d", "81"]
    assert neutral.keys() == {"id", "type", "title", "issued", "note", "source"}


def test_a_title_cannot_start_a_field_or_end_the_record():
    lines = ris.write_all([REPORTED._replace(title="Vale\r\nER  - \u2028x")]).decode().splitlines()
    assert [line[:2] for line in lines if line] == "TY PY DA TI PB SV VL A2 SP DP ER".split()  # noqa: SIM905
    assert {"DA  - 2031/05/20", "TI  - Vale ER - x", "SV  - 31-204"} <= set(lines)


def test_the_longest_extension_names_the_format():
    assert [format_for(name) for name in ("a.CSL.json", "a v. b.json", "a.b.ris")] == ["csl", "json", "ris"]


@pytest.mark.parametrize("output", [(), ("-o", "all.csl.json")])
def test_a_folder_gives_one_list(tmp_path, monkeypatch, capfd, output):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cases").mkdir()
    for name in ("Oakes", "Yew"):
        (tmp_path / "cases" / f"{name}.txt").write_text(f"{name} v Larch\n\nThe appeal is dismissed.")
    assert run_command(["segment", "cases", "--format", "csl", *output]) == 0
    written = (tmp_path / output[1]).read_text("utf-8") if output else capfd.readouterr().out
    assert [item["title"] for item in json.loads(written)] == ["Oakes v Larch", "Yew v Larch"]


def test_python_cites_and_writes_references(tmp_path):
    decision = lexreader.segment_text("Oakes v Larch\n\n[1] Bees roam.\n\n[2] So do goats.\n\n[3] It fails.")
    assert lexreader.cite(decision, decision.sentences[-1], "mcgill") == "Oakes v Larch at para 3"
    lexreader.save_references([decision, decision], tmp_path / "all.ris")
    assert (tmp_path / "all.ris").read_text("utf-8").count("TI  - Oakes v Larch") == 2

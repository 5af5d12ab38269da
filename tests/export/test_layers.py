"""Opinions, voices, the result, details and tables in each export."""

import csv
import json
import zipfile
from dataclasses import replace

import pytest
from lxml import etree, html
from markdown_it import MarkdownIt

import lexreader
from lexreader.app.export import export
from lexreader.core.errors import ExportError
from lexreader.core.labels import Part
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.result import Matter, ResultKind
from lexreader.core.voice import Voice
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.formats import read_file
from tests.export.fiction import labelled
from tests.ingest.test_draft import row

GRID = [["Loss", "Claimed", "Allowed"], ["Tolls", "1 500", ""], ["Oak", "", "200"]]


def split_decision():
    rows = [
        (Part.ARGUMENTATION, DraftBlock([Run("The miller says that the weir was rotten.")])),
        (Part.HEADING, row(*GRID[0], first=True)),
        *((Part.ARGUMENTATION, row(*cells)) for cells in GRID[1:]),
        (Part.RULING, DraftBlock([Run("The appeal is dismissed.")])),
        (Part.DISSENT, DraftBlock([Run("I agree, for another reason.")])),
        (Part.DISSENT, DraftBlock([Run("I would allow it.")])),
    ]
    plain = labelled(assemble([draft for _, draft in rows], "html"), [part for part, _ in rows])
    first, *_, ruling, agrees, differs = plain.sentences
    return replace(
        plain,
        sentences=tuple(
            s._replace(voice=Voice.PARTY if s is first else Voice.COURT) for s in plain.sentences
        ),
        opinions=(
            Opinion(0, ruling.end, "Vale J", OpinionKind.MAJORITY, True, votes=1),
            Opinion(*agrees[:2], "Orrin <J>", OpinionKind.CONCURRING, votes=1),
            Opinion(*differs[:2], "=Pell J", OpinionKind.DISSENTING, votes=1),
        ),
        result=plain.result._replace(kind=ResultKind.DISMISSED, matter=Matter.APPEAL),
        details=Metadata("Oakes v Larch", "Fen Court", "2031-05-20", "FC 12/30"),
    )


@pytest.mark.parametrize("format", ["docx", "html", "md", "pdf"])
def test_a_reader_is_told_whose_words_they_are_and_who_won(format, tmp_path):
    export(split_decision(), path := tmp_path / f"a.{format}")
    text = MarkdownIt().render(path.read_text("utf-8")) if format == "md" else read_file(path).text
    if format in ("html", "md"):
        page = html.fromstring(text if format == "md" else path.read_bytes())
        text = " ".join([page.text_content(), *page.xpath("//@data-name")])
    for words in ("Fen Court", "FC 12/30", "Appeal dismissed, 2–1.", "[A party:] The miller"):
        assert words in text
    assert "orrin <j> · concurring" in text.lower() and "=pell j · dissenting" in text.lower()


@pytest.mark.parametrize("format", ["docx", "html", "md", "xml"])
def test_a_table_keeps_each_cell_in_its_column(format, tmp_path):
    export(split_decision(), path := tmp_path / f"a.{format}")
    if format == "md":
        tree = html.fromstring(MarkdownIt().enable("table").render(path.read_text("utf-8")))
    elif format == "docx":
        tree = etree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))
    else:
        tree = (html if format == "html" else etree).fromstring(path.read_bytes())
    cells = "*[local-name()='td' or local-name()='th' or local-name()='tc']"
    rows = tree.xpath("//*[local-name()='tr']")
    assert [[cell.xpath("string()").strip() for cell in one.xpath(cells)] for one in rows] == GRID


def test_a_typeset_table_keeps_its_columns(tmp_path):
    import pypdfium2

    export(split_decision(), path := tmp_path / "a.pdf")
    page = pypdfium2.PdfDocument(path)[0].get_textpage()
    left = {
        words: page.get_charbox(page.search(words).get_next()[0])[0]
        for words in ("Claimed", "1 500", "Allowed", "200")
    }
    assert abs(left["1 500"] - left["Claimed"]) < 2 > abs(left["200"] - left["Allowed"])
    assert left["Allowed"] > left["Claimed"] + 50


def test_the_data_formats_hold_every_layer(tmp_path):
    for extension in ("json", "csv", "xml"):
        export(split_decision(), tmp_path / f"a.{extension}")
    record = json.loads((tmp_path / "a.json").read_bytes())
    assert [opinion["kind"] for opinion in record["opinions"]] == ["majority", "concurring", "dissenting"]
    assert (record["result"]["kind"], record["details"]["date"]) == ("dismissed", "2031-05-20")
    assert [sentence["voice"] for sentence in record["sentences"][:2]] == ["party", "court"]
    *_, last = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [last[name] for name in ("opinion", "author", "result")] == ["dissenting", "'=Pell J", "dismissed"]
    judgment = etree.parse(tmp_path / "a.xml")
    assert set(judgment.xpath("//*[local-name()='FRBRdate']/@date")) == {"2031-05-20"}
    assert judgment.xpath("//@*[local-name()='opinion']")[-2:] == ["concurring", "dissenting"]


@pytest.mark.parametrize("extension", ["html", "xml", "md", "jsonl", "json", "csv", "docx"])
def test_only_an_empty_file_or_an_export_is_replaced_unasked(extension, tmp_path):
    path = tmp_path / f"mine.{extension}"
    path.write_bytes(mine := b'{"schema": 7, "essay": "mine"}')
    with pytest.raises(ExportError, match="overwrite=True"):
        lexreader.save(split_decision(), path)
    assert path.read_bytes() == mine
    lexreader.save(split_decision(), path, overwrite=True)
    lexreader.save(split_decision(), path)
    path.write_bytes(b"")
    lexreader.save(split_decision(), path)
    assert path.stat().st_size > len(mine)


@pytest.mark.parametrize("extension", ["html", "xml", "md"])
@pytest.mark.parametrize("edit", [lambda old: old + b"My note", lambda old: old.replace(b"weir", b"dam")])
def test_an_export_that_the_user_has_written_in_is_theirs(extension, edit, tmp_path):
    export(split_decision(), path := tmp_path / f"a.{extension}")
    path.write_bytes(edited := edit(path.read_bytes()))
    with pytest.raises(ExportError, match="edited since"):
        export(split_decision(), path)
    assert path.read_bytes() == edited

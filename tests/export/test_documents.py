import shutil
import subprocess
import zipfile

import pytest
from lxml import etree, html

from lexreader.app.export import export
from lexreader.app.segment import segment
from lexreader.core.document import BlockKind
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.formats import read_file
from lexreader.model.storage import shipped_model
from tests.export.fiction import decision, highlight, plain

W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
ARABIC = "Oakes حكمت المحكمة برفض الطعن"


def word(path, part, query):
    return etree.fromstring(zipfile.ZipFile(path).read(f"word/{part}.xml")).xpath(query, namespaces=W)


def test_word_has_a_named_style_for_each_part(tmp_path):
    export(decision(), path := tmp_path / "a.docx")

    def style_of(words):
        id = word(path, "document", f"string(//w:p[contains(., '{words}')]//w:pStyle/@w:val)")
        return word(path, "styles", f"string(//w:style[@w:styleId='{id}']/w:name/@w:val)")

    names = [style_of(words) for words in ("weir", "Reasons", "Hazel", "dismissed", "allow it")]
    assert names == ["Background - History", "heading 1", "Analysis", "Outcome", "Other - Separate opinion"]


def test_word_footnotes_are_real_and_keep_the_courts_numbers(tmp_path):
    export(decision(), path := tmp_path / "a.docx", parts=["analysis"])
    assert word(path, "document", "//w:r[w:footnoteReference]/w:t/text()") == ["8"]
    document = read_file(path)
    assert [block.number for block in document.blocks if block.kind is BlockKind.FOOTNOTE] == ["8"]
    assert document.text.endswith("\n8 See Hazel v Rowan [1990] 1 WLR 12.")


def test_word_itself_numbers_the_footnotes_that_count_from_one(tmp_path):
    """LibreOffice shows a mark that is written out twice."""
    export(segment(read_file(SAMPLES[0].path), shipped_model()), path := tmp_path / "a.docx")
    assert word(path, "document", "count(//w:footnoteReference[not(@w:customMarkFollows)])") == 1
    assert word(path, "footnotes", "count(//w:footnoteRef)") == 1
    assert [block.number for block in read_file(path).blocks if block.kind is BlockKind.FOOTNOTE] == ["1"]


def test_a_note_is_a_word_comment_on_its_words(tmp_path):
    segmentation = decision()
    export(
        segmentation, path := tmp_path / "a.docx", highlights=[highlight(segmentation, "weir", note="Whose?")]
    )
    between = (
        "//w:r[preceding-sibling::w:commentRangeStart and following-sibling::w:commentRangeEnd]/w:t/text()"
    )
    assert word(path, "document", between) == ["weir"]
    assert word(path, "comments", "string(//w:comment)") == "Whose?"


def test_the_web_page_stands_alone_and_every_link_lands(tmp_path):
    export(decision(), tmp_path / "a.html")
    page = html.parse(tmp_path / "a.html")
    assert not page.xpath("//script | //link | //*[@src]")
    assert sorted(page.xpath("//@href")) == sorted(f"#{id}" for id in page.xpath("//a/@id | //li/@id"))
    switches = {id.removeprefix("show-") for id in page.xpath("//label/input/@id")}
    assert switches == set(page.xpath("//section/@class")) and "dissent" in switches


def test_arabic_runs_from_the_right(tmp_path):
    for name in ("a.html", "a.docx"):
        export(plain(ARABIC, "In English."), tmp_path / name, title="T")
    assert html.parse(tmp_path / "a.html").xpath("//p[@dir='rtl']/text()") == [ARABIC]
    assert word(tmp_path / "a.docx", "document", "//w:p[w:pPr/w:bidi]//w:t/text()") == [ARABIC]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_a_file_with_notes_on_footnotes(tmp_path):
    segmentation = decision()
    notes = [highlight(segmentation, words, note="Why?") for words in ("built of", "allow it.\n7 It")]
    export(segmentation, tmp_path / "a.docx", highlights=notes)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "fodt", "a.docx"], cwd=tmp_path, check=True
    )
    opened = etree.parse(tmp_path / "a.fodt")
    assert [mark.text for mark in opened.iter("{*}note-citation")] == ["7", "8"]
    assert len(list(opened.iter("{*}annotation"))) == 2

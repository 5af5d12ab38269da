"""Each format is read back by an independent parser."""

import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from lexreader.app.export import content_of, render
from lexreader.core.annotations import Highlight
from lexreader.core.labels import Part
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.export.signature import is_export
from lexreader.ingest.draft import DraftBlock, Run, assemble
from tests.export.fiction import AWKWARD, decision, highlight, labelled, plain

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)


def word_text(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    trees = [etree.fromstring(archive.read(name)) for name in archive.namelist()]
    return "\n".join("".join(p.itertext()) for tree in trees for p in tree.iter("{*}p"))


TEXT_COLUMN = 12
READERS = {
    "html": lambda data: html.fromstring(data).find(".//main").text_content(),
    "md": lambda data: html.fromstring(MARKDOWN.render(data.decode())).text_content(),
    "docx": word_text,
    "akn": lambda data: "".join(etree.fromstring(data).itertext()),
    "json": lambda data: json.loads(data)["text"],
    "csv": lambda data: "\n".join(
        row[TEXT_COLUMN] for row in csv.reader(io.StringIO(data.decode(), newline=""))
    ),
}
PAGES = ("html", "md", "docx", "akn")
MARKUP = st.text("ab1 <>&\"'*_`[]()!#-+=|~\\:.^;/$", min_size=1, max_size=14)


def read_back(segmentation, format, **choices):
    return READERS[format](render(content_of(segmentation, **choices), format))


@pytest.mark.parametrize("format", READERS)
def test_what_looks_like_markup_is_read_back_as_written(format):
    assert AWKWARD in read_back(decision(), format)


@pytest.mark.parametrize("format", READERS)
def test_characters_that_xml_forbids_do_not_spoil_the_file(format):
    text = read_back(plain("one\uffff two\x02 three\x0c four\ud800."), format, title="Bell\x07 \udcff")
    assert all(word in text for word in ("one", "two", "three", "four"))


@pytest.mark.parametrize("format", PAGES)
@given(runs=st.lists(st.tuples(MARKUP, st.booleans(), st.booleans()), max_size=4), lit=st.integers(0, 9))
def test_any_words_in_any_emphasis_are_read_back(format, runs, lit):
    document = assemble([DraftBlock([*(Run(*run) for run in runs), Run(".")])], "html")
    highlights = [Highlight("h", lit, len(document.text), "Rule")] * (lit < len(document.text))
    segmentation = labelled(document, [Part.ARGUMENTATION])
    assert document.text in read_back(segmentation, format, title="Title", highlights=highlights)


@pytest.mark.parametrize("format", ["html", "md", "docx"])
def test_a_users_own_words_stay_text(format):
    segmentation = decision()
    mark = highlight(segmentation, "weir", category='"><img src=x>', note="<b>why</b> & *how*?")
    text = read_back(segmentation, format, highlights=[mark], title="<img src=y>")
    assert mark.note in text
    if format != "docx":
        data = render(content_of(segmentation, highlights=[mark], title="<img src=y>"), format)
        page = html.fromstring(MARKDOWN.render(data.decode()) if format == "md" else data)
        assert not page.xpath("//img | //script")


@pytest.mark.parametrize("format", PAGES)
def test_an_extract_keeps_its_own_headings_and_footnotes_and_no_others(format):
    segmentation = decision()
    private = highlight(segmentation, "weir", note="Outside the extract")
    text = read_back(segmentation, format, parts=["analysis"], highlights=[private], title="T")
    assert "Reasons" in text and "See Hazel v Rowan" in text
    assert not any(words in text for words in ("facts", "weir", "oak", "dismissed", "Outside"))


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_an_export_is_repeatable_and_can_be_told_from_a_decision(format, tmp_path):
    first, second = (render(content_of(decision()), format) for _ in range(2))
    assert first == second
    (tmp_path / "export").write_bytes(EXPORT_FORMATS[format].preamble(False) + first)
    (tmp_path / "decision").write_text(decision().text, encoding="utf-8")
    assert is_export(tmp_path / "export") and not is_export(tmp_path / "decision")

"""Building, editing and writing briefs of a fictional decision."""

import zipfile
from dataclasses import replace

import pytest
from lxml import etree
from markdown_it import MarkdownIt

from lexreader.app import annotate
from lexreader.app.brief import add_passage, brief_of, lost_passages, remove_passage, reset, section_for
from lexreader.app.brief_files import briefs_of, export_briefs
from lexreader.app.library import metadata
from lexreader.app.library.library import Library
from lexreader.core.document import PageStretch, Span
from lexreader.core.errors import ExportError
from lexreader.core.metadata import Metadata
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import OTHER_TEXT, PARAGRAPHS, TEXT, highlight, shown, span_of
from tests.store.filled_library import labelled

LINES = [text for text, _ in PARAGRAPHS]
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def decision(library, tmp_path):
    (tmp_path / "oakes (1).txt").write_text(TEXT)
    return library.open(read_text(TEXT), tmp_path / "oakes (1).txt")


def contents(decision, segmentation=None):
    brief = brief_of(decision, segmentation or shown(decision.document))
    return {section.title: [excerpt.words for excerpt in section.excerpts] for section in brief.sections}


def test_a_brief_is_the_decisions_own_words(library, decision):
    decision = highlight(library, decision, "belongs to its keeper", "the old rule")
    assert contents(decision) == {
        "Ruling": LINES[-2:],
        "Facts": LINES[1:4],
        "Rule": ["belongs to its keeper"],
    }
    (rule,) = brief_of(decision, shown()).sections[-1].excerpts
    assert (rule.note, rule.pinpoint) == ("the old rule", "unnumbered para. 6")


def test_only_the_courts_own_authorities_are_listed_and_each_can_go(library):
    segmentation = labelled(
        submissions="1. Counsel relied on Ash v Elm [2029] EWCA Civ 1.",
        argumentation="2. We follow Yew v Fir [2030] UKSC 2.",
        ruling="3. The appeal is dismissed.",
    )
    decision = library.open(segmentation.document)
    section = brief_of(decision, segmentation).sections[-1]
    ((start, end, words, pinpoint, *_),) = section.excerpts
    assert (words, pinpoint) == ("Yew v Fir, [2030] UKSC 2", "para. 2")
    decision = remove_passage(library, decision, Span(start, end), section.key)
    assert list(contents(decision, segmentation)) == ["Ruling"]


def test_passages_are_added_removed_undone_and_reset(library, decision):
    plain = contents(decision)
    reason = span_of(decision, LINES[6])
    decision = add_passage(library, decision, reason, section_for(shown(), reason.start))
    decision = remove_passage(library, decision, span_of(decision, LINES[2]), "facts")
    assert contents(Library().load(decision.id)) == plain | {
        "Facts": [LINES[1], LINES[3]],
        "Reasoning": [LINES[6]],
    }
    assert (decision.highlights, len(library.categories())) == ((), 3)
    assert contents(library.undo(decision))["Facts"] == LINES[1:4]
    decision = add_passage(library, library.redo(decision), span_of(decision, "a swarm settled"), "facts")
    assert contents(decision)["Facts"][1] == "a swarm settled"
    assert "Reasoning" not in contents(remove_passage(library, decision, reason, "reasoning"))
    assert contents(reset(library, decision)) == plain


def test_a_highlight_taken_from_the_brief_stays_in_the_text(library, decision):
    decision = highlight(library, decision, "ladder")
    key = brief_of(decision, shown()).sections[-1].key
    decision = remove_passage(library, decision, span_of(decision, "ladder"), key)
    assert ("Rule" in contents(decision), len(decision.highlights)) == (False, 1)
    assert "Rule" not in contents(
        annotate.add_highlight(library, decision, span_of(decision, "bees"), "Issue")
    )


def test_passages_follow_a_changed_text_or_are_listed_as_lost(library, decision):
    for words in ("never lost sight of it", "not Larch's to sell"):
        decision = add_passage(library, decision, span_of(decision, words), "reasoning")
    changed = TEXT.replace("keeps bees", "has long kept bees").replace("not Larch's to sell", "hers alone")
    decision = library.open(read_text(changed), decision.source)
    assert contents(decision)["Reasoning"] == ["never lost sight of it"]
    assert lost_passages(decision) == ["not Larch's to sell"]


def test_both_formats_keep_text_as_text_and_link_back(library, tmp_path):
    odd = "1. See *BVerfGE* 33, 247 <253> & [this](x) \uffff`now`."
    segmentation = labelled(ruling=odd)
    segmentation = replace(
        segmentation, document=replace(segmentation.document, pages=(PageStretch(0, 7, "212"),))
    )
    (tmp_path / "a #1.pdf").touch()
    decision = library.open(segmentation.document, tmp_path / "a #1.pdf")
    decision = highlight(library, decision, "247", "# one\n<b>two\x02")
    metadata.change_details(library, decision.id, Metadata("A <i> B", "1. Court"))
    brief = brief_of(library.load(decision.id), segmentation)
    (tmp_path / "out").mkdir()
    for name in ("brief.md", "brief.docx"):
        export_briefs([brief], tmp_path / "out" / name, notes=True)
    page = etree.HTML(MarkdownIt().render((tmp_path / "out" / "brief.md").read_text("utf-8")))
    word = etree.fromstring(zipfile.ZipFile(tmp_path / "out" / "brief.docx").read("word/document.xml"))
    for text in ("".join(page.itertext()), "".join(word.itertext())):
        for words in (
            "See *BVerfGE* 33, 247 <253> & [this](x)",
            "A <i> B",
            "1. Court",
            "# one",
            "<b>two",
            "212",
        ):
            assert words in text
    assert {link.get("href") for link in page.iter("a")} == {"../a%20%231.pdf#page=7"}
    assert word.find(f".//{WORD}instrText").text == ' HYPERLINK "../a%20%231.pdf" \\l "page=7" '


def test_a_collection_is_one_file_and_never_replaces_an_original(library, decision, tmp_path):
    other = library.open(read_text(OTHER_TEXT))
    briefs = list(briefs_of(library, [decision.id, other.id]))
    export_briefs(briefs, tmp_path / "torts.docx", title="Torts")
    word = etree.fromstring(zipfile.ZipFile(tmp_path / "torts.docx").read("word/document.xml"))
    assert len(word.findall(f".//{WORD}pageBreakBefore")) == len(word.findall(f".//{WORD}hyperlink")) == 2
    with pytest.raises(ExportError, match="original"):
        export_briefs(briefs, decision.source, "md")
    with pytest.raises(ExportError, match="Word"):
        export_briefs(briefs, tmp_path / "torts.pdf")

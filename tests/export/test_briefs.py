"""Briefs as Word, Markdown, a table and flashcards, and from the command line and Python."""

import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest
from lxml import etree, html
from markdown_it import MarkdownIt

import lexreader
from lexreader.__main__ import main
from lexreader.app import brief_editing as editing
from lexreader.app.brief import brief_of
from lexreader.app.brief_files import briefs_of, export_briefs, render_briefs
from lexreader.app.library.library import Library
from lexreader.core.annotations import NOTE_CATEGORY, Highlight
from lexreader.core.brief import Origin
from lexreader.core.document import PageStretch
from lexreader.core.errors import ExportError
from lexreader.core.metadata import Metadata
from lexreader.export.signature import is_export
from lexreader.gui.samples import SAMPLES
from lexreader.i18n import N_, _
from lexreader.ingest.formats import read_file
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.prose.plain import read_text
from tests.app.test_brief import LINES, brief, do
from tests.languages import speak
from tests.store.cases import OTHER_TEXT, TEXT, highlight
from tests.store.filled_library import labelled

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
EVERY_FILE = [("brief", "docx"), ("brief", "md"), ("table", "docx"), ("table", "csv"), ("flashcards", "anki")]
ODD = '=1+1 <img src=x> "q"\t[sound:a.mp3] \\(x\\) *b*'


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def worked(library):
    """A brief with a suggestion, a mended passage, the user's own words and a private note."""
    decision = highlight(library, library.open(read_text(TEXT)), "ladder", "for my eyes")
    decision = do(editing.mend, library, decision, "rule", text=LINES[5].replace("swarm", "Swarm"))
    decision = editing.write(library, decision, brief(decision).section("issue"), f"{ODD}\n# Whose bees?")
    return replace(
        brief(decision), details=Metadata('=Oakes: "<b>" v Larch', "County Court"), bench=("Pell J",)
    )


def word_of(path):
    return etree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))


def cards_of(path):
    lines = path.read_text("utf-8").splitlines()
    return list(csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t"))


def as_seen(path, format):
    """The words that the file's own program shows."""
    if format == "docx":
        return "".join(word_of(path).itertext())
    if format == "csv":
        return " ".join(cell for row in csv.reader(io.StringIO(path.read_text("utf-8-sig"))) for cell in row)
    markup = MarkdownIt().render(path.read_text("utf-8")) if format == "md" else None
    page = html.fromstring(markup or "".join(front + back for front, back, *_ in cards_of(path)))
    assert not page.findall(".//img")
    return page.text_content().replace("\u2060", "")


@pytest.mark.parametrize(("form", "format"), EVERY_FILE)
@pytest.mark.parametrize("notes", [False, True])
def test_every_file_tells_whose_words_are_whose_and_keeps_text_as_text(worked, tmp_path, form, format, notes):
    path = tmp_path / "out"
    export_briefs([worked], path, format, notes=notes, form=form)
    seen = " ".join(as_seen(path, format).split())
    assert "In my words: " + " ".join(ODD.split()) in seen and "# Whose bees?" in seen
    assert '=Oakes: "<b>" v Larch' in seen and "A Swarm belongs" in seen and "spelling mended" in seen
    assert ("for my eyes" in seen) is notes and "†" in seen and is_export(path)


@pytest.mark.parametrize(("form", "format"), EVERY_FILE)
def test_a_classmates_note_is_not_passed_off_as_mine(library, tmp_path, form, format):
    decision = highlight(library, library.open(read_text(TEXT)), "ladder", "key fact")
    theirs = (replace(decision.highlights[0], author="<img src=x>"),)
    decision = replace(decision, annotations=replace(decision.annotations, highlights=theirs))
    export_briefs([brief(decision)], tmp_path / "out", format, notes=True, form=form)
    assert "<img src=x>’s note: key fact" in as_seen(tmp_path / "out", format)


def test_markdown_opens_with_front_matter(worked, tmp_path):
    export_briefs([worked], tmp_path / "a.md")
    assert (tmp_path / "a.md").read_text("utf-8").splitlines()[:4] == [
        "---",
        'title: "=Oakes: \\"\\x3cb>\\" v Larch"',
        'court: "County Court"',
        'bench: ["Pell J"]',
    ]


def test_the_table_has_a_row_for_each_case_and_no_formula(worked, tmp_path):
    for name in ("t.csv", "t.docx"):
        export_briefs([worked, worked], tmp_path / name, form="table")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "t.csv").read_text("utf-8-sig"))))
    assert len(rows) == 2 and rows[0]["title"].startswith("'=Oakes")
    assert "Whose bees?" in rows[0]["issue"] and "ladder" in rows[0]["rule"] and "ninety" in rows[0]["ruling"]
    assert [len(row.findall(f"{WORD}tc")) for row in word_of(tmp_path / "t.docx").iter(f"{WORD}tr")] == [
        4
    ] * 3


def test_the_table_as_csv_is_english_in_every_language(library, monkeypatch):
    decision = highlight(library, library.open(read_text(TEXT)), "ladder", "for my eyes")
    do(editing.mend, library, decision, "rule", text=LINES[5].replace("swarm", "Swarm"))

    def table(wording):
        briefs = list(briefs_of(library, [decision.id], wording=wording))
        return render_briefs(briefs, "csv", None, notes=True, form="table").decode()

    english = table(_)
    assert "My note:" in english and "spelling mended" in english
    speak("de", monkeypatch)
    assert table(N_) == english != table(_)


def test_a_given_category_heads_its_section_in_the_users_language(library, monkeypatch):
    decision = library.open(read_text(TEXT))
    work = replace(decision.annotations, highlights=(Highlight("1", 0, 9, NOTE_CATEGORY),))
    monkeypatch.setattr("lexreader.core.annotations._", str.upper)
    assert "NOTE" in [one.title for one in brief(replace(decision, annotations=work)).filled]


def test_cards_have_fronts_of_their_own_and_none_of_ankis_markup(worked, tmp_path):
    export_briefs([worked, worked], tmp_path / "c.txt", "anki", "Torts", form="flashcards")
    cards = cards_of(tmp_path / "c.txt")
    assert len({front for front, *_ in cards}) == len(cards) == 8
    assert {deck for _, _, deck, _ in cards} == {"Torts"}
    assert [tags for *_, tags in cards[1:3]] == ["LexReader Facts unchecked", "LexReader Issue"]
    assert "[sound:" not in cards[2][1] and "\\(" not in cards[2][1]


def test_pinpoints_link_back_to_the_page(library, tmp_path):
    segmentation, source = labelled(ruling="1. See *BVerfGE* 33, 247 \uffff`now`."), tmp_path / "a #1.pdf"
    document = replace(segmentation.document, pages=(PageStretch(0, 7, "212"),), source=str(source))
    source.touch()
    decision = highlight(library, library.open(document), "247")
    (tmp_path / "out").mkdir()
    for name in ("b.md", "b.docx"):
        export_briefs(
            [brief_of(replace(segmentation, document=document), decision.annotations)],
            tmp_path / "out" / name,
        )
    page = html.fromstring(MarkdownIt().render((tmp_path / "out" / "b.md").read_text("utf-8")))
    assert {link.get("href") for link in page.iter("a")} == {"../a%20%231.pdf#page=7"}
    field = word_of(tmp_path / "out" / "b.docx").find(f".//{WORD}instrText")
    assert field.text == ' HYPERLINK "../a%20%231.pdf" \\l "page=7" '


def test_a_collection_is_one_file_and_never_replaces_an_original(library, tmp_path):
    (source := tmp_path / "oakes.txt").write_text(TEXT)
    ids = [library.open(read_text(TEXT), source).id, library.open(read_text(OTHER_TEXT)).id]
    briefs = list(briefs_of(library, ids))
    export_briefs(briefs, tmp_path / "torts.docx", title="Torts")
    word = word_of(tmp_path / "torts.docx")
    assert len(word.findall(f".//{WORD}pageBreakBefore")) == len(word.findall(f".//{WORD}hyperlink")) == 2
    with pytest.raises(ExportError, match="original"):
        export_briefs(briefs, source, "md")
    with pytest.raises(ExportError, match="Word"):
        export_briefs(briefs, tmp_path / "torts.pdf")


def test_the_library_the_command_and_python_give_the_same_brief(library, tmp_path):
    sample = SAMPLES[0].path
    decision = library.open(read_file(sample, ReadOptions()))
    (before,) = briefs_of(library, [decision.id])
    rejected = before.section("facts").excerpts[0]
    assert rejected.origin is Origin.SUGGESTED
    decision = editing.pass_over(library, decision, rejected, "facts")
    editing.write(library, decision, before.section("issue"), "Was notice given?")
    (after,) = briefs_of(library, [decision.id])
    export_briefs([after], tmp_path / "library.md")
    labelled = lexreader.segment(sample, brief=True)
    lexreader.save(labelled, tmp_path / "python.md", brief=True)
    for name in ("command.md", "command.json"):
        assert main(["segment", str(sample), "--brief", "-o", str(tmp_path / name)]) == 0
    (written,) = {(tmp_path / f"{name}.md").read_text("utf-8") for name in ("library", "python", "command")}
    assert "Was notice given?" in written
    facts = [tuple(one.span) for one in after.section("facts").excerpts]
    record = json.loads((tmp_path / "command.json").read_text("utf-8"))
    assert [(one["start"], one["end"]) for one in record["brief"]["facts"]] == facts
    assert [one[:2] for one in labelled.brief.chosen["facts"]] == facts and rejected.span not in facts


def test_a_brief_that_cannot_be_written_is_refused_with_the_cause(tmp_path):
    plain = lexreader.segment_text(TEXT)
    for name, more, cause in (
        ("a.md", {}, "brief=True"),
        ("a.csv", {}, "Only"),
        ("a.md", {"plain": True}, "whole"),
    ):
        with pytest.raises(ExportError, match=cause):
            lexreader.save(plain, tmp_path / name, brief=True, **more)
    (tmp_path / "mine.md").write_text("An essay.")
    with pytest.raises(ExportError, match="overwrite"):
        lexreader.save(lexreader.segment_text(TEXT, brief=True), tmp_path / "mine.md", brief=True)

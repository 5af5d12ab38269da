"""Extracts, and copies without colours."""

import io
import random
import re
import zipfile
from dataclasses import replace

import pytest

import lexreader
from lexreader.app.export import content_of, export, render
from lexreader.cli.main import run_command
from lexreader.core.document import BlockKind, Span
from lexreader.core.errors import ExportError
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.result import Result, ResultKind
from lexreader.core.voice import Voice
from lexreader.export.hand_out import HAND_OUT_FORMATS, HandOut
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.formats import read_file
from tests.export.fiction import highlight, labelled
from tests.stress.originals import DECISIONS

WORDS = ("weir", "miller", "statute", "quoted", "sluice", "refused", "gladly", "otherwise", "oak", "elm")


def split_decision():
    def numbered(number, words, note=None):
        return DraftBlock(
            [Run(f"{number}. {words}"), *([Run(note, note=note)] if note else [])], number=number
        )

    rows = [
        (Part.HEADER, DraftBlock([Run("Oakes v Larch")])),
        (Part.HISTORY, numbered("1", "The weir gave way.", "7")),
        (Part.SUBMISSIONS, numbered("2", "The miller claims a new wheel.")),
        (Part.HEADING, DraftBlock([Run("The law")], BlockKind.HEADING, level=1)),
        (Part.ARGUMENTATION, numbered("3", "The statute says:", "8")),
        (Part.ARGUMENTATION, DraftBlock([Run("These words are quoted.")], BlockKind.QUOTATION)),
        (Part.ARGUMENTATION, numbered("4", "The sluice was shut.")),
        (Part.RULING, numbered("5", "Leave is refused.")),
        (Part.DISSENT, numbered("1", "I would gladly agree.")),
        (Part.DISSENT, numbered("2", "But I think otherwise.")),
        (Part.FOOTNOTES, DraftBlock([Run("7 It was of oak wood.")], BlockKind.FOOTNOTE, "7", note="7")),
        (Part.FOOTNOTES, DraftBlock([Run("8 See the elm case.")], BlockKind.FOOTNOTE, "8", note="8")),
    ]
    found = labelled(assemble([draft for _, draft in rows], "html"), [part for part, _ in rows])
    blocks = found.document.blocks
    opinions = (
        Opinion(blocks[1].start, blocks[7].end, "Lady Ash", OpinionKind.MAJORITY),
        Opinion(blocks[8].start, blocks[9].end, "Lord Pell", OpinionKind.DISSENTING),
    )
    voiced = tuple(
        s._replace(voice=Voice.PARTY) if s.part is Part.SUBMISSIONS else s for s in found.sentences
    )
    result = Result(start=blocks[7].start, end=blocks[7].end, kind=ResultKind.DISMISSED)
    return replace(found, sentences=voiced, opinions=opinions, result=result)


def written(format, segmentation=None, parts=None, highlights=None, **choices):
    """All that the file holds, markup included."""
    content = content_of(segmentation or split_decision(), parts, highlights, hand_out=HandOut(**choices))
    data = render(content, format)
    if format == "docx":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    return data.decode()


def words_in(page):
    return [word for word in WORDS if re.search(rf"\b{word}\b", page)]


@pytest.mark.parametrize("format", ["docx", "html", "md"])
@pytest.mark.parametrize(
    ("choices", "words", "omissions"),
    [
        ({"paragraphs": "2-3"}, ["miller", "statute", "quoted", "elm"], 2),
        ({"paragraphs": "[1], 4."}, ["weir", "sluice", "oak"], 3),
        ({"opinion": "pell"}, ["gladly", "otherwise"], 1),
        ({"opinion": "dissenting", "paragraphs": "2"}, ["otherwise"], 1),
        ({"opinion": "1", "parts": ["submissions"]}, ["miller"], 2),
    ],
)
def test_an_extract_holds_its_words_and_notes_and_marks_each_omission(format, choices, words, omissions):
    page = written(format, **choices).replace("\\", "")
    assert words_in(page) == words
    assert "Extract: " in page and page.count("[…]") == omissions + 1  # the notice has one
    assert "challenge failed" not in page


def test_the_result_is_stated_only_where_the_extract_holds_it():
    assert "challenge failed" in written("md", paragraphs="4-5")


def test_a_selection_is_marked_inside_its_paragraph_and_keeps_only_its_own_notes():
    decision = split_decision()
    start = decision.text.index("laims a ne")
    notes = [highlight(decision, "sluice", note="Secret"), highlight(decision, "claims", note="Shown")]
    page = written("md", decision, highlights=notes, spans=(Span(start, start + 10),))
    assert re.search(r"\\\[…\\\] .*claims</mark> a new \\\[…\\\]", page)
    assert "Shown" in page and "Secret" not in page and not words_in(page)


def test_no_selection_lets_another_word_through():
    decision, chance = split_decision(), random.Random(17)
    body = decision.document.blocks[9].end
    for _ in range(200):
        start, end = sorted(chance.sample(range(body), 2))
        if decision.text[start:end].strip():
            found = set(words_in(written("html", decision, spans=(Span(start, end),)))) - {"oak", "elm"}
            assert set(words_in(decision.text[start:end])) <= found
            assert found <= set(words_in(decision.text[max(start - 9, 0) : end + 9]))


@pytest.mark.parametrize("format", ["docx", "html", "md"])
@pytest.mark.parametrize("choices", [{}, {"paragraphs": "2-4"}])
def test_a_copy_without_colours_is_the_same_whatever_the_labels(format, choices):
    decision = split_decision()
    unlike = labelled(decision.document, [Part.SUMMARY] * len(decision.document.blocks))
    page = written(format, decision, plain=True, **choices)
    assert page == written(format, unlike, plain=True, **choices)
    assert "miller" in page and not re.search(
        "Background|(?i:history|analysis|outcome|dissent|failed|party)", page
    )


def test_an_exercise_can_leave_out_the_ruling_without_naming_it():
    page = written("md", parts=set(Part) - {Part.RULING}, plain=True)
    assert "refused" not in page and "## The law" in page and "Analysis" not in page and "Extract." in page


def test_an_extract_of_a_pdf_is_set_anew(tmp_path):
    (source := tmp_path / "ferry.pdf").write_bytes(DECISIONS["pdf"][0])
    decision = lexreader.segment(source)
    kept, other = sorted(decision.sentences, key=lambda one: one.start - one.end)[:2]
    lexreader.save(decision, tmp_path / "out.pdf", spans=[kept[:2]], plain=True)
    text = " ".join(read_file(tmp_path / "out.pdf").text.split())
    assert decision.text[kept.end - 25 : kept.end] in text and "Labelled" not in text
    assert decision.text[other.end - 25 : other.end] not in text


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"paragraphs": "3-9"}, "no paragraph 9: the numbers run from 1 to 5"),
        ({"paragraphs": "4-2"}, "comes before"),
        ({"paragraphs": "3-"}, "such as 12-18"),
        ({"paragraphs": ""}, "such as 12-18"),
        ({"opinion": "Birch"}, "2: Lord Pell, dissenting"),
        ({"spans": ()}, "nothing to export"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(choices, cause):
    with pytest.raises(ExportError, match=cause):
        written("md", **choices)


@pytest.mark.parametrize("format", ["json", "csv", "akn"])
def test_the_data_formats_make_no_hand_outs(tmp_path, format):
    with pytest.raises(ExportError, match=", ".join(HAND_OUT_FORMATS)):
        export(split_decision(), tmp_path / "out", format, hand_out=HandOut(plain=True))
    assert not (tmp_path / "out").exists()


def test_the_command_line_makes_a_hand_out(tmp_path):
    (source := tmp_path / "weir.txt").write_text("\n\n".join(split_decision().text.split("\n")[:8]), "utf-8")
    out = tmp_path / "out.md"
    assert run_command(["segment", str(source), "--paragraphs", "2,4", "--plain", "-o", str(out)]) == 0
    assert words_in(out.read_text("utf-8")) == ["miller", "sluice"]

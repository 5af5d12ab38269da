"""The decisions here are made up."""

from dataclasses import replace
from pathlib import Path

import pytest

from lexreader.app.pinpoint import copy_with_pinpoint, pinpoint, rough_place
from lexreader.core.document import Block, BlockKind, Document, NoteReference, PageStretch, Span
from lexreader.core.metadata import Metadata
from lexreader.ingest.prose.plain import read_text
from lexreader.text.metadata.title import cited_as, title_of

TEXT = "Oakes v Larch\n29. Bees roam.4 It was said:\n7. Hives stay.\n30. So be it.\n4 See above."
BLOCKS = (
    Block(0, 13, BlockKind.HEADING),
    Block(14, 42, number="29"),
    Block(43, 57, BlockKind.QUOTATION, "7"),
    Block(58, 71, number="30"),
    Block(72, 84, BlockKind.FOOTNOTE, "4"),
)
DOCUMENT = Document(TEXT, BLOCKS, note_references=(NoteReference(28, 29, Span(72, 84)),))


def copy(words, document=DOCUMENT):
    return copy_with_pinpoint(document, Span(TEXT.index(words), TEXT.index(words) + len(words)))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Bees roam.4 It ", "“Bees roam. It” Oakes v Larch, para. 29."),
        ("Hives", "“Hives” Oakes v Larch, para. 29."),
        ("stay.\n30. So", "“stay.\n30. So” Oakes v Larch, paras. 29–30."),
        ("See above.", "“See above.” Oakes v Larch, n. 4."),
        ("Oakes", "“Oakes” Oakes v Larch."),
        (" ", ""),
    ],
)
def test_quotations(words, expected):
    assert copy(words) == expected


def test_printed_page_numbers_come_before_the_files_own():
    paged = replace(DOCUMENT, pages=(PageStretch(0, 1, "211"), PageStretch(52, 2, "212"), PageStretch(72, 1)))
    assert copy("Hives stay", paged).endswith("para. 29, pp. 211–212.")
    assert copy("above", paged).endswith("n. 4, p. 1.")


@pytest.mark.parametrize(
    ("text", "fields", "expected"),
    [
        ("County Court\n\nOakes v Larch", {"title": "The Bee Case"}, "The Bee Case"),
        ("County Court\n\nOakes v Larch", {"title": "Microsoft Word - draft3.doc"}, "Oakes v Larch"),
        ("County Court\n\nWe follow Oakes v Larch.", {"source": "cases/bees.pdf"}, "bees"),
        ("County Court\n\nThe claim fails.", {}, "County Court"),
        ("Ann OAKES, Appellant,\n\nv.\n\nTom LARCH, Appellee.", {}, "Ann OAKES v. Tom LARCH"),
        (
            "ANN OAKES,\n\nPlaintiff, Appellant,\n\nv.\n\nTOM LARCH, as beekeeper,",
            {},
            "ANN OAKES v. TOM LARCH",
        ),
        ("County Court\n\nOakes (Appellant) v Larch (Respondent)", {}, "Oakes v Larch"),
        ("County Court\n\nIn re Larch Apiaries,", {}, "In re Larch Apiaries"),
        ("County Court", {"title": "31-204 Oakes v. Larch (05/20/2031)"}, "Oakes v. Larch"),
        ("County Court", {"title": "31-204 Notice of hearing"}, "31-204 Notice of hearing"),
        ("County Court\n\nAnn V. Oakes", {}, "County Court"),
        ("County Court\n\nOAKES\n\nv.\n\nDECISION AND ORDER", {}, "County Court"),
        ("County Court\n\n" + ("Bees roam. " * 40 + "\n\n") * 2 + "Yew v Fir", {}, "County Court"),
        (
            "BETWEEN:\n\n(1) ANN OAKES\n\n(2) BO ELM\n\nClaimants\n\n- and -\n\nLARCH LTD",
            {},
            "ANN OAKES v LARCH LTD",
        ),
        ("word " * 100, {}, "word " * 23 + "word…"),
    ],
)
def test_titles(text, fields, expected):
    assert title_of(replace(read_text(text), **fields)) == expected


def test_a_slip_of_the_pointer_never_cuts_a_word():
    assert copy("ives sta") == "“Hives stay” Oakes v Larch, para. 29."


def test_a_decision_named_after_its_file_is_cited_by_court_and_number():
    details = Metadata("scan_0042", "County Court", "", "4 C 12/31")
    assert cited_as(details, Path("scan_0042.pdf")) == "County Court, 4 C 12/31"
    assert cited_as(details._replace(title="The Bee Case"), Path("scan_0042.pdf")) == "The Bee Case"


def test_a_paragraph_goes_on_until_the_next_number_and_its_own_is_not_quoted():
    document = read_text(
        "1. Bees roam.\n\n2. It was said:\n\nThat is right.\n\n3. So be it.\n\nClaim dismissed."
    )
    spans = [Span(block.start, block.end) for block in document.blocks]
    assert copy_with_pinpoint(document, spans[0], "Oakes") == "“Bees roam.” Oakes, para. 1."
    assert [pinpoint(document, span) for span in spans[2:]] == ["para. 2", "para. 3", ""]
    assert rough_place(document, spans[-1].start) == "after para. 3"

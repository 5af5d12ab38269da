"""Pages set as printed law reports set them. The cases are fictional."""

import textwrap
from difflib import SequenceMatcher

import pytest

from lexreader.core.document import BlockKind
from lexreader.ingest.pdf.extract.layout import Line, Page, Piece
from lexreader.ingest.pdf.ocr import tesseract
from lexreader.ingest.pdf.ocr.mending import mend_judges_names
from tests.ingest.pdf.fiction import portions, prose
from tests.ingest.pdf.writer import Sheet, blocks, read, scanned

MARGIN = ["H. C. (Marsh.)", "1931", "FENN", "against", "SEDGE"]


def report(pages=4):
    """The sheets, and the text that they hold."""
    sheets, lines = [], []
    for number, portion in enumerate(portions(prose(3, 70), 14, columns=56)[:pages], 411):
        portion[3] = portion[3][:44].rsplit(" ", 1)[0] + " (1) and (2)"
        sheet = Sheet().put(str(number), 72, 60).put("COURT OF THE MARSHES", 260, 60)
        for at, note in enumerate(MARGIN):
            sheet.put(note, 144 - 4.8 * len(note), 90 + 14 * at, 8)
        for line in portion:
            sheet.line(line, x=150, leading=14)
        sheet.put("(1) 3 Marsh. 12.", 170, 295, 8).put("(2) [1901] 2 Fen. 7,", 340, 295, 8).put(
            "at 19.", 350, 305, 8
        )
        sheets.append(sheet)
        lines += portion
    return sheets, " ".join(lines)


def test_margin_notes_and_bracketed_notes_stay_out_of_the_sentences():
    sheets, text = report()
    document = read(*sheets)
    assert " ".join(blocks(document, BlockKind.PARAGRAPH)) == text
    assert blocks(document, BlockKind.FURNITURE) == [" ".join(MARGIN)]
    assert blocks(document, BlockKind.FOOTNOTE) == ["(1) 3 Marsh. 12.", "(2) [1901] 2 Fen. 7, at 19."] * 4
    links = [
        (document.text[it.start : it.end], document.page_at(it.note.start).printed)
        for it in document.note_references
    ]
    assert links == [(mark, str(page)) for page in range(411, 415) for mark in ("(1)", "(2)")]


@pytest.mark.skipif(not tesseract.find_program(), reason="Tesseract is not installed")
def test_they_do_so_on_a_scan_too():
    sheets, text = report(3)
    document = read(*map(scanned, sheets))
    body = " ".join(blocks(document, BlockKind.PARAGRAPH))
    assert not any(word in body for word in ("FENN", "SEDGE", "1931", "MARSHES", "Marsh."))
    assert SequenceMatcher(None, body.split(), text.split(), autojunk=False).ratio() > 0.97


def test_a_small_quotation_of_subsections_is_no_footnote():
    sheet = Sheet().paragraph(prose(1, 6)).line("The toll is governed by section 3(1) and subsection (2).")
    sheet.line("(1) A ferry may charge a toll.", size=8).line("(2) It must display the toll.", size=8)
    assert not blocks(read(sheet), BlockKind.FOOTNOTE)


def test_labels_that_hang_in_the_margin_stay_with_their_text():
    sheet = Sheet()
    for seed, label in enumerate(["Facts", "Held"]):
        sheet.put(label, 72, sheet.y, 8).paragraph(prose(seed, 5), x=150, columns=56, after=13)
    assert read(sheet).text.split() == f"Facts {prose(0, 5)} Held {prose(1, 5)}".split()


def test_star_pages_are_the_reports_pages():
    parts = [prose(seed, 5) for seed in range(3)]
    document = read(Sheet().paragraph(" ".join(f"[p. {209 + at}:] {part}" for at, part in enumerate(parts))))
    assert document.text == " ".join(parts)
    assert document.report_page_at(len(parts[0]) + 5) == "210"


def column(sheet, x, y, *paragraphs):
    sheet.at(y)
    for paragraph in paragraphs:
        lines = textwrap.wrap(paragraph, 36)
        for line in lines:
            sheet.line(line, x=x if len(lines) > 1 else x + 108 - 3 * len(line))
        sheet.y += 17
    return sheet


def test_the_cases_before_and_after_are_set_apart():
    tail = "and so " + prose(1, 9) + " The petition is GRANTED."
    own = ["Ottilie FENN, Plaintiff,", "v.", "Bram SEDGE, Defendant.", "No. 31-7."]
    following = ["Ida WREN, Petitioner,", "v.", "The HARBOUR BOARD, Respondent.", "No. 31-9.", "May 2, 2031."]
    reasons = prose(2, 9) + " The judgment is AFFIRMED."
    first = column(column(Sheet().put("106", 72, 40), 72, 90, tail), 320, 96, *own, prose(4, 3))
    second = column(column(Sheet().put("107", 520, 40), 72, 90, reasons), 320, 110, *following)
    document = read(first, second)
    assert " ".join(blocks(document, BlockKind.FURNITURE)) == " ".join([tail, *following])
    assert " ".join(blocks(document, BlockKind.PARAGRAPH)) == " ".join([*own, prose(4, 3), reasons])


@pytest.mark.parametrize(
    ("read_as", "unsure", "mended"),
    [
        ("Lorp Oakcs.", {"Oakcs"}, "Lord Oakes."),
        ("Lorp Oates.", set(), "Lord Oates."),
        ("Lorp Pell.", {"Pell"}, "Lord Pell."),
    ],
)
def test_a_judges_name_in_small_capitals_is_mended_only_if_ocr_doubted_it(read_as, unsure, mended):
    lines = [
        Line([Piece.filling(text, (0, 0, 9, 9), (0, 0, 1, 1))]) for text in ("Before Lord Oakes", read_as)
    ]
    page = Page(1, 1, 1, lines, ocr=True, unsure=frozenset(unsure))
    mend_judges_names([page])
    assert page.lines[1].text == mended

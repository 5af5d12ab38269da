import pytest

from lexreader.core.page_mark import PageMark
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.annotate import annotated
from lexreader.ingest.pdf.ocr import tesseract
from lexreader.ingest.pdf.reader import read_pdf
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import HEIGHT, LEFT, TOP, Sheet, pdf, read, scanned

LINE = "The toll was lawful, and the toll was paid."
YELLOW = "/Subtype /Highlight /C [1 1 0] /T (Ida Wren) /Contents (Which toll?)"


def found(document):
    return [(document.text[it.start : it.end], *it[2:5]) for it in document.highlights]


def test_highlights_and_underlines_come_with_their_notes_and_authors():
    sheet = (
        Sheet().line(LINE).mark(YELLOW, LEFT + 6 * 29, TOP, 6 * 8).mark("/Subtype /Underline", LEFT, TOP, 48)
    )
    document = read(sheet)
    assert document.text == LINE
    assert found(document) == [
        ("The toll", None, None, ""),
        ("toll was", "#ffff00", "Ida Wren", "Which toll?"),
    ]
    assert document.highlights[1].start == 29


def test_one_highlight_over_a_divided_word():
    sheet = Sheet().line("x" * 60 + " was never permit-").line("ted by the board.")
    quads = [(LEFT + 6 * 65, LEFT + 6 * 78, HEIGHT - TOP), (LEFT, LEFT + 36, HEIGHT - TOP - 13)]
    corners = " ".join(f"{a} {y + 9} {b} {y + 9} {a} {y - 3} {b} {y - 3}" for a, b, y in quads)
    sheet.marks.append(f"{YELLOW} /Rect [72 680 540 712] /QuadPoints [{corners}]")
    assert [text for text, *_ in found(read(sheet))] == ["never permitted by"]


def test_those_of_lexreaders_own_copy_are_not_the_readers():
    original = pdf(Sheet().line(LINE).mark(YELLOW, LEFT, TOP, 48))
    line = [(0.3, 0.1, 0.5, 0.12)]
    marks = [
        PageMark(1, line, "#CCEEFF", "LexReader", "Facts", "Facts"),
        PageMark(1, line, "#FFCC00", "Ratio", "Ratio", ""),
    ]
    document = read_pdf(annotated(original, None, marks), ReadOptions())
    assert document.text == LINE
    assert found(document) == [("The toll", "#ffff00", "Ida Wren", "Which toll?")]


@pytest.mark.skipif(not tesseract.find_program(), reason="Tesseract is not installed")
def test_on_a_scan_a_highlight_takes_whole_words():
    scan = scanned(
        Sheet().line(LINE, size=12, leading=18).paragraph(prose(1), columns=60, size=12, leading=18)
    )
    assert found(read(scan.mark(YELLOW, LEFT + 7.2 * 4, TOP, 7.2 * 15)))[0][0] == "toll was lawful,"


def test_a_comment_is_not_the_courts_text_unless_it_is_the_decisions_identifier():
    sheet = (
        Sheet()
        .line(LINE)
        .annotate("/Subtype /FreeText /Contents (Wrong, surely)", "Wrong, surely", LEFT, 300)
    )
    sheet.annotate("/Subtype /FreeText /Contents (ECLI:XX:MAR:2031:17)", "ECLI:XX:MAR:2031:17", LEFT, 760)
    assert read(sheet).text == f"ECLI:XX:MAR:2031:17\n{LINE}"

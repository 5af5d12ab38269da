import re
import zlib

import numpy as np
import pypdfium2 as pdfium
import pytest

from lexreader.core.errors import UnreadableFile
from lexreader.core.page_mark import PageMark
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.annotate import annotated
from lexreader.ingest.pdf.reader import read_pdf, read_with_omissions
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import HEIGHT, LEFT, TOP, Sheet, pdf, read, scanned

LINE = "The witness was Zelda O'Quill, Jr., and she was believed."
RIGHT = "The witness was [redacted], and she was believed."
NAME = LEFT + 6 * 16, TOP, 6 * 18
MARK = PageMark(1, [(0.1, 0.1, 0.2, 0.12)], "#FFEE00", "LexReader", "Facts", "Facts")


def embedded(sheet):
    sheet.is_embedded = True
    return sheet


def turned(sheet):
    sheet.rotate = 90
    return sheet


def burnt_into_a_scan():
    scan = scanned(Sheet().line(LINE).box(*NAME))
    return scan.draw("3 Tr").line(LINE)


COVERS = {
    "box": lambda: Sheet().line(LINE).box(*NAME),
    "black ground": lambda: Sheet().box(*NAME).line(LINE),
    "grey box": lambda: Sheet().line(LINE).box(*NAME, paint="0.6 g"),
    "white box": lambda: Sheet().line(LINE).box(*NAME, paint="1 g"),
    "thick line": lambda: (
        Sheet().line(LINE).draw(f"12 w 168 {HEIGHT - TOP + 3} m 276 {HEIGHT - TOP + 3} l S")
    ),
    "picture": lambda: (
        Sheet().line(LINE).draw(f"108 0 0 12 168 {HEIGHT - TOP - 3} cm BI /W 1 /H 1 /CS /G /BPC 8 ID \0 EI")
    ),
    "embedded page": lambda: embedded(Sheet().line(LINE).box(*NAME)),
    "turned page": lambda: turned(Sheet().line(LINE).box(*NAME)),
    "redaction mark": lambda: Sheet().line(LINE).mark("/Subtype /Redact", *NAME),
    "black highlight": lambda: Sheet().line(LINE).mark("/Subtype /Highlight /C [0 0 0]", *NAME),
    "black square": lambda: Sheet().line(LINE).mark("/Subtype /Square /IC [0 0 0] /C [0 0 0]", *NAME),
    "square on a form": lambda: (
        Sheet()
        .line(LINE)
        .mark("/Subtype /Square /IC [0 0 0] /C [0 0 0]", *NAME)
        .annotate("/Subtype /Widget /FT /Tx /V (Signed)", "Signed", LEFT, 300)
    ),
    "scan": burnt_into_a_scan,
}


def streams_of(data):
    for stream in re.findall(rb"stream\r?\n(.*?)endstream", data, re.DOTALL):
        yield zlib.decompressobj().decompress(stream) if stream.startswith(b"x") else stream


@pytest.mark.parametrize("cover", COVERS)
def test_covered_words_are_never_read(cover):
    document, omissions = read_with_omissions(pdf(COVERS[cover]()), ReadOptions())
    assert document.text.split("\n")[0] == RIGHT
    assert "Zelda" not in repr((document, omissions)) and not document.highlights


@pytest.mark.parametrize("cover", COVERS)
def test_an_annotated_copy_does_not_carry_them(cover):
    original = pdf(COVERS[cover](), Sheet().paragraph(prose(1)))
    copy = annotated(original, None, [MARK])
    secret = re.compile(b"Zelda|" + b"Zelda".hex().encode(), re.IGNORECASE)
    assert any(map(secret.search, streams_of(original))) and not any(map(secret.search, streams_of(copy)))
    first, second = pdfium.PdfDocument(copy)
    assert first.get_size() == pdfium.PdfDocument(original)[0].get_size()
    assert first.render().to_numpy().min() < 100
    if cover not in ("embedded page", "square on a form"):
        assert prose(1)[:30] in second.get_textpage().get_text_range()


def test_a_mark_that_was_never_applied_is_black_in_the_copy():
    picture = pdfium.PdfDocument(annotated(pdf(COVERS["redaction mark"]()), None, []))[0].render().to_numpy()
    assert np.max(picture[TOP - 7 : TOP + 1, 170:274]) == 0


def test_an_encrypted_file_is_not_copied_without_its_password():
    with pytest.raises(UnreadableFile, match="black boxes"):
        annotated(pdf(COVERS["box"](), password="weir"), "weir", [MARK])


@pytest.mark.parametrize(
    "sheet",
    [
        Sheet().box(LEFT - 4, TOP, 400).draw("1 g").line(LINE),
        Sheet().box(*NAME, paint="1 1 0 rg").line(LINE),
        Sheet().box(*NAME, paint="0.55 g").line(LINE),
        Sheet().line(LINE).box(*NAME, how="S"),
        Sheet().line(LINE).mark("/Subtype /Square /C [1 0 0]", *NAME),
        Sheet().line(LINE).draw("q 0 0 9 9 re W n").box(*NAME).draw("Q"),
    ],
    ids=["white on black", "yellow ground", "grey ground", "frame", "red frame", "clipped away"],
)
def test_words_that_can_be_seen_are_read(sheet):
    assert read(sheet).text == LINE


def test_a_box_whose_words_were_taken_out_is_shown_too():
    sheet = Sheet().put(LINE[:15], LEFT, TOP).put(LINE[34:], NAME[0] + NAME[2], TOP).box(*NAME)
    assert read(sheet.box(LEFT, 400, 300)).text == RIGHT


def test_a_box_over_two_lines_is_one_gap():
    sheet = Sheet().paragraph("The witness lives at " + "Larch Row " * 9 + "and was believed.")
    assert read_pdf(pdf(sheet.box(198, TOP, 345).box(LEFT, TOP + 13, 6 * 34)), ReadOptions()).text == (
        "The witness lives at [redacted] and was believed."
    )


def test_a_word_that_was_patched_over_gives_way_to_the_new_one():
    sheet = Sheet().line("The appeal is refused.").box(156, TOP, 42, paint="1 g").put("allowed", 156, TOP)
    assert read(sheet).text == "The appeal is allowed."

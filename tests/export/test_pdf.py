import subprocess
import sys
from itertools import chain

import pypdfium2 as pdfium
import pypdfium2.raw as raw
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.app.export import content_of, export
from lexreader.core.errors import ExportError, PasswordRequired
from lexreader.core.labels import Part
from lexreader.export.pdf.pagination import Line, height_of, paginate
from lexreader.ingest.formats import read_file
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.legend import stamp_legend
from tests.export.fiction import decision, highlight, labelled, plain
from tests.ingest.pdf.writer import Sheet, pdf

FACTS, RULING = "The weir gave way in the spring flood.", "The appeal is dismissed with costs."


def source(tmp_path, rotate=0, password=None):
    # Whichever way the page is turned, its text is upright as shown.
    second = {0: (300, 440), 90: (340, 400), 180: (300, 360), 270: (260, 400)}[rotate]
    sheet = Sheet(rotate).put(FACTS, 300, 400, angle=rotate).put(RULING, *second, angle=rotate)
    (tmp_path / "a.pdf").write_bytes(pdf(sheet, password=password))
    return labelled(read_file(tmp_path / "a.pdf", ReadOptions(password)), [Part.HISTORY, Part.RULING])


def highlighted_words(path, password=None):
    page = pdfium.PdfDocument(path.read_bytes(), password=password)[0]
    found = []
    for index in range(raw.FPDFPage_GetAnnotCount(page) - 1):  # the last is the legend
        annotation, box = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        assert raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_HIGHLIGHT
        assert raw.FPDFAnnot_HasKey(annotation, b"AP") and raw.FPDFAnnot_CountAttachmentPoints(annotation)
        raw.FPDFAnnot_GetRect(annotation, box)
        found.append(page.get_textpage().get_text_bounded(box.left + 1, box.bottom, box.right - 1, box.top))
        raw.FPDFPage_CloseAnnot(annotation)
    return [words.strip() for words in found]


def text_of(path):
    return [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pdfium.PdfDocument(path.read_bytes())
    ]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_a_copy_has_highlights_on_the_right_words(tmp_path, rotate):
    segmentation = source(tmp_path, rotate)
    original = (tmp_path / "a.pdf").read_bytes()
    export(segmentation, tmp_path / "b.pdf", highlights=[highlight(segmentation, "spring", note="When?")])
    assert highlighted_words(tmp_path / "b.pdf") == [FACTS, RULING, "spring"]
    assert (tmp_path / "a.pdf").read_bytes() == original


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_a_copy_has_a_legend_at_the_foot_of_its_first_page(tmp_path, rotate):
    export(source(tmp_path, rotate), tmp_path / "b.pdf")
    before, after = (
        pdfium.PdfDocument(tmp_path / name)[0].render().to_numpy() for name in ("a.pdf", "b.pdf")
    )
    assert before[-30:].min() == 255 and after[-30:].min() < 150


@pytest.mark.parametrize("letters", ["cč", "uů", "RŘ", "lł", "aą", "zż", "sś"])
def test_the_legend_has_the_accents_that_helvetica_lacks(letters):
    def ink(name):
        pdf = pdfium.PdfDocument.new()
        stamp_legend(pdf, page := pdf.new_page(200, 30), {name: "#FFFFFF"})
        return (page.render(scale=6, grayscale=True).to_numpy() < 128).sum()

    bare, accented = map(ink, letters)
    assert bare + 10 < accented < bare + 200


def test_a_copy_of_an_encrypted_file_keeps_its_password(tmp_path):
    segmentation = source(tmp_path, password="weir")
    with pytest.raises(PasswordRequired):
        export(segmentation, tmp_path / "b.pdf")
    export(segmentation, tmp_path / "b.pdf", parts=["outcome"], password="weir")
    assert highlighted_words(tmp_path / "b.pdf", "weir") == [RULING]
    with pytest.raises(pdfium.PdfiumError):
        pdfium.PdfDocument(tmp_path / "b.pdf")


def test_an_original_that_has_changed_is_not_marked(tmp_path):
    segmentation = source(tmp_path)
    (tmp_path / "a.pdf").write_bytes(pdf(Sheet().paragraph("Quite another judgment.")))
    with pytest.raises(ExportError, match="has changed"):
        export(segmentation, tmp_path / "b.pdf")


def test_a_decision_whose_file_is_gone_is_typeset(tmp_path):
    segmentation = source(tmp_path)
    (tmp_path / "a.pdf").unlink()
    export(segmentation, tmp_path / "b.pdf")
    assert RULING in text_of(tmp_path / "b.pdf")[0]


def test_typeset_text_can_be_searched_and_is_all_there_once(tmp_path):
    lines = [f"Paragraph {number} is a final finding <b>of fact</b>. " * 6 + "End." for number in range(40)]
    export(plain(*lines), tmp_path / "a.pdf", title="T")
    pages = text_of(tmp_path / "a.pdf")
    body = " ".join(page.removesuffix(f" Analysis {number}") for number, page in enumerate(pages, 1))
    assert len(pages) > 2 and "".join(body.split()).endswith("".join(lines).replace(" ", ""))


def test_printing_obeys_the_page_range(tmp_path, qapp):
    from PySide6.QtPrintSupport import QPrinter

    from lexreader.export.pdf.writer import print_on

    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "a.pdf"))
    printer.setFromTo(2, 2)
    print_on(printer, content_of(plain(*["Words. " * 90 + "End."] * 30)))
    (page,) = text_of(tmp_path / "a.pdf")
    assert page.endswith("Analysis 2")


def test_a_footnote_is_set_under_its_page(tmp_path):
    export(decision(), tmp_path / "a.pdf")
    assert "I would allow it. 7 It was built of oak. 8 See Hazel" in text_of(tmp_path / "a.pdf")[0]


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 30)), max_size=60))
def test_pages_hold_every_line_in_order_and_never_overflow(shapes):
    lines = [
        Line(
            object(), 1, 4, None, holds, [Line(object(), 0, 3, None) for _ in range(notes * (notes % 3 == 0))]
        )
        for holds, notes in shapes
    ]
    pages = list(paginate(lines, 60, 2))
    assert list(chain.from_iterable(page.body for page in pages)) == lines
    assert [note for page in pages for note in page.notes] == [note for line in lines for note in line.notes]
    assert all(height_of(page.body + page.notes) + 2 * bool(page.notes) <= 60 for page in pages)


def test_writing_a_pdf_leaves_the_callers_process_free_of_qt(tmp_path):
    script = (
        "import sys; from lexreader.app.export import export; from tests.export.fiction import decision;"
        "export(decision(), sys.argv[1]); assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.pdf"], check=True)

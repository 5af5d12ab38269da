import sys
from difflib import SequenceMatcher

import numpy as np
import pytest

from lexreader.core.document import BlockKind
from lexreader.core.errors import Cancelled, UnreadableFile
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.ocr import tesseract
from lexreader.ingest.pdf.ocr.languages import language_of
from lexreader.ingest.pdf.reader import read_pdf
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import Sheet, blocks, pdf, read, scanned

STAMP = "Case 9:99-cv-00001 Document 4 Filed 01/02/99 Page 1 of 1"
FRENCH = (
    "La cour constate que le passeur ne peut pas exiger des droits pour une barque qui est dans le port. " * 3
)
needs_tesseract = pytest.mark.skipif(not tesseract.find_program(), reason="Tesseract is not installed")


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setattr(tesseract, "find_program", lambda: None)


def printed(seed=1):
    return Sheet().paragraph(prose(seed, 5), columns=60, size=12, leading=18)


def likeness(text, expected):
    return SequenceMatcher(None, text.split(), expected.split(), autojunk=False).ratio()


def shifted(character):
    return chr(ord(character) - 29) if character != " " else " "


@needs_tesseract
def test_a_stamped_scan_between_text_pages_is_read_by_ocr():
    previews = []
    document = read(printed(2), scanned(printed()).put(STAMP, 110, 22), printed(3), preview=previews.append)
    assert document.ocr_pages == (2,)
    assert "Case" not in document.text
    assert likeness(document.text, " ".join(prose(seed, 5) for seed in (2, 1, 3))) > 0.98
    assert [preview.text for preview in previews] == [prose(2, 5)]
    first = next(box for box in document.boxes if box.page == 2)
    assert (first.left, first.bottom) == pytest.approx((72 / 612, 92 / 792), abs=0.01)


@needs_tesseract
def test_a_scan_lying_on_its_side():
    document = read(scanned(printed(), turns=1))
    assert likeness(document.text, prose(1, 5)) > 0.95
    assert (document.boxes[0].right, document.boxes[0].bottom) == pytest.approx(
        (92 / 792, 540 / 612), abs=0.01
    )


@needs_tesseract
def test_notes_on_a_scan_are_lifted():
    sheet = printed().paragraph(prose(2, 5), columns=60, size=12, leading=18)
    document = read(scanned(sheet.at(660).paragraph("1 " + prose(3, 3), size=9, leading=11)))
    assert likeness(" ".join(blocks(document, BlockKind.FOOTNOTE)), "1 " + prose(3, 3)) > 0.9


@needs_tesseract
def test_a_nonsense_text_layer_is_replaced():
    document = read_pdf(pdf(printed(), decode=shifted), ReadOptions())
    assert document.ocr_pages == (1,)
    assert likeness(document.text, prose(1, 5)) > 0.95


@needs_tesseract
def test_cancelling_stops_the_ocr():
    def cancel(activity, done, total):
        if "scanned" in activity:
            raise Cancelled

    with pytest.raises(Cancelled):
        read(scanned(printed()), progress=cancel)


@needs_tesseract
def test_tesseract_is_not_waited_for_forever(monkeypatch):
    program = tesseract.Tesseract()
    monkeypatch.setattr(tesseract, "_SECONDS_A_PAGE", 0)
    with pytest.raises(UnreadableFile, match="took more than"):
        program.read(scanned(printed()).picture, "eng", 200)


@needs_tesseract
def test_a_missing_language_is_named_whether_given_or_worked_out():
    with pytest.raises(UnreadableFile, match="“xyz” language data"):
        read(scanned(printed()), ocr_language="xyz")
    if "fra" not in tesseract.Tesseract().languages:
        with pytest.raises(UnreadableFile, match="French language data"):
            read(scanned(Sheet().paragraph(FRENCH, columns=60, size=12, leading=18)))


@pytest.mark.parametrize(
    ("platform", "program", "language"),
    [
        ("linux", "apt install tesseract-ocr”", "apt install tesseract-ocr-chi-sim"),
        ("darwin", "brew install tesseract", "brew install tesseract-lang"),
        ("win32", "winget install", "chi_sim.traineddata"),
    ],
)
def test_advice_suits_the_platform(monkeypatch, platform, program, language):
    monkeypatch.setattr(sys, "platform", platform)
    assert program in str(tesseract.NotInstalled("Tesseract"))
    assert language in str(tesseract.NotInstalled("Chinese", "chi_sim"))


@pytest.mark.parametrize("stamp_y", [22, 400])
def test_without_tesseract_a_stamp_is_not_taken_for_the_decision(no_tesseract, stamp_y):
    scan = scanned(printed().paragraph(prose(2, 9))).put(
        "Received by the registry on 2 January", 110, stamp_y
    )
    with pytest.raises(UnreadableFile, match="needs the OCR program Tesseract"):
        read(scan)


@pytest.mark.parametrize(
    "decode",
    [
        shifted,
        lambda c: chr(0xE000 + ord(c)),
        lambda c: chr((ord(c) - 94) % 26 + 97) if c.islower() else c,
        lambda c: chr(ord(c) + 127) if c.islower() else c,
    ],
    ids=["glyph numbers", "private use", "shifted alphabet", "wrong code page"],
)
def test_without_tesseract_nonsense_is_refused(no_tesseract, decode):
    with pytest.raises(UnreadableFile, match="Tesseract"):
        read_pdf(pdf(printed(), decode=decode), ReadOptions())


def test_without_tesseract_blank_pages_drawings_and_letterheads_do_no_harm(no_tesseract):
    drawing, letter = Sheet(), Sheet().line("The appeal is dismissed.")
    down, across = np.indices((792, 612))
    drawing.picture = np.where(np.hypot(down - 400, across - 300) % 40 < 2, 0, 255).astype(np.uint8)
    letter.picture = scanned(Sheet().at(40).centred("COURT OF THE EASTERN MARSHES")).picture
    document = read(printed(), Sheet(), drawing, letter)
    assert document.text.split() == f"{prose(1, 5)} The appeal is dismissed.".split()


def test_without_tesseract_one_scanned_page_leaves_a_notice(no_tesseract):
    document = read(printed(), scanned(printed(2)))
    assert blocks(document, BlockKind.PARAGRAPH) == [prose(1, 5)]
    assert "not read page 2" in blocks(document, BlockKind.FURNITURE)[0]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (prose(1), "eng"),
        (FRENCH, "fra"),
        ("Die Klage ist nicht begrundet, weil der Muller das Wehr mit dem Boot beschadigt hat.", "deu"),
        ("12 345 678", None),
    ],
)
def test_language_is_told_from_common_words(text, language):
    assert language_of(text) == language

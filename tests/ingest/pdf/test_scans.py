import os
import random
import string
import sys
from difflib import SequenceMatcher
from types import SimpleNamespace

import numpy as np
import pytest

from lexreader.core.document import BlockKind
from lexreader.core.errors import Cancelled, UnreadableFile
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf import reader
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


def scrambled(seed, signs):
    return dict(zip(signs, random.Random(seed).sample(signs, len(signs)), strict=True))


def shifted(character):
    return chr(ord(character) - 29) if character != " " else " "


@needs_tesseract
def test_a_stamped_scan_between_text_pages_is_read_by_ocr():
    previews = []
    document = read(printed(2), scanned(printed()).put(STAMP, 110, 22), printed(3), preview=previews.append)
    assert document.ocr_pages == (2,)
    assert "Case" not in document.text
    assert likeness(document.text, " ".join(prose(seed, 5) for seed in (2, 1, 3))) > 0.98
    assert previews[0].text == prose(2, 5) and len(previews) == 2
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
def test_the_top_and_bottom_lines_of_a_scrambled_page_are_read_too():
    sheet = printed().put("Ferry Company v Miller", 72, 50, 12).put("The appeal is dismissed.", 72, 765, 12)
    text = read_pdf(pdf(sheet, decode=shifted), ReadOptions()).text
    assert text.startswith("Ferry Company v Miller") and text.endswith("The appeal is dismissed.")


@pytest.mark.parametrize("signs", [string.ascii_letters + string.digits + "()%:;>@!", string.ascii_lowercase])
@pytest.mark.parametrize("seed", range(6))
def test_a_font_whose_codes_are_swapped_at_random_is_sent_to_ocr(no_tesseract, seed, signs):
    swap = scrambled(seed, signs)
    with pytest.raises(UnreadableFile, match="Tesseract"):
        read_pdf(pdf(printed(seed).paragraph(prose(9, 6)), decode=lambda c: swap.get(c, c)), ReadOptions())


@pytest.mark.parametrize(
    "text",
    [
        "See 9 U.S.C. § 12(b)(3); McVale v. O'Pell, 12 F.3d 45, 47-48 (2d Cir. 2031); id. at *3. ",
        "Vgl. BVerwG, Urteil vom 1.2.2031 - 7 C 3.30 - NVwZ 2031, 12 zu § 4 VwGO und dem Gesetz m.w.N. ",
        '<toll name="ferry" value="double"/> <owner kind="company">Vale</owner> <rate unit="passenger"/> ',
        "Mlynář tvrdil, že soud první instance vrátil smlouvu v srpnu, proto byla žaloba zamítnuta. ",
    ],
)
def test_dense_citations_and_hard_languages_are_not_taken_for_nonsense(no_tesseract, text):
    assert read(Sheet().paragraph(text * 8)).ocr_pages == ()


@needs_tesseract
@pytest.mark.parametrize("by_annotation", [False, True])
def test_a_name_blacked_out_on_a_scan(by_annotation):
    sheet = printed().line("The witness was Zelda Quill and she was believed.", size=12)
    place = 72 + 7.2 * 16, sheet.y - 13, 7.2 * 11, 14
    scan = scanned(sheet).mark("/Subtype /Redact", *place) if by_annotation else scanned(sheet.box(*place))
    assert read(scan).text.endswith("The witness was [redacted] and she was believed.")


@needs_tesseract
def test_each_scanned_page_is_previewed_before_the_later_pages_are_even_opened(monkeypatch):
    opened, previews, read_page = [], [], reader.read_page
    monkeypatch.setattr(reader, "read_page", lambda pdf, n: opened.append(n) or read_page(pdf, n))
    sheets = [scanned(printed(seed)) for seed in (1, 2, 3)]
    document = read(*sheets, preview=lambda shown: previews.append((shown, len(opened))))
    assert [shown.ocr_pages for shown, _ in previews] == [(1,), (1, 2)]
    assert previews[0][1] == 1
    assert all(document.text.startswith(shown.text) for shown, _ in previews)


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_program_beside_a_download_is_never_taken_for_tesseract(tmp_path, monkeypatch, platform):
    downloads, installed = tmp_path / "downloads", tmp_path / "bin"
    for folder in (downloads, installed):
        folder.mkdir()
        for name in ("tesseract", "tesseract.exe", "tesseract.bat"):
            (folder / name).touch(0o755)
    monkeypatch.chdir(downloads)
    monkeypatch.setattr(tesseract, "_USUAL_FOLDERS", ("%Unset%",))
    monkeypatch.setattr(tesseract, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", "../downloads"]))
    assert tesseract.find_program() is None
    monkeypatch.setenv("PATH", os.pathsep.join([".", str(installed)]))
    assert tesseract.find_program() == str(
        installed / ("tesseract.exe" if platform == "win32" else "tesseract")
    )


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
    assert program in str(tesseract.NotInstalled())
    assert language in str(tesseract.NotInstalled("chi_sim", "Chinese"))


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

"""Each kind of fault that fuzzing has found. `read_bytes` has no catch-all that could hide one."""

import io
import struct

import olefile
import pytest

from lexreader.core.errors import UnreadableFile
from lexreader.ingest import limits
from lexreader.ingest.formats import read_bytes
from lexreader.ingest.office import rtf_tables
from lexreader.ingest.office.doc_tables import Table
from lexreader.ingest.pdf.ocr.hocr import OcrPage
from tests.ingest.revised_judgment import AS_IT_READS
from tests.ingest.samples import FIXTURES, docx, paragraph, run

DOC = (FIXTURES / "revised-fictional.doc").read_bytes()
DIGITS = "9" * 5000


def with_stream(name, change):
    with olefile.OleFileIO(copy := io.BytesIO(DOC), write_mode=True) as container:
        content = bytearray(container.openstream(name).read())
        change(content)
        container.write_stream(name, bytes(content))
        return copy.getvalue()


def with_number(at, value):
    return with_stream("WordDocument", lambda content: struct.pack_into("<I", content, at, value))


def with_text_elsewhere(content):
    with olefile.OleFileIO(io.BytesIO(DOC)) as container:
        (table,) = struct.unpack_from(
            "<I", container.openstream("WordDocument").read(), 0x9A + 8 * Table.PIECES
        )
    struct.pack_into("<I", content, table + 15, 900_000)


@pytest.mark.parametrize(
    "content",
    [
        DOC[:600],
        with_number(0x4C, 900_000),
        with_number(0x9A + 8 * Table.FOOTNOTE_MARKERS, 900_000),
        with_number(0x9A + 8 * Table.CHARACTER_PAGES + 4, 0),
        with_number(0x9A + 8 * Table.STYLES + 4, 3),
        with_stream("1Table", with_text_elsewhere),
        docx(paragraph("Allowed.") + '<w:altChunk r:id="gone"/>'),
        docx(paragraph("Allowed.") + "<w:altChunk/>"),
    ],
    ids=["container", "length", "notes", "formatting", "styles", "pieces", "part", "link"],
)
def test_an_offset_or_link_that_leads_nowhere_is_refused(content):
    with pytest.raises(UnreadableFile, match="damaged"):
        read_bytes(content)


def test_damaged_properties_cost_only_the_title():
    def garble(content):
        content[44:48] = b"\xff\xff\xff\x7f"

    assert read_bytes(with_stream("\x05SummaryInformation", garble)).text == AS_IT_READS


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (docx(paragraph(run("Paid") + "<w:AlternateContent/><w:r><w:AlternateContent/></w:r>")), "Paid"),
        (docx(paragraph(run("Paid") + '<w:r><w:sym w:char="FFFFFF"/></w:r>')), "Paid\ufffd"),
        (b'<ORDER><BIB.ORDER/><P><QUOT.START CODE="x"/>Paid</P></ORDER>', '"Paid'),
        (
            rf"{{\rtf1{{\stylesheet{{\s{DIGITS} A\u{DIGITS}?;}}}}{{\*\x\ftnstart{DIGITS}}}Paid}}".encode(),
            "Paid",
        ),
        (f'<ol start="{"9" * 4300}"><li>Paid<li>Due</ol>'.encode(), "1. Paid\n2. Due"),
    ],
    ids=["no alternatives", "symbol", "quotation mark", "rtf numbers", "list start"],
)
def test_nonsense_in_a_detail_does_not_cost_the_text(content, text):
    assert read_bytes(content).text == text


def test_binary_data_longer_than_any_file():
    with pytest.raises(UnreadableFile, match="cut short"):
        read_bytes(rb"{\rtf1 Paid\bin" + b"9" * 30 + b" }")


def test_what_multiplies_as_it_is_read_counts_towards_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 5000)
    monkeypatch.setattr(limits, "MAX_TAGS", 5000)
    notes = f'<akomaNtoso><p><noteRef href="a" marker="{"x" * 99}"/></p>' + '<note id="a"/>' * 99
    fonts = "".join(f'<p><font style="background:#fff{number}">Paid</p>' for number in range(700))
    for content in (notes + "</akomaNtoso>", fonts):
        with pytest.raises(UnreadableFile, match="limit"):
            read_bytes(content.encode())


def test_a_list_has_nine_levels_at_most():
    lists = rtf_tables.lists(r"{\list" + r"{\listlevel}" * 99 + "}", r"{\listoverride\ls1}", "cp1252")
    assert len(lists[1].levels) == 9


def test_heaped_accents_are_kept():
    text = read_bytes(("Cafe\u0301 " * 999 + "x" + "\u0316\u0317" * 999).encode()).text
    assert text == "Café " * 999 + "x" + "\u0316\u0317" * 999


def test_hocr():
    line = '<p><span class="ocr_line" title="bbox 0 0 90 20; x_size inf">'
    line += '<span title="{}">Allowed</span></span></p>'
    assert OcrPage(line.format("bbox 0 0 90 20; x_wconf 95; x_font Times").encode()).text == "Allowed"
    for garbled in (line.format("bbox 0 0; x_wconf 95"), line.format(""), line[:40]):
        with pytest.raises(UnreadableFile, match="Tesseract"):
            OcrPage(garbled.encode())

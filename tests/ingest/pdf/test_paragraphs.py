import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexreader.core.document import BlockKind
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.reader import read_pdf
from tests.ingest.pdf import office
from tests.ingest.pdf.fiction import portions, prose
from tests.ingest.pdf.writer import LEFT, Sheet, blocks, read


@pytest.mark.parametrize("layout", [{"after": 8}, {"indent": 5}, {"indent": 5, "leading": 26}])
def test_paragraphs_are_told_by_space_or_indent(layout):
    paragraphs = [prose(seed) for seed in range(5)]
    sheet = Sheet()
    for paragraph in paragraphs:
        sheet.paragraph(paragraph, **layout)
    assert blocks(read(sheet)) == paragraphs


def test_a_short_line_ends_a_paragraph_where_nothing_else_does():
    paragraphs = [
        "Facts",
        prose(1, 2) + " So it was.",
        "It is ordered that",
        "the appeal be dismissed.",
        prose(3, 9),
    ]
    sheet = Sheet()
    for paragraph in paragraphs:
        sheet.paragraph(paragraph)
    assert blocks(read(sheet)) == paragraphs


def test_broken_words_are_mended_and_compounds_kept():
    sheet = Sheet().line("The harbour board says that no mooring of that kind was ever permit-")
    sheet.line("ted at the north quay, and we hold that its complaint is a well-").line("founded one.")
    assert "ever permitted at" in read(sheet).text
    assert read(sheet).text.endswith("a well-founded one.")


def test_a_numbered_paragraph_is_body_text_with_its_number():
    sheet = Sheet().paragraph("28. " + prose(1), after=8)
    sheet.line("29. As I said in A v B [2015] EWCA Civ 7 at [38]:", leading=21)
    sheet.paragraph("“" + prose(2) + "”", x=LEFT + 36, columns=64, after=8).paragraph("30. " + prose(3))
    assert [(block.kind, block.number) for block in read(sheet).blocks] == [
        (BlockKind.PARAGRAPH, "28"),
        (BlockKind.PARAGRAPH, "29"),
        (BlockKind.QUOTATION, None),
        (BlockKind.PARAGRAPH, "30"),
    ]


@pytest.mark.parametrize("x", [40, 565])
def test_numbers_in_either_margin_open_their_paragraphs(x):
    sheet = Sheet()
    for number in range(1, 7):
        sheet.put(str(number), x, sheet.y).paragraph(prose(number, 1 + number % 3), after=8)
    document = read(sheet)
    assert blocks(document) == [f"{number} {prose(number, 1 + number % 3)}" for number in range(1, 7)]
    assert [block.number for block in document.blocks] == list("123456")


def test_headings_are_marked_but_not_the_caption_or_a_bold_ruling():
    sheet = Sheet().centred("COURT OF THE EASTERN MARSHES", "B").centred("Ferry Company v Miller", "B")
    sheet.paragraph(prose(1), after=13).centred("I").paragraph(prose(2), after=13)
    sheet.line("The tolls", font="B", leading=26).paragraph(prose(3), after=13)
    sheet.line("The appeal is dismissed.", font="B", leading=26).paragraph(prose(4))
    assert blocks(read(sheet), BlockKind.HEADING) == ["I", "The tolls"]


def test_italics_and_bold_are_kept():
    document = read(Sheet().line("See ", ("Miller v Weir", "I"), ", which is ", ("not", "B"), " in point."))
    assert document.text == "See Miller v Weir, which is not in point."
    styles = [(document.text[e.start : e.end], e.italic, e.bold) for e in document.emphases]
    assert styles == [("Miller v Weir", True, False), ("not", False, True)]


def test_two_columns_are_read_one_after_the_other_whatever_the_order_in_the_file():
    text, sheet = prose(1, 20), Sheet().centred("A TITLE THAT RUNS ACROSS BOTH OF THE COLUMNS")
    left, right = portions(text, 25, columns=36)
    for row, line in enumerate(left):
        sheet.put(line, LEFT, 130 + 13 * row)
        if row < len(right):
            sheet.put(right[row], 320, 130 + 13 * row)
    assert blocks(read(sheet))[1:] == [text]


def test_a_caption_is_read_side_by_side_without_its_brackets():
    sheet = Sheet()
    for party, matter in [
        ("FERRY COMPANY,", ""),
        ("Plaintiff,", "No. 12-345"),
        ("v.", "ORDER"),
        ("MILLER,", ""),
    ]:
        sheet.put(")", 300, sheet.y).put(matter, 330, sheet.y).line(party)
    text = read(sheet.at(200).paragraph(prose(1, 8))).text
    assert text.split()[:8] == ["FERRY", "COMPANY,", "Plaintiff,", "v.", "MILLER,", "No.", "12-345", "ORDER"]


def test_a_table_is_read_by_rows_and_a_wrapped_cell_stays_whole():
    sheet = Sheet().paragraph(prose(1), after=13)
    for cells in [("Item of", "Claimed", "Allowed"), ("loss", "", ""), ("Lost tolls", "1,200", "900")]:
        for x, cell in zip((LEFT, 250, 420), cells, strict=True):
            sheet.put(cell, x, sheet.y)
        sheet.y += 13
    assert blocks(read(sheet), BlockKind.TABLE_ROW) == [
        "Item of loss | Claimed | Allowed",
        "Lost tolls | 1,200 | 900",
    ]


@settings(max_examples=25)
@given(
    st.lists(st.integers(1, 6), min_size=1, max_size=8),
    st.integers(0, 6),
    st.integers(0, 12),
    st.integers(40, 78),
)
def test_no_layout_loses_or_moves_a_word(lengths, indent, after, columns):
    paragraphs = [prose(seed, length) for seed, length in enumerate(lengths)]
    sheets = [Sheet()]
    for paragraph in paragraphs:
        if sheets[-1].y > 500:
            sheets.append(Sheet())
        sheets[-1].paragraph(paragraph, columns=columns, indent=indent, after=after)
    document = read(*sheets)
    assert document.text.split() == " ".join(paragraphs).split()
    boxed = "".join(document.text[box.start : box.end] for box in document.boxes)
    assert "".join(boxed.split()) == "".join(document.text.split())


@pytest.mark.skipif(not office.SOFFICE, reason="LibreOffice is not installed")
def test_paragraphs_typeset_by_libreoffice_come_back(tmp_path):
    english = [text for seed in range(1, 25) for text in (f"{seed}. {prose(seed, 1 + seed % 7)}", "Costs")]
    arabic = [
        "قررت المحكمة أن الاستئناف رقم 125 لا يقوم على أساس (المادة 7) وألزمت الطاعن بالمصروفات. " * 3
        + "انتهى."
    ] * 2
    jobs = [(arabic if layout == "right-to-left" else english, layout) for layout in office.LAYOUTS]
    for (paragraphs, layout), data in zip(jobs, office.typeset(jobs, tmp_path), strict=True):
        found = blocks(read_pdf(data, ReadOptions()))
        assert " ".join(found) == " ".join(paragraphs), layout
        # Without space or indent, a full last line looks like any other.
        missed = office.breaks(paragraphs) - office.breaks(found)
        assert len(missed) <= (3 if layout in ("unspaced", "justified") else 0), layout
        assert office.breaks(found) <= office.breaks(paragraphs), layout


def test_three_columns():
    sheet, text = Sheet(), prose(9, 20)
    for column, portion in enumerate(portions(text, 24, columns=27)):
        for line in portion:
            sheet.line(line, x=40 + 185 * column)
        sheet.at(90)
    assert " ".join(read(sheet).text.split()) == text


def test_a_margin_number_left_behind_at_a_pages_end():
    first = Sheet()
    for number in (1, 2, 3):
        first.put(str(number), 570, first.y).paragraph(prose(number), after=8)
    document = read(first.put("4", 570, first.y), Sheet().paragraph(prose(4)))
    assert blocks(document)[-1] == f"4 {prose(4)}"


def test_the_line_above_a_signature_is_not_part_of_the_name():
    sheet = Sheet().paragraph(prose(1), after=30).line("_" * 36, x=324).line("Alder, Judge", x=324)
    assert blocks(read(sheet))[-1] == "Alder, Judge"

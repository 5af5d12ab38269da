import pytest

from lexreader.core.document import BlockKind
from tests.ingest.pdf.fiction import portions, prose
from tests.ingest.pdf.writer import Sheet, blocks, read

TEXT = prose(7, 90)


def sheets_of(lines, leading):
    sheets = []
    for portion in portions(TEXT, lines):
        sheets.append(Sheet())
        for line in portion:
            sheets[-1].line(line, leading=leading)
    return sheets


def test_pleading_paper_leaves_only_the_prose():
    sheets = sheets_of(28, 22)
    for number, sheet in enumerate(sheets, 1):
        for row in range(28):
            sheet.put(f"{row + 1:2}", 36, 90 + 22 * row)
        sheet.put(f"Case 9:99-cv-00001 Document 4 Filed 01/02/99 Page {number} of {len(sheets)}", 110, 22)
        sheet.put("ORDER ON THE TOLLS", 250, 745).put(f"- {number} -", 290, 725)
        sheet.put("Court of the Eastern Marshes", 20, 500, angle=90).put("COPY", 200, 500, size=60, angle=45)
    document = read(*sheets)
    assert document.text == TEXT
    assert [(page.page, page.printed) for page in document.pages] == [
        (n, str(n)) for n in range(1, len(sheets) + 1)
    ]


def test_heads_that_alternate_go_and_give_the_printed_page():
    sheets = sheets_of(16, 13)
    for number, sheet in enumerate(sheets, 411):
        sheet.put(
            f"{number}   FERRY COMPANY v. MILLER" if number % 2 else f"Cite as 9 Marsh. 400   {number}",
            200,
            60,
            8,
        )
    document = read(*sheets)
    assert document.text == TEXT
    assert [page.printed for page in document.pages[:3]] == ["411", "412", "413"]


@pytest.mark.parametrize("every", [1, 5])
def test_lines_numbered_through_the_document(every):
    sheets = sheets_of(45, 13)
    for page, portion in enumerate(portions(TEXT, 45)):
        for row in range(every - 1, len(portion), every):
            sheets[page].put(f"{45 * page + row + 1:3}", 40, 90 + 13 * row)
    assert read(*sheets).text == TEXT


def test_a_single_page_loses_its_stamp_and_number():
    sheet = Sheet().paragraph(prose(1)).put("1", 303, 740)
    sheet.put("Case 9:99-cv-00001 Document 4 Filed 01/02/99 Page 1 of 1", 110, 22)
    assert read(sheet).text == prose(1)


def test_the_clerks_stamp_stays_out_of_the_caption():
    sheet = Sheet().put("FILED", 500, 90).put("2 JAN 1999", 485, 103)
    document = read(sheet.line("COURT OF THE").line("EASTERN MARSHES", leading=40).paragraph(prose(1, 8)))
    assert blocks(document, BlockKind.FURNITURE) == ["FILED 2 JAN 1999"]
    assert "COURT OF THE EASTERN MARSHES" in " ".join(document.text.split())


@pytest.mark.parametrize("after", [0, 13])
def test_the_courts_own_words_stay_although_pages_repeat_them(after):
    paragraphs = ["The claim is not made out.", prose(1), prose(2), "The appeal is dismissed."]
    sheets = [Sheet() for _ in range(5)]
    for sheet in sheets:
        for paragraph in paragraphs:
            sheet.paragraph(paragraph, after=after)
    assert read(*sheets).text.split() == " ".join(paragraphs * 5).split()


def test_a_list_of_one_line_orders_keeps_its_numbers():
    sheet = Sheet()
    for number in range(1, 26):
        sheet.put(str(number), 50, sheet.y).line(f"The claim of tenant {number} is dismissed.", leading=20)
    assert [block.number for block in read(sheet).blocks] == [str(number) for number in range(1, 26)]


@pytest.mark.parametrize("lines", [16, 50])
def test_a_head_in_the_bodys_type_with_no_space_below_it(lines):
    sheets = [sheet.put("Approved judgment: Ferry v Board", 200, 77) for sheet in sheets_of(lines, 13)]
    assert read(*sheets).text == TEXT


def test_line_numbers_that_start_again_in_mid_page():
    sheets = sheets_of(25, 13)
    for page, sheet in enumerate(sheets):
        for row in range(4, 25, 5):
            sheet.put(f"{5 if (page, row) == (1, 24) else 25 * page + row + 1:3}", 40, 90 + 13 * row)
    assert read(*sheets).text == TEXT

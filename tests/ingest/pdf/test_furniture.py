import pytest

from lexreader.core.document import BlockKind
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.extract.layout import Page, Reason
from lexreader.ingest.pdf.reader import read_with_omissions
from lexreader.ingest.pdf.structure.page_numbers import number_pages
from tests.ingest.pdf.fiction import portions, prose
from tests.ingest.pdf.writer import Sheet, blocks, pdf, read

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


@pytest.mark.parametrize(
    "line",
    [
        "ECF No. 7, Page 2, PageID 31. The claim is DISMISSED.",
        "(Doc. 12, Page 4, PageID 88)",
        "Doc. 3 Page 9 PageID 14 shows that the toll was paid",
    ],
)
def test_a_line_that_cites_the_docket_is_no_stamp(line):
    assert line in read(Sheet().paragraph(prose(1, 9)), Sheet().line(line).paragraph(prose(2))).text


def test_what_is_left_out_is_listed_with_its_reason():
    sheets = sheets_of(28, 22)
    for number, sheet in enumerate(sheets, 1):
        sheet.put(f"Case 9:99-cv-00001 Document 4 Filed 01/02/99 Page {number} of 9", 110, 22)
        sheet.put("ORDER ON THE TOLLS", 250, 745).put(f"- {number} -", 290, 725)
        sheet.put("Eastern Marshes", 20, 500, angle=90).put("COPY", 200, 500, size=60, angle=45)
    _, omissions = read_with_omissions(pdf(*sheets), ReadOptions())
    assert {it.reason: it.text for it in omissions if it.page == 2} == {
        Reason.DOCKET_STAMP: "Case 9:99-cv-00001 Document 4 Filed 01/02/99 Page 2 of 9",
        Reason.RUNNING_HEAD: "ORDER ON THE TOLLS",
        Reason.PAGE_NUMBER: "- 2 -",
        Reason.SIDEWAYS: "Eastern Marshes",
        Reason.WATERMARK: "COPY",
    }


@pytest.mark.parametrize("y", [40, 62, 760])
@pytest.mark.parametrize(
    "warning", ["REPORTING RESTRICTIONS APPLY", "The name of the child must not be published in any report."]
)
def test_a_restriction_in_a_running_head_is_kept_once_at_the_top(warning, y):
    sheets = [sheet.put(warning, 72, y).put("Ferry v Board", 400, 25) for sheet in sheets_of(30, 13)]
    assert blocks(read(*sheets)) == [warning, TEXT]


def printed_numbers(tops, feet):
    sheets = sheets_of(16, 13)[: len(tops)]
    for sheet, top, foot in zip(sheets, tops, feet, strict=True):
        sheet.put(f"- {top} -" if top else "", 290, 40).put(f"- {foot} -" if foot else "", 500, 760)
    return [page.printed for page in read(*sheets).pages]


@pytest.mark.parametrize(
    ("tops", "feet", "printed"),
    [
        ([0, 2, 3, 4], [2, 3, 4, 0], ["1", "2", "3", "4"]),
        ([0, 0, 0, 0], [2, 3, 4, 0], ["1", "2", "3", None]),
        ([0, 0, 0, 0], [2, 3, 4, 5], ["2", "3", "4", "5"]),
        ([1, 2, 3, 4], [71, 72, 73, 74], ["1", "2", "3", "4"]),
        ([11, 12, 13, 14], [71, 72, 73, 74], [None] * 4),
        ([7, 8, 0, 10], [0, 0, 0, 0], ["7", "8", "9", "10"]),
    ],
    ids=["next page at the foot", "only that", "own page", "bundle", "two series", "one missing"],
)
def test_a_page_number_is_right_or_absent(tops, feet, printed):
    assert printed_numbers(tops, feet) == printed


@pytest.mark.parametrize(
    ("found", "printed"),
    [
        (["620", "621", "62", "623"], ["620", "621", "622", "623"]),
        (["620", "621", "622", "62"], ["620", "621", "622", None]),
        (["560", "561", "662", "663", "564"], ["560", "561", "562", "563", "564"]),
        ([None, "88", None], [None] * 3),
    ],
)
def test_a_number_read_by_ocr_needs_its_neighbours(found, printed):
    pages = [Page(number, 1, 1, [], ocr=True) for number in range(1, len(found) + 1)]
    number_pages(pages, found, [None] * len(found))
    assert [page.printed for page in pages] == printed
